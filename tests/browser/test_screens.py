"""Every screen fits, can be hit by a finger, and can be read and heard, in every language.

Set MATHTRAY_SCREENSHOTS to a folder to get a picture of each.
"""

import math
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

import web
from tests.browser.accessibility import AXE, AXE_FAULTS
from tests.browser.boards_tour import BOARDS_TOURS
from tests.browser.deck_tour import DECK_TOURS
from tests.browser.lanes_tour import LANES_TOURS
from tests.browser.new_game_tour import NEW_GAME_TOURS
from tests.browser.news_tour import NEWS_TOURS
from tests.browser.rewards_tour import REWARDS_TOURS
from tests.browser.station_tour import STATION_TOURS
from tests.browser.tablet_tour import TABLET_TOURS
from tests.browser.tour import TOURS
from tests.support.bench import Bench, loop_running
from tests.web.visitors import PASSWORD
from web.children.display import render_screen
from web.rendering.languages import LANGUAGES
from web.server.serve import serve
from web.speech import clips_for, unmatched_in

DISPLAY_TOURS = [
    *TOURS,
    *DECK_TOURS,
    *STATION_TOURS,
    *NEW_GAME_TOURS,
    *LANES_TOURS,
    *NEWS_TOURS,
    *BOARDS_TOURS,
    *REWARDS_TOURS,
]
EVERY_TOUR = [*DISPLAY_TOURS, *TABLET_TOURS]
SMALL, LARGE = {"width": 800, "height": 480}, {"width": 1920, "height": 1080}
PHONE, TABLET = {"width": 390, "height": 720}, {"width": 768, "height": 1024}
SIDEWAYS = {"width": 720, "height": 390}
SCREENS = Path(web.__file__).parent / "templates" / "display" / "screens"
EVERY_SCREEN = {
    path.relative_to(SCREENS).with_suffix("").as_posix() for path in SCREENS.rglob("*.html")
}

NO_STREAM = "window.EventSource = class extends EventTarget { close() {} }"
LOAD_FONTS = "Promise.all([...document.fonts].map((font) => font.load()))"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
UPRIGHT_FAULTS = """() => {
    const { scrollWidth, scrollHeight } = document.body;
    const { height } = document.getElementById("screen").getBoundingClientRect();
    const fits = scrollWidth <= innerWidth && scrollHeight <= innerHeight;
    return fits && height > 0.9 * innerHeight ? [] : [`it takes ${scrollWidth} × ${height}`];
}"""
SHOW = "(html) => { document.getElementById('live').innerHTML = html; }"
HIDE_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) text.data = text.data.replace(/\p{L}/gu, "·");
}"""


@dataclass
class Stop:
    name: str
    screen: str
    language: str
    html: str
    first_of_its_kind: bool
    is_tablet: bool


def walk(tour, bench, app):
    stops, kinds = [], set()

    def stop(name, token=None):
        shown = bench.state.tablets[token] if token else bench.display
        screen = shown["screen"]["name"]
        kind = (token, screen, shown["screen"]["data"].get("stage"))
        for code in LANGUAGES:
            with app.test_request_context(f"/?lang={code}"):
                html = render_screen(shown)
            stops.append(Stop(f"{name}-{code}", screen, code, html, kind not in kinds, bool(token)))
        kinds.add(kind)

    tour(bench, stop)
    return stops


@pytest.fixture(scope="module")
def stops_of(tmp_path_factory):
    """Each tour is walked once, whichever test asks first."""

    @cache
    def stops_of(tour):
        bench = Bench(tmp_path_factory.mktemp(tour.__name__))
        try:
            return walk(tour, bench, web.create_app(bench.services))
        finally:
            bench.database.close()

    return stops_of


@pytest.fixture(scope="module")
def page(shared_page, tmp_path_factory):
    """The real display, cut off from its stream, so that the tests can put screens on it."""
    page, bench = shared_page, Bench(tmp_path_factory.mktemp("blank"))
    page.add_init_script(NO_STREAM)
    with bench.database, serve(web.create_app(bench.services), "127.0.0.1", 0) as port:
        assert page.goto(f"http://127.0.0.1:{port}/").ok
        page.evaluate(LOAD_FONTS)
    page.evaluate(AXE)
    return page


@pytest.fixture(scope="module")
def tablet(page, tmp_path_factory):
    """A seat's real page, cut off in the same way."""
    tablet, bench = page.context.new_page(), Bench(tmp_path_factory.mktemp("seat"))
    tablet.add_init_script(NO_STREAM)
    bench.start("cards-0")
    bench.touch("pause", "tablets")
    app = web.create_app(bench.services)
    with bench.database, loop_running(bench.station), serve(app, "127.0.0.1", 0) as port:
        tablet.goto(f"http://127.0.0.1:{port}/join/{bench.state.join_code}")
        tablet.get_by_role("button", name="Circle").click()
        tablet.wait_for_url("**/seat")
        tablet.evaluate(LOAD_FONTS)
    yield tablet
    tablet.close()


def faults_in(page, stops, check):
    script = f"""async (screens) => {{
        const found = [];
        for (const [name, html] of screens) {{
            ({SHOW})(html);
            const faults = await ({check})();
            found.push(...faults.map((fault) => `${{name}} at ${{innerWidth}}: ${{fault}}`));
        }}
        return found;
    }}"""
    return page.evaluate(script, [[stop.name, stop.html] for stop in stops])


def photograph(page, stops):
    if folder := os.environ.get("MATHTRAY_SCREENSHOTS"):
        for stop in stops:
            page.evaluate(SHOW, stop.html)
            if os.environ.get("MATHTRAY_HIDE_WORDS"):
                page.evaluate(HIDE_WORDS)
            page.screenshot(path=Path(folder) / f"{page.viewport_size['width']}-{stop.name}.png")


@pytest.mark.parametrize("tour", DISPLAY_TOURS, ids=lambda tour: tour.__name__)
def test_every_screen(tour, stops_of, page):
    stops = stops_of(tour)
    page.set_viewport_size(SMALL)
    # The layout scales, axe-core is slow, and one kind of screen differs little from stop to stop.
    samples = [stop for stop in stops if stop.first_of_its_kind]
    faults = faults_in(page, [stop for stop in samples if stop.language == "en"], AXE_FAULTS)
    for size, checked in ((SMALL, stops), (LARGE, samples)):
        page.set_viewport_size(size)
        faults += faults_in(page, checked, LAYOUT_FAULTS)
        photograph(page, checked)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("tour", TOURS + DECK_TOURS + LANES_TOURS, ids=lambda tour: tour.__name__)
def test_every_word_of_every_screen_has_a_clip(tour, stops_of):
    faults = {
        stop.name: words or "Nothing is said."
        for stop in stops_of(tour)
        if (words := unmatched_in(stop.html, stop.language))
        or not clips_for(stop.html, stop.language)
    }
    assert faults == {}, "Run tools/make_voice.py: see docs/programmers/voice.md."


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_every_tablet_screen_held_upright(size, stops_of, tablet):
    stops = [stop for tour in EVERY_TOUR for stop in stops_of(tour) if stop.is_tablet]
    tablet.set_viewport_size(size)
    faults = faults_in(tablet, stops, LAYOUT_FAULTS) + faults_in(tablet, stops, UPRIGHT_FAULTS)
    photograph(tablet, stops)
    assert not faults, "\n".join(faults)


def test_every_tablet_screen_on_a_phone_held_sideways(stops_of, tablet):
    stops = [stop for tour in EVERY_TOUR for stop in stops_of(tour) if stop.is_tablet]
    tablet.set_viewport_size(SIDEWAYS)
    faults = faults_in(tablet, stops, LAYOUT_FAULTS)
    photograph(tablet, stops)
    assert not faults, "\n".join(faults)


def test_the_tours_reach_every_screen(stops_of):
    assert {stop.screen for tour in EVERY_TOUR for stop in stops_of(tour)} == EVERY_SCREEN


class ArrivedError(Exception):
    """Ends a tour early."""


# Only the teacher lifts the teacher's pause, and the others are a tablet's.
@pytest.mark.parametrize("screen", sorted(EVERY_SCREEN - {"held", "asking", "seat", "lane"}))
def test_a_waiting_group_is_called_from_a_screen_that_is_left_alone(screen, stops_of, bench):
    def steps_to_it(tour):
        screens = [None if stop.is_tablet else stop.screen for stop in stops_of(tour)]
        return screens.index(screen) if screen in screens else math.inf

    def stop(name, token=None):
        if token is None and bench.screen["name"] == screen:
            raise ArrivedError

    with pytest.raises(ArrivedError):
        min(DISPLAY_TOURS, key=steps_to_it)(bench, stop)
    if screen.startswith("station/"):
        bench.services.password.set(PASSWORD)
    bench.queue_group(["Yan", "Zed"])
    for _ in range(25):
        if bench.screen["name"] == "next-group" and "Yan" in str(bench.screen["data"]):
            return
        bench.wait(60)
    pytest.fail(f"After 25 minutes the display shows {bench.screen['name']}.")
