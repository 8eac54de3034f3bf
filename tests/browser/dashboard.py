"""The teacher's pages in Chromium."""

import os
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.support.bench import loop_running
from tests.web.visitors import PASSWORD
from web import create_app
from web.server.serve import serve

_WIDTHS = (1280, 360)
# A link within a sentence may be small.
_SMALL_TARGETS = """
[...document.querySelectorAll(":is(a, button, select, summary, .tick, input:not(.tick > *))")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).display != "inline")
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)
"""


class Teacher:
    """Uses a phone, and agrees to whatever a page asks."""

    def __init__(self, page, url):
        self._page = page
        self._url = url
        page.set_viewport_size({"width": _WIDTHS[-1], "height": 700})

    def open(self, path):
        self._page.goto(f"{self._url}/teacher/{path}")

    def click(self, name, role="button"):
        target = self._find(name, role)
        asks = target.get_attribute("data-confirm")
        target.click()
        if asks:
            with self._page.expect_navigation():
                self._page.get_by_role("button", name="Yes", exact=True).click()
        self._page.wait_for_load_state()  # The next step may need the new page's scripts.

    def more(self, name):
        self.click("More", "link")
        self.click(name, "link")

    def _find(self, name, role):
        return self._page.get_by_role(role, name=name, exact=True)

    def check_page(self, name):
        """At a laptop's width and at a phone's, with one load."""
        page = self._page
        page.wait_for_load_state()
        for width in _WIDTHS:
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            small = page.evaluate(_SMALL_TARGETS)
            assert not small, small
            if pictures := os.environ.get("MATHTRAY_SCREENSHOTS"):
                page.screenshot(path=Path(pictures) / f"teacher-{width}-{name}.png", full_page=True)
        assert accessibility_faults(page) == []


@contextmanager
def signed_in(page, bench, path):
    """A teacher who has signed in to the bench's station, and opened `/teacher/<path>`."""
    bench.services.password.set(PASSWORD)
    with loop_running(bench.station), serve(create_app(bench.services), "127.0.0.1", 0) as port:
        teacher = Teacher(page, f"http://127.0.0.1:{port}")
        try:
            teacher.open("sign-in")
            page.get_by_label("Password").fill(PASSWORD)
            teacher.click("Sign in")
            expect(page.get_by_role("button", name="Sign out")).to_be_visible()
            teacher.open(path)
            yield teacher
        finally:
            bench.station.broadcast.close()
