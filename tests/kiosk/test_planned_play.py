"""What the teacher's plan does to the display."""

from kiosk.presets import BUILT_IN


def queue(bench, names, preset="add-subtract-two-dice", game_id="secrets-out"):
    pupils = bench.services.roster.add(names)
    bench.services.plans.rotation.put_first(pupils, BUILT_IN[preset], [game_id])
    bench.settle()


def names(players):
    return [player["name"] for player in players]


def test_children_may_start_only_the_chosen_games(bench):
    bench.services.plans.set_station(["unite", "practice"], None)
    bench.settle()
    assert [game["id"] for game in bench.screen["data"]["games"]] == ["unite", "practice"]


def test_a_group_is_called_by_name_and_plays_by_its_preset(bench):
    queue(bench, "Cy\nDi")
    queue(bench, "Ada\nBo")
    assert names(bench.screen["data"]["players"]) == ["Ada", "Bo"]
    bench.touch("here")
    assert not {"rules", "full-game"} & set(bench.screen["choices"])
    bench.touch("lesson", "first-0", "ready")
    options = bench.game["options"]
    assert (options["ops"], options["dice"], options["minutes"]) == ("+-", 2, 15)
    bench.intervene("end")
    assert names(bench.screen["data"]["players"]) == ["Cy", "Di"]
