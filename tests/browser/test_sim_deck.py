"""The simulator page's fields for rows and targets."""

from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.web.visitors import at_station


def put_down(page, sim, field, text):
    with sim.filming(), page.expect_response("**/sim/act"):
        page.get_by_role("textbox", name=field).fill(text)
        page.keyboard.press("Enter")


def test_typed_rows_and_targets_reach_the_station_as_pixels(page, sim):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{sim.url}/sim")
    put_down(page, sim, "Row", "12 x 4 - 7")
    expect(page.locator("#reading")).to_have_text("The station sees: row 12 × 4 − 7")
    put_down(page, sim, "Targets", "41, 7 100")
    expect(page.locator("#reading")).to_have_text("The station sees: targets 41, 7, 100")
    for button in page.get_by_role("button").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert accessibility_faults(page) == []
    put_down(page, sim, "Targets", "seven")
    expect(page.get_by_role("alert")).to_contain_text("There is no target 'seven'")


def test_the_simulator_throws_the_kind_of_dice_that_the_game_asks_for(page, sim):
    sim.touch("more", "game-place-it", "place-0")
    sim.services.station._navigator.lobby.seating.options["using"] = "numerals"
    sim.services.station.catch_up().result(30)
    sim.touch("full-game", "ready")
    page.goto(f"{sim.url}/sim")
    expect(page.locator("#roll")).to_contain_class("wanted")
    with page.expect_request("**/sim/act") as sent:
        page.get_by_role("button", name="Roll the dice").click()
    assert sent.value.post_data_json == {"action": "roll", "dice": 1, "kind": "d10"}
    assert sent.value.response().ok


def test_what_cannot_be_laid_is_refused_with_its_cause(sim):
    station = at_station(sim.app)
    for kind, typed, cause in [
        ("row", " ", "1 to 11 cards, not 0"),
        ("row", "1+2+3+4+5+67", "1 to 11 cards, not 12"),
        ("row", "3+4=7", "no card '='"),
        ("targets", [101], "no target 101"),
        ("targets", [True], "no target True"),
        ("targets", [1] * 10, "1 to 9 targets, not 10"),
    ]:
        response = station.post("/sim/act", json={"action": f"lay-{kind}", kind: typed})
        assert response.status_code == 400
        assert cause in response.json["error"]
