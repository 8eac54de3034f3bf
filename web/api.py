"""The routes that scripts rely on."""

from flask import Blueprint, Response, jsonify

from web.context import SECONDS_TO_ANSWER, services

blueprint = Blueprint("api", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    """Answers only if the station's loop does."""
    services().station.catch_up().result(SECONDS_TO_ANSWER)
    return jsonify(ok=True)


@blueprint.get("/api/state")
def state() -> Response:
    """The tray, the camera and the game, with no hidden card."""
    return jsonify(services().station.broadcast.latest.public)
