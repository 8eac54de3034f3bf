"""Every screen fits, can be hit by a finger, and can be read, at both sizes.

Set MATHTRAY_SCREENSHOTS to a folder to get a picture of each.
"""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

import web
from kiosk.cli.serving import serve
from tests.bench import Bench
from tests.browser.tour import TOURS

SIZES = [(800, 480), (1920, 1080)]

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen(tour, bench, page):
    pictures = os.environ.get("MATHTRAY_SCREENSHOTS")
    faults = []
    with serve(web.create_app(bench.services), "127.0.0.1", 0) as port:
        for stop in tour(bench):
            assert page.goto(f"http://127.0.0.1:{port}/").ok, stop
            page.evaluate("document.fonts.ready")
            for width, height in reversed(SIZES):
                page.set_viewport_size({"width": width, "height": height})
                faults += [f"{stop} at {width}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS)]
                if pictures:
                    page.screenshot(path=Path(pictures) / f"{width}-{stop}.png")
            for violation in Axe().run(page).response["violations"]:
                faults.append(f"{stop}: {violation['id']} {violation['nodes'][0]['target']}")
        bench.station.broadcast.close()
    assert faults == []


def test_the_tours_reach_every_screen(tmp_path):
    visited = set()
    for tour in TOURS:
        bench = Bench(tmp_path / tour.__name__)
        visited |= {bench.screen["name"] for _ in tour(bench)}
        bench.database.close()
    templates = Path(web.__file__).parent / "templates" / "display" / "screens"
    assert visited == {template.stem for template in templates.iterdir()}
