"""The teacher's first screen: the game as it stands, or on a hub every table, and today's play."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from web.context import services
from web.rendering import sse
from web.security.access import is_teacher
from web.security.returning import teachers_page
from web.teacher.live_table import draw_asked_table, draw_own_table
from web.teacher.reports import today_html
from web.teacher.school.overview import Overview
from web.teacher.school.tables import asked_table, hub_tables

blueprint = Blueprint("teacher", __name__, url_prefix="/teacher")

_MOST_PAGES_OPEN = 44


@blueprint.get("/", strict_slashes=False)
def now() -> str:
    source, draw = _live_part()
    return render_template(
        "teacher/now.html",
        live_html=draw(source.latest),
        today_html=today_html(),
        cards_of=request.args.get("cards"),
        table=asked_table(),
        is_hub=hub_tables() is not None,
    )


@blueprint.get("/stream")
def stream() -> Response:
    source, draw = _live_part()
    return sse.stream("teacher", _MOST_PAGES_OPEN, draw, is_teacher, shows_more=True, source=source)


@blueprint.get("/today")
def today() -> str:
    return today_html()


@blueprint.post("/initials")
def switch_initials() -> ResponseReturnValue:
    session["initials"] = not session.get("initials")
    return redirect(teachers_page(request.referrer) or url_for("teacher.now"))


def _live_part() -> tuple[sse.Source, Callable[[Any], str]]:
    """Give what the page follows, and the function that draws it."""
    tables, table = hub_tables(), asked_table()
    if tables is None:
        return services().station.broadcast, draw_own_table
    overview = Overview(tables, table.id if table else None)
    if table is None:
        return overview, overview.draw
    changes = tables.board.changes_at(table.id)
    return changes, lambda _: overview.draw(overview.latest) + draw_asked_table()
