"""Tablets, as the network sees them."""

import json
import re

import pytest

from engine.deck.cards import Points
from engine.deck.solver import friendly_row
from tests.support.bench import loop_running
from tests.web.visitors import Visitor
from web import create_app


@pytest.fixture
def app(bench):
    bench.services.roster.add("Ada")
    bench.touch("game-survivor", "place-0", f"pupil-{bench.services.roster.pupils()[0].id}")
    for place in range(1, 6):
        bench.touch(f"place-{place}", "guest")
    bench.set_options(cards="screen")
    bench.touch("full-game", "ready")
    with loop_running(bench.station):
        yield create_app(bench.services)


class Tablet(Visitor):
    def __init__(self, app, seat=None):
        super().__init__(app, f"192.0.2.{10 + (seat or 0)}", "mathtray.local")
        if seat is not None:
            self.take_seat(app.extensions["services"].station, seat)

    @property
    def hand(self):
        """Each card that its page shows anywhere."""
        return faces_in(self.get("/seat").text)

    def tap(self, choice):
        version = int(re.search(r'data-version="(\d+)"', self.get("/seat").text)[1])
        return self.post("/seat/input", json={"choice": choice, "version": version}).json["acted"]

    def build(self, row):
        for piece in row:
            assert self.post("/seat/input", json={"key": piece[0]}).json["acted"]


def faces_in(html):
    found = re.findall(r'deck-card face"><span>(\d)</span><span>(.)</span>', html)
    return [digit + "+-*/"["+−×÷".index(sign)] for digit, sign in found]


def touch(bench, *names):
    for name in names:
        assert bench.station.touch(name, bench.screen["version"]).result(30), name


def hand_of(bench, seat):
    return list(bench.state.teacher_view.seats[seat].hand)


def claim_with_a_row(bench, tablet, seat, target):
    tablet.build(friendly_row(hand_of(bench, seat), target, "standard", Points(), easiest=True))
    assert tablet.tap("done")
    assert tablet.tap(f"target-{target}")


def targets(bench):
    return [each["number"] for each in bench.game["board"]["targets"] if each["open"]]


def test_a_tablet_is_sent_its_own_hand_and_no_other(app, bench):
    tablets = [Tablet(app, seat) for seat in (0, 3)]
    for seat, tablet in zip((0, 3), tablets, strict=True):
        assert tablet.hand == hand_of(bench, seat)
        with tablet.get("/seat/stream") as stream:
            frame = json.loads(next(stream.response).decode().removeprefix("data: "))
        assert faces_in(frame) == hand_of(bench, seat)
        assert len(re.findall(r'class="(?:button )?end', frame)) == 14
    assert faces_in(Visitor(app, "127.0.0.1").get("/").text) == []


def test_a_tablet_cannot_act_for_another_seat_or_use_the_display(app, bench):
    tablet = Tablet(app, 0)
    version = bench.game["version"]
    assert not any(tablet.tap(name) for name in ("claim-1", "pause", "cards", "me-1"))
    assert not tablet.post("/seat/input", json={"key": "p"}).json["acted"]
    touch(bench, "claim-1")
    assert not tablet.tap("give-up")
    assert tablet.post("/display/input", json={"key": "Enter"}).status_code == 403
    assert bench.game["version"] == version + 1


def test_a_tablet_sees_nothing_until_the_station_agrees(app, bench):
    touch(bench, "tablets")
    tablet, path = Tablet(app), f"/join/{bench.state.join_code}"
    assert not re.search(r"\bAda\b", tablet.get(path.lower()).text)
    assert tablet.post(path, data={"seat": 0}).location == "/seat"
    assert (tablet.hand, "Ada" in tablet.get("/seat").text) == ([], False)
    assert not tablet.tap("claim-0")
    assert "Another tablet" in Tablet(app).post(path, data={"seat": 0}).text
    touch(bench, "not-ours")
    assert tablet.get("/seat").status_code == 403


def test_a_code_holds_only_while_it_is_shown_and_cannot_be_guessed_at(app, bench):
    touch(bench, "tablets")
    code, tablet = bench.state.join_code, Tablet(app)
    touch(bench, "back")
    statuses = [tablet.post(f"/join/{code}", data={"seat": 0}).status_code for _ in range(6)]
    assert statuses == [404] * 5 + [429]


def test_a_seat_goes_to_the_newer_tablet_and_ends_with_the_game(app, bench):
    old, new = Tablet(app, 2), Tablet(app, 2)
    assert (old.get("/seat").status_code, new.hand) == (403, hand_of(bench, 2))
    touch(bench, "pause", "end", *[f"agree-{seat}" for seat in range(4)])
    assert new.get("/seat").status_code == new.get("/seat/stream").status_code == 403


def test_going_back_or_joining_again_returns_a_tablet_to_its_seat(app, bench):
    touch(bench, "tablets")
    tablet, path = Tablet(app), f"/join/{bench.state.join_code}"
    for seat in (1, 1, 2):
        assert tablet.post(path, data={"seat": seat}).location == "/seat"
    (mine,) = (name for name in bench.screen["choices"] if name.startswith("mine-"))
    touch(bench, mine, "back")
    for address in ["/join", path, "/join?code=WRONG"] * 3:
        assert tablet.get(address).location == "/seat"
    assert tablet.post(path, data={"seat": 2}).location == "/seat"
    assert tablet.hand == hand_of(bench, 1)


def test_a_half_built_row_survives_a_reload_and_other_seats_moves(app, bench):
    tablet = Tablet(app, 0)
    assert tablet.tap("digit-0")
    touch(bench, "claim-1", "look", "give-up")
    assert tablet.get("/seat").text.count('class="used"') == 1


def test_six_tablets_within_five_milliseconds_give_one_winner_and_a_queue(app, bench):
    tablets = [Tablet(app, seat) for seat in range(6)]
    shown = [int(re.search(r'data-version="(\d+)"', t.get("/seat").text)[1]) for t in tablets]
    order = [3, 0, 5, 1, 4, 2]
    for seat in order:
        bench.clock.sleep(0.0008)
        tablets[seat].post("/seat/input", json={"choice": f"claim-{seat}", "version": shown[seat]})
    assert bench.game["board"]["claims"] == order


def test_a_queued_row_is_handed_in_at_its_turn_or_dropped_if_its_target_goes(app, bench):
    tablets = [Tablet(app, seat) for seat in range(3)]
    first, second, *_ = targets(bench)
    touch(bench, "claim-5")
    for seat, target in enumerate((first, first, second)):
        claim_with_a_row(bench, tablets[seat], seat, target)
    assert bench.game["board"]["claims"] == [5, 0, 1, 2]
    touch(bench, "look", "give-up")
    bench.station.catch_up().result(30)
    statuses = [racer["status"] for racer in bench.game["board"]["racers"]]
    assert (statuses[:3], bench.game["board"]["claims"]) == (["safe", "in", "safe"], [])


def test_a_tablet_s_mistake_is_explained_on_it_alone(app, bench):
    tablet = Tablet(app, 0)
    first, second, *_ = targets(bench)
    tablet.build(friendly_row(hand_of(bench, 0), first, "standard", Points(), easiest=True))
    assert tablet.tap("done")
    assert tablet.tap(f"target-{second}")
    assert f"is not {second}." in tablet.get("/seat").text
    assert bench.screen["name"] == "together"


def test_a_tablet_s_inputs_are_limited(app):
    tablet = Tablet(app, 0)
    acted = [tablet.tap(("digit-0", "back")[number % 2]) for number in range(22)]
    assert acted == [True] * 20 + [False] * 2


@pytest.mark.parametrize(
    ("game", "rules"), [("secrets-out", {"target_one": True}), ("ups-and-downs", {})]
)
def test_a_tablet_is_asked_to_aim_only_when_it_can(bench, game, rules):
    bench.start_game(game, guests=3, cards="screen", **rules)
    step = bench.play_turn if game == "secrets-out" else bench.children().step
    for _ in range(50):
        if bench.game["prompt"]["name"] == "aim":
            break
        step()
    asked = [bench.game["prompt"]["seat"]] if game == "ups-and-downs" else []
    assert bench.game["prompt"]["name"] == "aim"
    with loop_running(bench.station):
        app = create_app(bench.services)
        pages = [Tablet(app, seat).get("/seat") for seat in range(3)]
    assert [page.status_code for page in pages] == [200] * 3
    assert [seat for seat, page in enumerate(pages) if "who goes down?" in page.text] == asked


def test_a_request_that_the_network_repeats_or_holds_back_counts_once(app, bench):
    tablet = Tablet(app, 0)

    def hint(page, number):
        sent = {"key": "?", "page": page, "number": number}
        return tablet.post("/seat/input", json=sent).json["acted"]

    assert [hint(7, 2), hint(7, 2), hint(7, 1), hint(8, 1)] == [True, False, False, True]
