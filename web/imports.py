"""Importing a class list."""

from flask import Blueprint

blueprint = Blueprint("imports", __name__, url_prefix="/teacher/import")


@blueprint.get("")
def index() -> str:
    return ""
