"""Backups and retention."""

from flask import Blueprint

blueprint = Blueprint("records", __name__, url_prefix="/teacher/records")


@blueprint.get("")
def index() -> str:
    return ""


@blueprint.get("/pupils/<pupil_id>")
def pupil(pupil_id: str) -> str:
    return ""
