"""Checks that a game gets by being registered."""

import json
from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict
from random import Random

import pytest

from engine import GAMES, IllegalMoveError, Move, snapshot
from engine.dice import Dice
from engine.transcript import put_in_words
from tests.engine.random_play import random_game
from tests.support.manual_game import GAME, registered
from tools.benchmarks.robot_games import random_setup, unended

SEEDS = range(12)


@pytest.fixture(scope="module", params=[*GAMES.values(), GAME], ids=lambda game: game.id)
def game(request):
    """The manual's example is held to the same checks."""
    with nullcontext() if request.param.id in GAMES else registered():
        yield request.param


@pytest.fixture(scope="module")
def played(game):
    """Random games under random options: each one's set-up and its log."""
    setups = [random_setup(game, Random(seed)) for seed in SEEDS]
    return [(setup, list(random_game(game, setup, Random(n)))) for n, setup in enumerate(setups)]


def states(played, every=1):
    return [(setup, state) for setup, log in played for _, state, _ in log[::every]]


def through_json(data):
    return json.loads(json.dumps(data))


def test_random_play_ends(game, played):
    for setup, log in played:
        _, last, _ = log[-1]
        assert game.view(last).winners is not None, setup


def test_robots_finish_under_random_options(game):
    assert [unended(game.id, seed) for seed in range(5)] == [None] * 5


def test_cards_are_conserved(game, played):
    def census(state):
        return Counter(card for pile in game.piles(state) for card in pile.cards)

    for setup, log in played:
        at_start = census(game.start(setup))
        for _, state, _ in log:
            if None in at_start:
                assert census(state).total() == at_start.total()
            else:
                assert census(state) == at_start


def test_a_game_that_latecomers_join_keeps_its_cards_and_ends(game):
    for seed in range(3):
        setup = random_setup(game, Random(seed))
        room = game.seats[-1] - setup.seats
        cards = sum(len(pile.cards) for pile in game.piles(game.start(setup)))
        for _, state, _ in random_game(game, setup, Random(seed), room) if room else ():
            assert sum(len(pile.cards) for pile in game.piles(state)) == cards
        assert not room or game.view(state).winners is not None, setup


def test_no_view_leaks_a_hidden_card(game, played):
    """Whatever is hidden from an audience can be shuffled without changing what it sees."""
    if not any(game.piles(state) for _, state in states(played)):
        pytest.skip("The game has no cards.")
    rng = Random(0)
    changed = 0
    for setup, state in states(played, every=2):
        if setup.options.get("cards") == "table":
            continue
        audience = rng.choice([None, *range(setup.seats)])
        other = snapshot.copy(state)
        hidden = [
            pile.cards
            for pile in game.piles(other)
            if not pile.face_up and (audience is None or pile.owner != audience)
        ]
        cards = [card for pile in hidden for card in pile]
        rng.shuffle(cards)
        for pile in hidden:
            pile[:] = [cards.pop() for _ in pile]
        changed += other != state
        assert game.view(other, audience) == game.view(state, audience)
    assert changed > 20


def test_replaying_the_log_gives_the_same_state(game, played):
    for setup, log in played:
        state = game.start(setup)
        for move, expected_state, expected_events in log:
            state, events = game.apply(state, Move(**through_json(asdict(move))))
            assert (state, events) == (expected_state, expected_events)


def test_a_state_survives_saving(game, played):
    for _, state in states(played, every=15):
        loaded = snapshot.load(game.state_type, through_json(snapshot.dump(state)))
        assert loaded == state
        assert game.view(loaded) == game.view(state)


def test_every_event_is_plain_json_and_has_words(game, played):
    for setup, log in played:
        names = [f"Seat {seat}" for seat in range(setup.seats)]
        for event in (event for _, _, events in log for event in events):
            assert through_json(event.data) == event.data
            words = game.describe(event, names)
            assert words.endswith(".")
            assert words != put_in_words({event.kind: "{missing}"}, event, names), "No sentence."


def test_a_roll_is_recorded_with_the_faces_that_were_asked_for(game, played):
    for _, log in played:
        for move, _, events in log:
            rolls = [Dice.of(event.data) for event in events if event.kind == "rolled"]
            assert rolls == ([Dice.of(move.data)] if move.kind == "roll" else [])


def test_a_move_from_nowhere_is_made_or_refused_and_never_spoils_the_state(game, played):
    rng = Random(0)
    kinds = sorted({move.kind for _, log in played for move, _, _ in log} | {"dance"})
    rubbish = [None, 7, -1, "7", [], ["7"], [""], ["7", "+", "x"], [7, 7, 7], [[]], {}, True]
    keys = {key for _, log in played for move, _, _ in log for key in move.data} | {"found"}
    refused = 0
    for _, state in states(played, every=3):
        before = snapshot.copy(state)
        data = {key: rng.choice(rubbish) for key in sorted(keys)}
        try:
            game.apply(state, Move(rng.choice(kinds), rng.choice([None, -1, 0, 1, 9]), data))
        except IllegalMoveError:
            refused += 1
        assert state == before
    assert refused > 50
