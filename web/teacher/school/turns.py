"""Tells the Plan page and Now where a school's turns are."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kiosk.model import Stage
from kiosk.store import SchoolClass, Turn
from web.context import services
from web.rendering.names import turn_name
from web.security.visibility import current_reach
from web.teacher.school.tables import hub_tables, joined_table

if TYPE_CHECKING:
    from kiosk.school import Placed, SchoolTables

_A_FEW_CLASSES = 3


def is_teachers(turn: Turn) -> bool:
    reach = current_reach()
    return all(reach.has_class(pupil.class_id) for pupil in turn.pupils)


def withheld_turns() -> list[Turn]:
    """List what a joined station holds, but will not call until it hears from its hub."""
    table = joined_table()
    turns = table.turns.withheld() if table and table.turns.is_cut_off else []
    return list(filter(is_teachers, turns))


def change_held_turn(turn_id: str, action: str) -> None:
    """Skip a turn, or call it again, if it is in a joined station's share."""
    table = joined_table()
    if table and any(turn.id == turn_id and is_teachers(turn) for turn in table.turns.to_come()):
        if action == "skip":
            table.turns.skip(turn_id)
        elif action == "call":
            table.turns.call_again(turn_id)


def about_the_school(listed: Sequence[Turn]) -> dict[str, Any]:
    """Give what the first Plan page adds in a school."""
    tables, table = hub_tables(), joined_table()
    share = list(filter(is_teachers, table.turns.to_come())) if table else []
    return {
        "places": _places(tables) if tables else None,
        "called_at": _called_at(tables, listed) if tables else [],
        "own_table": table,
        "share": share,
        "withheld": [turn_name(turn) for turn in withheld_turns()],
    }


def _called_at(
    tables: "SchoolTables", listed: Sequence[Turn]
) -> list[tuple[SchoolClass, list[str]]]:
    """Name the tables of each class that has turns listed or, of a few classes, of them all."""
    classes = [each for each in services().classes.all() if each.size]
    if len(classes) > _A_FEW_CLASSES:
        waiting = {pupil.class_id for turn in listed for pupil in turn.pupils}
        classes = [each for each in classes if each.id in waiting]
    statuses, tables_of = tables.board.statuses.latest, tables.tables_of_classes()
    return [
        (c, [statuses[key].name for key in tables_of(c.id) if key in statuses]) for c in classes
    ]


def _places(tables: "SchoolTables") -> dict[str, str]:
    placed = (each for each in tables.dealer.placed.latest if is_teachers(each.turn))
    return {each.turn.id: _in_words(each, tables) for each in placed if each.turn.fits}


def _in_words(placed: "Placed", tables: "SchoolTables") -> str:
    status = tables.board.statuses.latest.get(placed.table or "")
    if not placed.has_tables:
        return "Needs a table"
    if placed.table is None:
        return "" if placed.turn.is_passed_over else "No table is answering"
    if status is None:
        return "Held by a station that has left"
    if not status.is_answering:
        return f"Held by {status.name}, which is not answering"
    if placed.stage is None:
        return f"Its children are still at {status.name}"
    return f"Being called at {status.name}" if placed.stage is Stage.CALLING else status.name
