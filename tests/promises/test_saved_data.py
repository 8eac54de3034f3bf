"""What any release saved opens whole, and plays on.

When one of these fails, mend the code or add a migration. A release's folder is never made again.
"""

import html
import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from engine import GAMES, snapshot
from kiosk.reports.reports import Reports
from kiosk.settings.schema import load_settings
from kiosk.store.games import Status
from kiosk.store.move_log import unpack
from kiosk.store.packer import Packer
from tests.promises.facts import facts_of, set_up_of, steps_in
from tests.promises.kept import assert_kept, assert_rows_kept
from tests.promises.players import Players, choose_from_list
from tests.promises.release import RELEASES, VERSION, every_release
from tests.support.bench import Bench, loop_running
from tests.web.visitors import PASSWORD, on_network
from web import create_app


@pytest.fixture(params=every_release(), ids=lambda release: release.folder.name)
def release(request):
    return request.param


@pytest.fixture
def upgraded(release, tmp_path):
    """Today's station, started on that release's data."""
    release.unpack(tmp_path / "upgraded")
    bench = Bench(tmp_path / "upgraded")
    yield bench
    bench.database.close()


def signed_in(bench, password):
    teacher = on_network(create_app(bench.services))
    teacher.sign_in(password)
    assert teacher.is_signed_in
    return teacher


def page(teacher, path):
    response = teacher.get(path)
    assert response.status_code == 200, path
    return html.unescape(response.text)


def test_this_version_has_left_its_data():
    assert (RELEASES / VERSION).is_dir(), "Run `python -m tools.make_release_data`."


def test_every_row_is_still_there(release, upgraded, tmp_path):
    assert_rows_kept(release.unpack(tmp_path / "original"), upgraded.database)


def unpack_every_game(release, bench):
    with bench.database.writing() as connection:
        for game_id in release.facts["games"]:
            unpack(connection, game_id)


def test_every_snapshot_loads_and_can_be_viewed(release, upgraded):
    unpack_every_game(release, upgraded)
    rows = upgraded.database.query(
        "SELECT game, snapshot_format, snapshot FROM moves JOIN games ON id = game_id"
    )
    assert len(rows) == sum(game["moves"] for game in release.facts["games"].values())
    for game_id, stored_format, stored in rows:
        game = GAMES[game_id]
        assert stored_format == snapshot.SNAPSHOT_FORMAT
        state = snapshot.load(game.state_type, json.loads(stored))
        assert_kept(json.loads(stored), json.loads(json.dumps(snapshot.dump(state))))
        assert game.view(state).board
        assert game.view(state, 0).board


def all_that_is_shown(bench):
    """Every report, spreadsheet, export, log and board, in full."""
    services, shown = bench.services, []
    reports = Reports(bench.database, lambda: bench.games.games(limit=1)[0].started_at.date())
    shown.append(reports.today())
    for class_id in reports.classes():
        report = reports.of_class(class_id)
        shown += [report.today, report.pupils, vars(report.figures), *reports.class_csv(class_id)]
    for (pupil_id,) in bench.database.query("SELECT id FROM pupils ORDER BY id"):
        report = reports.of_pupil(pupil_id)
        shown += [report.standing, report.mistakes, vars(report.figures)]
        services.records.pupil(pupil_id).export(file := BytesIO(), reports.pupil_csv(pupil_id))
        with ZipFile(file) as archive:
            facts = json.loads(archive.read("pupil.json")) | dict.fromkeys(
                ("profiles", "knowledge", "totals")
            )
            shown += [facts, archive.read("games.jsonl"), archive.read("steps.csv")]
    for game in bench.games.games(limit=-1):
        last = bench.games.moves(game.id)[-1].version
        shown += [services.history.game(game.id), bench.games.seats.former_players(game.id)]
        shown += [services.history.moment(game.id, version) for version in (0, last // 2, last)]
    return shown


def forget_profiles(bench):
    with bench.database.writing() as connection:
        connection.execute("UPDATE profiles SET needs = NULL, figures = NULL")


def test_all_is_shown_the_same_before_during_and_after_packing(release, upgraded):
    upgraded.services.reports.catch_up()
    before, packer = all_that_is_shown(upgraded), Packer(upgraded.database)
    over = upgraded.games.games(Status.FINISHED, Status.ENDED, limit=-1)
    for most in (len(over) // 4, len(over)):
        assert packer.pack_some(most)
        forget_profiles(upgraded)
        assert all_that_is_shown(upgraded) == before
    assert len(upgraded.database.query("SELECT 1 FROM packed_games")) == len(over)
    assert_kept(release.facts, facts_of(upgraded))


def test_packed_games_give_back_every_move_and_the_same_reports(release, upgraded):
    def moves():
        return [tuple(row) for row in upgraded.database.query("SELECT * FROM moves")]

    unpack_every_game(release, upgraded)
    upgraded.services.reports.catch_up()
    before = moves()
    Packer(upgraded.database).pack_all()
    assert len(moves()) < len(before) / 2
    with upgraded.database.writing() as connection:
        packed = "SELECT number FROM games JOIN packed_games ON game_id = id"
        connection.execute(f"DELETE FROM compact_acts WHERE game_number IN ({packed})")
    unpack_every_game(release, upgraded)
    assert moves() == before
    upgraded.services.reports.catch_up()
    assert_kept(release.facts, facts_of(upgraded))


def test_the_file_shrinks_once_it_is_packed_and_no_game_is_on_display(upgraded):
    def size_after_packing():
        while upgraded.services.records.pack_some(upgraded.station):
            pass
        return upgraded.database.path.stat().st_size

    upgraded.services.reports.catch_up()
    before = upgraded.database.path.stat().st_size
    assert size_after_packing() >= before
    upgraded.intervene("end")
    assert size_after_packing() < before * 2 / 3


def test_games_from_before_the_upgrade_have_earned_their_stickers(release, upgraded):
    ((pupil,),) = upgraded.database.query(
        "SELECT min(pupil_id) FROM seats JOIN games ON id = game_id WHERE status = 'finished'"
    )
    assert {"sun", "fish"} <= set(upgraded.services.rewards.album(pupil).earned)


def test_it_holds_what_was_recorded(release, upgraded):
    assert_kept(release.facts, facts_of(upgraded))


def test_the_settings_and_the_set_up_mean_what_they_did(release, upgraded):
    settings = load_settings(release.folder / "settings.toml")
    assert_kept(release.set_up, set_up_of(upgraded, settings))


def test_the_password_opens_pages_that_give_the_same_facts(release, upgraded):
    with loop_running(upgraded.station):
        teacher = signed_in(upgraded, release.password)
        for class_id, facts in release.facts["classes"].items():
            report = page(teacher, f"/teacher/reports?class_id={class_id}")
            assert all(name in report for group in facts["groups"] for name in group["pupils"])
        for pupil_id, facts in release.facts["pupils"].items():
            report = page(teacher, f"/teacher/reports/pupils/{pupil_id}")
            right = facts["right_steps"]
            assert facts["name"] in report
            assert not right["out_of"] or f"{right['yes']} of {right['out_of']}" in report
            spreadsheet = teacher.get(f"/teacher/reports/pupils/{pupil_id}/steps.csv").text
            assert steps_in(spreadsheet) == facts["steps"]
        for game_id, facts in release.facts["games"].items():
            log = page(teacher, f"/teacher/games/{game_id}")
            assert all(name in log for name in facts["players"])
            assert all(f"/moves/{flag.split()[-1]}" in log for flag in facts["flagged"])
            board = page(teacher, f"/teacher/games/{game_id}/moves/{facts['version']}")
            assert GAMES[facts["game"]].title in board


def test_the_backup_restores_on_a_new_station(release, bench):
    bench.services.password.set(PASSWORD)
    with loop_running(bench.station), (release.folder / "backup.sqlite3.gz").open("rb") as backup:
        teacher = signed_in(bench, PASSWORD)
        teacher.post("/teacher/records/restore", data={"backup": backup})
    assert bench.game["id"] == release.on_display
    assert bench.database.query("SELECT 1 FROM packed_games")
    assert_kept(release.facts, facts_of(bench))


def test_every_unfinished_game_plays_on_to_its_end(release, upgraded):
    games = release.facts["games"]
    put_aside = [game_id for game_id, facts in games.items() if facts["status"] == "put-aside"]
    finished = {facts["game"] for facts in games.values() if facts["status"] == "finished"}
    assert {games[game_id]["game"] for game_id in put_aside} == finished != set()

    upgraded.services.plans.rotation.remove()  # It would keep the station for the next group.
    for game_id in [release.on_display, *put_aside]:
        if game_id != release.on_display:
            upgraded.touch("saved")
            choose_from_list(upgraded, f"saved-{game_id}")
        assert_kept({"id": game_id, "version": games[game_id]["version"]}, upgraded.game)
        Players(upgraded).play_to_end()
        assert upgraded.games.game(game_id).status is Status.FINISHED
        upgraded.intervene("end")
