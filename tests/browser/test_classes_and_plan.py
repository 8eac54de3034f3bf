import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.visitors import PASSWORD

LIST = "Lee;Ada\nChen;Bo\nGarcía;José\nFox;Sam\nPatel;Sam\nWolfeschlegelstein;Maximiliana\nMum;A\n"
SMALL_TARGETS = """
[...document.querySelectorAll("main :is(a, button, select, summary, .tick)")]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 43.5)
  .map((each) => each.outerHTML)
"""


@pytest.mark.parametrize("width", [360, 1280], ids=["phone", "laptop"])
def test_a_teacher_imports_a_class_and_plans_its_rotation(page, sim, width):
    def click(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    def check(name):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(SMALL_TARGETS) == []
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        if pictures := os.environ.get("MATHTRAY_SCREENSHOTS"):
            page.screenshot(path=Path(pictures) / f"classes-{width}-{name}.png", full_page=True)

    page.set_viewport_size({"width": width, "height": 700})
    sim.services.password.set(PASSWORD)
    page.goto(f"{sim.url}/teacher/sign-in")
    page.get_by_label("Password").fill(PASSWORD)
    click("Sign in")
    click("Pupils", "link")
    check("no-pupils")

    click("Paste or import a class list", "link")
    page.wait_for_load_state()
    upload = {"name": "oak.csv", "mimeType": "text/csv", "buffer": LIST.encode("cp1252")}
    page.get_by_label("Or choose a file").set_input_files(upload)
    page.locator("input[list=classes]").fill("Oak")
    click("Preview")
    expect(page.locator("#question")).to_contain_text("which columns")
    check("question")
    page.get_by_role("button", name="Ada Lee").click()
    page.get_by_label("A Mum").uncheck()
    check("preview")
    click("Import into Oak")
    expect(page.get_by_role("status")).to_have_text("Imported: 6 new, 0 already here.")

    click("Make the groups")
    click("Edit Group 2", "link")
    page.get_by_label("Name, which").fill("Owls")
    check("group")
    click("Save")
    check("class")

    click("All pupils", "link")
    page.get_by_label("Tick Bo Chen").check()
    click("Archive the ticked pupils")
    expect(page.locator(".pupils bdi")).to_have_count(5)
    check("pupils")
    click("Edit Sam Fox", "link")
    check("pupil")

    click("Plan", "link")
    click("Make a preset", "link")
    click("Secret’s Out", "link")
    page.get_by_label("Name", exact=True).fill("With jokers")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Jokers").select_option("Yes")
    check("preset")
    click("Save")
    page.get_by_label("Group 1").check()
    page.get_by_label("Owls").check()
    page.locator("[name=preset]").select_option("With jokers")
    click("Add to the rotation")
    click("Earlier: Owls")
    expect(page.locator("#waiting strong")).to_have_text(["Owls", "Group 1"])
    check("plan")
    turn = sim.services.plans.next_turn()
    assert [pupil.short_name for pupil in turn.pupils] == ["Maximiliana", "Sam F.", "Sam P."]
    assert turn.options == {"jokers": True, "minutes": 15}
