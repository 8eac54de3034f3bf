"""Moves the turns that were planned on a joined station into its hub's rotation."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from kiosk.model.assignments import PlannedTurn
from kiosk.model.practice import Practice
from kiosk.model.presets import PlanError
from kiosk.store.class_tables import give_first_table
from kiosk.store.classes import Classes, Group
from kiosk.store.database import Database
from kiosk.store.presets import Presets
from kiosk.store.roster import Roster
from kiosk.store.rotation import Rotation

_DUE = "turns WHERE NOT (finished OR passed_over) AND slot_id IS NULL AND id IS NOT ?"
# What is added at the back goes after every finished turn, and what is added in front before.
_PLANNED = f"""
    SELECT *, position <= coalesce((SELECT min(position) FROM turns WHERE finished), 0) AS in_front,
        (SELECT json_group_array(pupil_id) FROM turn_pupils WHERE turn_id = turns.id) AS pupil_ids
    FROM {_DUE} ORDER BY position
"""


def take_planned_turns(database: Database, but: str | None) -> list[PlannedTurn]:
    """Take the waiting turns out of a station's own rotation, `but` for one."""
    if not database.query(f"SELECT 1 FROM {_DUE}", but):
        return []
    with database.writing() as connection:
        rows = connection.execute(_PLANNED, (but,)).fetchall()
        connection.execute(f"DELETE FROM {_DUE}", (but,))
    return [_planned(row) for row in rows]


def add_planned_turns(database: Database, turns: Sequence[PlannedTurn], station_id: str) -> None:
    """Add them as the hub's own pages would. Raises `PlanError` at the first that is refused.

    A class that has no table is given the one at which they were planned.
    """
    in_front = [turn for turn in reversed(turns) if turn.is_in_front]
    for turn in (*in_front, *(turn for turn in turns if not turn.is_in_front)):
        _add(database, turn, station_id)


def _planned(row: sqlite3.Row) -> PlannedTurn:
    return PlannedTurn(
        row["id"],
        bool(row["in_front"]),
        row["group_id"],
        frozenset(json.loads(row["pupil_ids"])),
        row["game"],
        row["preset_id"],
        row["minutes"],
        json.loads(row["options"]),
        row["skill"],
        row["facts"] or "",
    )


def _add(database: Database, turn: PlannedTurn, station_id: str) -> None:
    rotation, group = Rotation(database), _group(database, turn)
    preset = Presets(database).get(turn.preset_id) if turn.preset_id else None
    if turn.preset_id and not preset:
        raise PlanError("That preset or game no longer exists.")
    activity = replace(rotation.activity(turn.game_id, preset, turn.minutes), options=turn.options)
    if turn.skill:
        practice = Practice.of(turn.skill, turn.facts)
        rotation.practise(turn.pupil_ids, practice, [turn.game_id])
    elif turn.is_in_front:
        rotation.start([group], activity)
    else:
        rotation.queue([group], turn.game_id, preset, turn.minutes)
    with database.writing() as connection:
        give_first_table(connection, {pupil.class_id for pupil in group.pupils}, station_id)


def _group(database: Database, turn: PlannedTurn) -> Group:
    if turn.group_id is None:
        return Group.of([each for each in Roster(database).pupils() if each.id in turn.pupil_ids])
    for group in Classes(database).groups():
        if group.id == turn.group_id:
            return group
    raise PlanError("That group no longer exists.")
