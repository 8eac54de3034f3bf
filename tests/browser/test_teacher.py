import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


class Teacher:
    def __init__(self, page, width):
        self._page = page
        self._width = width

    def click(self, name, role="button"):
        self._page.get_by_role(role, name=name).click()

    def check_page(self, name):
        page = self._page
        assert page.evaluate("document.documentElement.scrollWidth") <= self._width
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        if pictures := os.environ.get("MATHTRAY_SCREENSHOTS"):
            page.screenshot(
                path=Path(pictures) / f"teacher-{self._width}-{name}.png", full_page=True
            )


@pytest.fixture(params=[375, 1280], ids=["phone", "laptop"])
def teacher(page, sim, request):
    """Has just chosen the first password."""
    teacher = Teacher(page, request.param)
    page.set_viewport_size({"width": request.param, "height": 700})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{sim.url}/teacher")
    teacher.check_page("sign-in")
    page.get_by_label("Set-up code").fill(sim.services.password.reset())
    page.get_by_label("New password").fill("a long password")
    page.get_by_label("The same again").fill("a long password")
    teacher.click("Set the password")
    return teacher


def test_a_teacher_watches_steps_in_and_looks_back(page, sim, teacher):
    sim.services.roster.add("Ada")
    teacher.click("Now", "link")
    expect(page.locator("#live")).to_contain_text("Nobody is playing")
    (ada,) = sim.services.roster.pupils()
    sim.touch("game-secrets-out", "place-0", f"pupil-{ada.id}", "add-robot", "lesson", "ready")
    sim.touch("key-in", "face-3", "face-5", "face-6", "type")
    sim.services.station.enter_text("3x5=14-6=8", sim.look()["version"])
    expect(page.locator(".mistake")).to_contain_text("Ada says 3 × 5 = 14")
    teacher.check_page("now")

    teacher.click("Pause")
    teacher.click("Undo the last move")
    expect(page.locator(".undone")).to_have_count(1)
    assert sim.look()["name"] == "held"
    teacher.click("End the game")
    expect(page.locator("#live")).to_contain_text("Nobody is playing")
    teacher.click("Past games", "link")
    teacher.check_page("games")
    teacher.click("Secret’s Out", "link")
    expect(page.locator(".log")).to_contain_text("Ada rolls 3, 5, 6.")
    teacher.check_page("game")


def test_a_teacher_sets_the_camera_up_and_looks_at_a_misread(page, sim, teacher):
    teacher.click("Camera", "link")
    teacher.click("Mark the tray", "link")
    expect(page.locator("form.panel")).to_contain_text("The tray was found")
    page.get_by_label("Corner 1").drag_to(page.get_by_label("Corner 3"), force=True)
    teacher.click("Save")
    expect(page.locator(".problem")).to_contain_text("corner")
    teacher.click("Find the tray again", "link")
    for _ in range(8):
        page.get_by_label("Corner 1").press("ArrowDown")
    teacher.check_page("corners")
    with sim.filming():
        teacher.click("Save")
        expect(page.get_by_role("status")).to_contain_text("The tray is marked")

    teacher.click("Misread pictures", "link")
    teacher.click("Keep misread pictures")
    expect(page.locator("main")).to_contain_text("is keeping")
    sim.touch("game-secrets-out", "place-0", "add-robot", "full-game", "ready")
    with sim.filming():
        sim.tray.roll(3, [1, 2, 4])
    assert sim.look()["name"] == "equation", sim.look()
    sim.touch("fix-2", "face-5")
    page.reload()
    expect(page.locator(".gallery")).to_contain_text("Read as 1, 2, 4. The children said 1, 2, 5.")
    expect(page.locator(".gallery img")).not_to_have_js_property("naturalWidth", 0)
    assert page.locator(".gallery img").evaluate("image => image.naturalWidth") < 960
    teacher.check_page("misreads")
    teacher.click("Delete all")
    expect(page.locator(".gallery li")).to_have_count(0)

    teacher.click("Camera", "link")
    expect(page.locator("#advice")).to_contain_text("The picture looks good. It sees dice 1, 2, 4.")
    expect(page.get_by_role("row", name="Rolls")).to_contain_text("0 of 1")
    expect(page.locator(".live-picture")).to_be_visible()
    teacher.check_page("camera")
