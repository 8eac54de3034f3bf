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
from tests.browser.deck_tour import DECK_TOURS
from tests.browser.tour import TOURS

SIZES = [(800, 480), (1920, 1080)]

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("tour", TOURS + DECK_TOURS, ids=lambda tour: tour.__name__)
def test_every_screen(tour, bench, page):
    pictures = os.environ.get("MATHTRAY_SCREENSHOTS")
    app = web.create_app(bench.services)
    faults, audited = [], set()

    def stop(name, token=None):
        if token:
            cookie = app.session_interface.get_signing_serializer(app).dumps({"seat": token})
            page.context.add_cookies([{"name": "mathtray", "value": cookie, "url": url}])
        assert page.goto(f"{url}/seat" if token else f"{url}/").ok, name
        page.evaluate("document.fonts.ready")
        for width, height in reversed(SIZES):
            page.set_viewport_size({"width": width, "height": height})
            faults.extend(f"{name} at {width}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS))
            if pictures:
                page.screenshot(path=Path(pictures) / f"{width}-{name}.png")
        # axe-core is slow, and one kind of screen differs little from stop to stop.
        kind = (token, bench.screen["name"], bench.screen["data"].get("stage"))
        if kind not in audited:
            audited.add(kind)
            for violation in Axe().run(page).response["violations"]:
                faults.append(f"{name}: {violation['id']} {violation['nodes'][0]['target']}")
        if token:
            page.goto("about:blank")  # It would reload itself when its game ends.

    with serve(app, "127.0.0.1", 0) as port:
        url = f"http://127.0.0.1:{port}"
        try:
            tour(bench, stop)
        finally:
            bench.station.broadcast.close()
    assert faults == []


def test_the_tours_reach_every_screen(tmp_path):
    visited = set()
    for tour in TOURS + DECK_TOURS:
        bench = Bench(tmp_path / tour.__name__)

        def stop(_name, token=None, bench=bench):
            shown = bench.bulletin.devices[token] if token else bench.display
            visited.add(shown["screen"]["name"])

        tour(bench, stop)
        bench.database.close()
    templates = Path(web.__file__).parent / "templates" / "display" / "screens"
    assert visited == {template.stem for template in templates.iterdir()}
