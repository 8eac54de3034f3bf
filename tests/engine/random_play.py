"""Plays any registered game at random, knowing only what its prompts say."""

from engine import IllegalMoveError, Move, Setup, SetupError
from engine.arithmetic.expression import write_steps
from engine.arithmetic.solver import friendly_lines
from engine.game import roll_dice

MOST_MOVES = 5000


def random_setup(game, rng):
    """A set-up that the game accepts, made by pressing the set-up form's switches at random."""
    while True:
        seats = rng.choice(game.seats)
        options = {option.name: option.default for option in game.options}
        try:
            for option in game.options:
                for _ in range(rng.choice([0, 0, 1, 1, 2])):
                    switch = rng.choice(option.switches(options[option.name]))
                    options[option.name] = option.read(switch.then)
            setup = Setup(seats, options, rng.randrange(seats))
            game.start(setup)
        except SetupError:
            continue
        return setup


def random_game(game, setup, rng):
    """Each accepted move, with the state and the events that it gave."""
    state = game.start(setup)
    for _ in range(MOST_MOVES):
        if game.view(state).winners is not None:
            return
        move = _random_move(game, state, rng)
        try:
            state, events = game.apply(state, move)
        except IllegalMoveError:
            continue
        yield move, state, events


def _random_move(game, state, rng):
    if shuffle := game.shuffle(state, rng):
        return shuffle
    if rng.random() < 0.002:
        return Move("time_up")
    prompt = game.view(state, game.view(state).prompt.seat).prompt
    if prompt.roll:
        return roll_dice(prompt.seat, prompt.roll, rng)
    if prompt.equation and rng.random() < 0.85:
        line = rng.choice(list(friendly_lines(prompt.equation).values()))
        text = ", ".join(write_steps(line.expression))
        return Move("answer", prompt.seat, {"text": text if rng.random() < 0.9 else text + "1"})
    offer = rng.choice(prompt.offers)
    if offer.cards is None:
        return offer.move
    cards = rng.choices(offer.cards.ranks, k=rng.randint(offer.cards.fewest, offer.cards.most))
    return Move(offer.move.kind, offer.move.seat, {**offer.move.data, "cards": cards})
