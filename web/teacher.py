"""The teacher's view of the live game, and of past ones."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kiosk.broadcast import Bulletin
from kiosk.station import Intervention
from web import live
from web.access import is_teacher
from web.context import SECONDS_TO_ANSWER, services

blueprint = Blueprint("teacher", __name__, url_prefix="/teacher")

_MOST_PAGES_OPEN = 44
_LATEST_LINES = 8
_GAMES_A_PAGE = 25


@blueprint.get("/", strict_slashes=False)
def now() -> str:
    return render_template(
        "teacher/now.html", live_html=_render(services().station.broadcast.latest)
    )


@blueprint.get("/stream")
def stream() -> Response:
    return live.stream("teacher", _MOST_PAGES_OPEN, _render, is_teacher)


@blueprint.post("/games/<game_id>/<int:version>/<any(pause, resume, undo, end):action>")
def intervene(game_id: str, version: int, action: Intervention) -> ResponseReturnValue:
    if not services().station.intervene(action, game_id, version).result(SECONDS_TO_ANSWER):
        flash("That was not done: the game had moved on. Look again, then retry.", "problem")
    return redirect(url_for("teacher.now"))


@blueprint.get("/games")
def games() -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    found = services().history.games(_GAMES_A_PAGE + 1, (page - 1) * _GAMES_A_PAGE)
    return render_template(
        "teacher/games.html", games=found[:_GAMES_A_PAGE], page=page, more=found[_GAMES_A_PAGE:]
    )


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    summary, log = services().history.game(game_id) or abort(404, "There is no such game.")
    return render_template("teacher/game.html", game=summary, log=log)


def _render(bulletin: Bulletin) -> str:
    playing = bulletin.public["game"]
    found = playing and services().history.game(playing["id"])
    latest = found[1][-_LATEST_LINES:] if found else []
    return render_template("teacher/live.html", **bulletin.public, log=latest[::-1])
