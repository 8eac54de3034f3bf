"""Take the screenshots in the teacher's manual, on a simulated station with invented pupils.

Run `python -m tools.make_pictures` after changing a page that the manual shows, and look at the
results. It needs the test tools and Chromium, which `make test` installs.
"""

import shutil
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from hardware.panel import Button
from kiosk.demo.generate import prepare_demo
from tests.browser.display import Display
from tests.support import child
from tests.support.lane_child import open_lanes, touch_for
from tests.support.simulated import SimulatedStation

PICTURES = Path(__file__).parents[1] / "docs" / "teachers" / "pictures"
_COLOURS = 128
_TEACHER_WIDTH, _TEACHER_HEIGHT = 1000, 700
_PASSWORD = "a password for pictures"
_CLASS_LIST = "Ada Lee\nBo Chen\nCarmen Ruiz\nDev Patel\nEsi Mensah\nFinn Walsh"


def save(page: Page, name: str) -> None:
    """Save what the window shows, in few colours so that the file stays small."""
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    few_colours = picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    few_colours.save(PICTURES / f"{name}.png", optimize=True)


class Tour:
    """Works the display and the teacher's pages of one station, and takes their pictures."""

    def __init__(self, browser: Browser, sim: SimulatedStation) -> None:
        self._sim = sim
        self._screen = _window(browser, 800, 480)
        self._screen.goto(sim.url)
        self._display = Display(self._screen.main_frame, sim)
        self._teacher = _window(browser, _TEACHER_WIDTH, _TEACHER_HEIGHT)
        sim.services.password.set(_PASSWORD)
        self._teacher.goto(f"{sim.url}/teacher")
        self._teacher.get_by_label("Password").fill(_PASSWORD)
        self._click("Sign in")

    def first_game(self) -> None:
        """Show the home screen, and three guests taking their shapes."""
        self._save_display("home")
        self._sim.touch("game-secrets-out", "place-0", "place-1", "place-2")
        self._save_display("players")
        self._sim.touch("back")

    def class_and_plan(self) -> None:
        """Import a class, share it into groups and queue them."""
        self._click("Pupils", "link")
        self._click("Paste or import a class list", "link")
        self._teacher.locator("textarea").fill(_CLASS_LIST)
        self._teacher.locator("input[list=classes]").fill("Oak")
        self._click("Preview")
        self._teacher.get_by_role("button", name="Import into Oak").scroll_into_view_if_needed()
        self._save_teacher("import")
        self._click("Import into Oak")
        self._click("Make the groups")
        self._click("Plan", "link")
        for group in self._teacher.get_by_role("checkbox", name="Group").all():
            group.check()
        self._click("Add to the rotation")
        self._save_teacher("plan", height=900)
        self._save_display("call")
        self._more("Extra help")
        self._click("Choose their help")
        self._save_teacher("support", height=580)

    def lesson(self) -> None:
        """Have the first group start, and its first child make a mistake."""
        sim = self._sim
        sim.touch(*(name for name in sim.look()["choices"] if name.startswith("here-")))
        sim.touch("guide", "ready")
        with sim.filming():
            sim.tray.roll(3, [3, 5, 6])
        tiles = {tile["text"]: tile["choice"] for tile in sim.look()["data"]["tiles"]}
        sim.touch(tiles["3"], "op*", tiles["5"], "key-1", "key-5")
        self._save_display("display")
        sim.touch("done")
        child.enter_line([("15", "-", "6", "8")], sim.look, sim.touch)
        self._save_display("mistake")
        self._click("Now", "link")
        expect(self._teacher.locator("#today")).to_contain_text("15 − 6 = 8")
        self._save_teacher("now", height=860)
        self._more("Camera")
        with sim.filming():
            expect(self._teacher.locator(".live-picture")).to_be_visible(timeout=30_000)
            self._save_teacher("camera")
        self._more("Print")
        self._save_teacher("deck")

    def fact_game(self) -> None:
        """Have six pupils pick their animals, and some of them answer in a fact game."""
        sim = self._sim
        child.turn_to("game-quest", sim.look, sim.touch)
        sim.touch("game-quest")
        for place, pupil in enumerate(sim.services.roster.add(_CLASS_LIST)):
            sim.touch(f"place-{place}", f"pupil-{pupil}")
        sim.touch("full-game", "guide", "team", *["character-1", "character-3", "character-4"] * 5)
        self._save_display("animals")
        sim.touch("team-done", "ready")
        with sim.filming():
            sim.tray.roll(2, [3, 5])
        sim.clock.sleep(1)
        _, wrong, _, right, also_right, _ = open_lanes(sim.look())
        sim.touch(touch_for(wrong, right=False), touch_for(right), touch_for(also_right))
        sim.press(Button.SEAT1)
        self._save_display("lanes")

    def reports(self) -> None:
        """Show the reports and records of the demonstration's class."""
        self._click("Reports", "link")
        self._save_teacher("class-report")
        self._click("Demo Badger", "link")
        self._save_teacher("pupil-report", height=1100)
        self._click("Sheet for home", "link")
        self._save_teacher("home-sheet", height=1150)
        self._more("Records")
        self._save_teacher("records")

    def _click(self, name: str, role: str = "button") -> None:
        self._teacher.get_by_role(role, name=name).first.click()

    def _more(self, name: str) -> None:
        self._click("More", "link")
        self._click(name, "link")

    def _save_display(self, name: str) -> None:
        self._sim.services.station.catch_up().result(30)
        self._display.caught_up()
        save(self._screen, name)

    def _save_teacher(self, name: str, height: int = _TEACHER_HEIGHT) -> None:
        self._teacher.set_viewport_size({"width": _TEACHER_WIDTH, "height": height})
        self._teacher.wait_for_load_state()
        save(self._teacher, name)


def _window(browser: Browser, width: int, height: int) -> Page:
    return browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")


def main() -> None:
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed, args=["--disable-gpu"])
        with SimulatedStation().running(Path(folder, "new")) as sim:
            tour = Tour(browser, sim)
            tour.first_game()
            tour.class_and_plan()
            tour.lesson()
        with SimulatedStation().running(Path(folder, "facts")) as sim:
            Tour(browser, sim).fact_game()
        demo = Path(folder, "demo")
        prepare_demo(demo, datetime.now())
        with SimulatedStation().running(demo) as sim:
            Tour(browser, sim).reports()


if __name__ == "__main__":
    main()
