import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PASSWORD = "a long password"
CONTROLS = "main :is(button, .button, input, select):visible"


@pytest.mark.parametrize("width", [360, 1280])
def test_a_teacher_prints_and_changes_the_deck(page, sim, width):
    def click(name, role="button"):
        page.get_by_role(role, name=name).click()

    def upload(text):
        file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("Deck file").set_input_files(file)
        click("Check and use this deck")

    sim.services.password.set(PASSWORD)
    page.set_viewport_size({"width": width, "height": 700})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{sim.url}/teacher")
    page.get_by_label("Password").fill(PASSWORD)
    click("Sign in")
    click("Deck", "link")

    page.get_by_label("Paper").select_option("Letter")
    page.get_by_label("Lost a card?").fill("7, 12-15")
    with page.expect_download() as reprints:
        page.keyboard.press("Enter")
    assert reprints.value.suggested_filename == "mathtray-reprints-letter.pdf"
    with page.expect_download() as mat:
        click("Download the mat")
    assert mat.value.suggested_filename == "mathtray-mat-letter.pdf"

    with page.expect_download() as spreadsheet:
        click("Download as a spreadsheet", "link")
    text = spreadsheet.value.path().read_text()
    upload(text.replace("Points for plus,10", "Points for plus,12"))
    expect(page.get_by_role("row", name="+ plus")).to_contain_text("12")
    upload(text.replace("\n2,", "\n1,").replace("divide", "m" * 50, 1))
    expect(page.get_by_role("alert")).to_contain_text("Line 3: the back 1 is already on line 2.")

    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert min(each.bounding_box()["height"] for each in page.locator(CONTROLS).all()) >= 44
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
    if pictures := os.environ.get("MATHTRAY_SCREENSHOTS"):
        page.screenshot(path=Path(pictures) / f"teacher-{width}-deck.png", full_page=True)

    click("Go back to the standard deck")
    expect(page.get_by_role("heading", name="In use")).to_contain_text("the standard deck")
