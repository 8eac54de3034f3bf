"""Backups and retention."""

from flask import Blueprint

blueprint = Blueprint("records", __name__, url_prefix="/teacher/records")


@blueprint.get("")
def index() -> str:
    return ""
