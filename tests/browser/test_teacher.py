import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


@pytest.mark.parametrize("width", [375, 1280])
def test_a_teacher_signs_in_watches_steps_in_and_looks_back(page, sim, width):
    def check_page(name):
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        if pictures := os.environ.get("MATHTRAY_SCREENSHOTS"):
            page.screenshot(path=Path(pictures) / f"teacher-{width}-{name}.png", full_page=True)

    def click(name, role="button"):
        page.get_by_role(role, name=name).click()

    page.set_viewport_size({"width": width, "height": 700})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{sim.url}/teacher")
    check_page("sign-in")
    page.get_by_label("Set-up code").fill(sim.services.password.reset())
    page.get_by_label("New password").fill("a long password")
    page.get_by_label("The same again").fill("a long password")
    click("Set the password")
    click("Pupils", "link")
    page.get_by_label("Add names").fill("Ada\nBo")
    click("Add")
    click("Erase Bo")
    expect(page.locator(".names bdi")).to_have_text(["Ada"])
    check_page("pupils")

    click("Now", "link")
    expect(page.locator("#live")).to_contain_text("Nobody is playing")
    (ada,) = sim.services.roster.pupils()
    sim.touch("game-secrets-out", "place-0", f"pupil-{ada.id}", "add-robot", "lesson", "ready")
    sim.touch("key-in", "face-3", "face-5", "face-6", "type")
    sim.services.station.enter_text("3x5=14-6=8", sim.look()["version"])
    expect(page.locator(".mistake")).to_contain_text("Ada says 3 × 5 = 14")
    check_page("now")

    click("Pause")
    click("Undo the last move")
    expect(page.locator(".undone")).to_have_count(1)
    assert sim.look()["name"] == "held"
    click("End the game")
    expect(page.locator("#live")).to_contain_text("Nobody is playing")
    click("Past games", "link")
    check_page("games")
    click("Secret’s Out", "link")
    expect(page.locator(".log")).to_contain_text("Ada rolls 3, 5, 6.")
    check_page("game")
