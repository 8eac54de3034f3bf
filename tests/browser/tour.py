"""Walks a station through every screen at its fullest, and stops at each."""

from vision.watcher import Sighting, TrayState

NAMES = "Maximiliana-Josephine Wetherby\nÉmile\nNoor\nOluwaseun\nZoë\n<b>Bo</b>\nJin"


def lobby(bench):
    yield "home"
    bench.services.roster.add(NAMES)
    bench.touch("game-secrets-out")
    yield "seats-empty"
    for place in range(6):
        bench.touch(f"place-{place}")
        if place == 0:
            yield "who"
        bench.touch(next(name for name in bench.screen["choices"] if name.startswith("pupil-")))
    yield "seats-full"
    bench.touch("rules")
    for page in range(bench.screen["data"]["pages"]):
        yield f"rules-{page + 1}"
        bench.touch("more")
    bench.touch("ops-1", "ops-2", "ops-3", "back", "full-game")
    yield "refused-set-up"
    bench.touch("rules", "ops-1", "ops-2", "ops-3")
    for rule in ("dice-0", "dice-0", "jokers-0", "op_rounds-0", "redeal-0"):
        bench.set_rule(rule)
    bench.touch("back", "lesson")
    yield "youngest"
    bench.touch("first-3")
    yield "how-to"
    bench.touch("ready")


def six_players_and_five_dice(bench):
    yield from lobby(bench)
    yield "deal"
    bench.touch("dealt")
    yield "roll-five"
    bench.roll(6, 6, 5, 4, 3)
    yield "five-dice"
    bench.touch("hint", "hint", "hint", "die-0")
    yield "five-dice-operation"
    bench.enter("6*6=36", "36*5=180", "180/4=45")
    bench.touch("op+", "key-4", "key-8")
    yield "five-dice-last-step"
    bench.touch("done")
    yield "five-dice-out-of-range"
    bench.touch("go-on")
    bench.enter("6-6=0", "0*5=0", "0+4=4", "4+3=7")
    yield "reveal-six"
    bench.touch("reveal-1", "joker-2")
    yield "pay-real"
    bench.touch("rank-2", "done", "all-revealed")
    yield "roll-again-five"
    bench.touch("pause")
    yield "paused"
    bench.touch("end")
    yield "confirm-end"
    bench.touch("back", "put-aside")
    yield "home-with-saved"
    bench.touch("saved")
    yield "saved"


def real_cards(bench):
    bench.start("show_cards-0", guests=3, length="lesson")
    bench.touch("dealt")
    yield "roll"
    bench.see(Sighting(TrayState.HAND))
    yield "roll-hand"
    bench.roll(3, 5)
    yield "roll-too-few"
    bench.roll(3, 5, 6, doubtful=1)
    yield "roll-doubtful"
    bench.touch("key-in")
    yield "key-in"
    bench.touch("face-5")
    yield "first-die"
    bench.touch("type")
    yield "typing"
    bench.touch("back", "hint", "die-0")
    yield "operation"
    bench.touch("op*")
    yield "second-die"
    bench.touch("die-2", "key-1", "key-5")
    yield "result"
    bench.touch("done")
    yield "second-step"
    bench.enter("15-6=8")
    yield "wrong"
    bench.touch("go-on", "key-7", "done")
    yield "wrong-twice"
    bench.touch("go-on")
    bench.call_nine()
    bench.lay("9")
    yield "reveal"
    bench.touch("reveal-0")
    bench.lay("4")
    bench.touch("reveal-2")
    yield "wrong-card"
    bench.lay()
    bench.touch("back", "all-revealed")
    bench.station.report_camera("The camera is unplugged.")
    bench.wait(15 * 60)
    yield "roll-no-camera"
    bench.station.report_camera(None)
    bench.show()
    bench.roll(3, 5, 6)
    bench.touch("pass")
    bench.lay("9", "2", "A", "3")
    yield "audit"
    bench.touch("rank-4", "rank-5", "done")
    yield "query"
    bench.intervene("pause")
    yield "held"


def screen_cards(bench):
    bench.start("jokers-0", guests=1, robots=3)
    seen = set()
    while bench.screen["name"] != "over":
        name = f"{bench.screen['name']}-{bench.game['prompt']['name']}"
        if name not in seen and bench.game["version"] > 1:
            seen.add(name)
            yield name
        choices = bench.screen["choices"]
        if bench.screen["name"] == "roll" and "peek" not in seen:
            seen.add("peek")
            bench.touch("peek-0")
            yield "peek"
            bench.touch("hide")
        elif bench.screen["name"] == "roll":
            bench.play_turn()
        else:
            order = ("hurry", "show", "card-0", "card-1", "card-2", "my-cards")
            bench.touch(next(choice for choice in order if choice in choices))
    yield "over"


def variations(bench):
    bench.start("ops-1", "ops-2", "ops-3", "target_one-0", "cards-0", guests=4)
    bench.roll(6, 6, 5)
    yield "no-total"
    bench.touch("go-on")
    bench.roll(1, 2, 4)
    bench.enter("1+2=3", "3+4=7")
    yield "aim"
    bench.intervene("end")
    bench.start("dice_source-0", "cards-0", guests=6, length="lesson")
    bench.wait(15 * 60)
    yield "roll-on-screen"
    bench.touch("roll")
    yield "first-die-screen-cards"
    bench.touch("my-cards")
    yield "look-away"
    bench.touch("back", "pass")
    yield "over-shared"


TOURS = [six_players_and_five_dice, real_cards, screen_cards, variations]
