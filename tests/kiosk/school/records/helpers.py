"""Plays short games for a school's computers, and compares what they hold."""

import subprocess
from random import Random

from engine.learning.aiming import Learner
from kiosk.demo.fact_pupil import FactPupil
from kiosk.demo.play import StoredGame
from kiosk.model.presets import Activity
from kiosk.model.timetable import Slot
from kiosk.school.records import GameSender, RowFollower
from kiosk.store.games import Status
from kiosk.store.sharing.rows import read_rows
from tests.support.school import wait_for


def play(computer, *pupil_ids, moves=12, seed=0, status=Status.FINISHED):
    """Store the start of a game of Quest, and then leave it with that status."""
    rng, games = Random(seed), computer.bench.games
    stored = StoredGame(games, "quest", {"skill": "tables"}, pupil_ids)
    pupil, learners = FactPupil(rng, slips=0.3), [Learner() for _ in pupil_ids]
    for _ in range(moves):
        asked = [lane for lane in stored.view.prompt.lanes if lane.stage == "question"]
        if asked:
            stored.make(pupil.answer(asked[0]))
        else:
            stored.make(
                stored.game.aim(stored.state, learners, rng) or stored.robots_move("easy", rng)
            )
    games.set_status(stored.id, status, 60)
    return stored.id


def add_lesson(services, class_id, day=0):
    lesson = Slot("", 0, 540, 600, class_id, None, Activity("quest", None, 15))
    services.plans.timetable.save(lesson, [day])


def end_year(services, *classes):
    services.year_end.carry_out(classes, (), services.year_end.preview(classes, ()).stamp)


def rows(computer):
    with computer.bench.database.reading() as connection:
        return read_rows(connection)


def names(computer):
    return [pupil.name for pupil in computer.bench.services.roster.pupils()]


def csv(computer, pupil_id):
    return "".join(computer.bench.services.reports.pupil_csv(pupil_id, with_help=True))


def game_ids(computer):
    return [game.id for game in reversed(computer.bench.games.games(limit=100))]


def in_step(school, *stations):
    """Wait until stations have the hub's rows, and it has their games."""
    for each in stations or school.stations:
        wait_for(lambda each=each: is_in_step(school.hub, each))


def is_in_step(hub, station):
    contact = station.school.part(RowFollower).contact
    return (
        contact
        and rows(station) == rows(hub)
        and not station.bench.database.query(_UNDELIVERED)
        and not station.school.part(GameSender).waiting
    )


_UNDELIVERED = """SELECT 1 FROM games WHERE status NOT IN ('playing', 'paused')
AND id NOT IN (SELECT id FROM shared_games)"""


def files_holding(computer, *texts):
    files = (path for path in computer.bench.folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(text.encode() in _read(path) for text in texts)]


def _read(path):
    """Read in another process, since closing a database's file here would drop its locks."""
    return subprocess.run(["cat", path], capture_output=True, check=False).stdout
