"""The display in Chromium."""

from playwright.sync_api import expect


class Display:
    """The page, which is only touched once it shows what the station does."""

    def __init__(self, frame, sim):
        self.frame = frame
        self._sim = sim

    def caught_up(self):
        version = str(self._sim.look()["version"])
        expect(self.frame.locator("#screen")).to_have_attribute("data-version", version)

    def tap(self, *names):
        for name in names:
            self.caught_up()
            with self.frame.page.expect_response("**/display/input") as answer:
                self.frame.locator(f'[data-choice="{name}"]').click(force=True)
            assert answer.value.json() == {"acted": True}, name

    def type(self, *keys):
        for key in keys:
            self._sim.clock.sleep(1)
            with self.frame.page.expect_response("**/display/input"):
                self.frame.page.keyboard.press(key)
