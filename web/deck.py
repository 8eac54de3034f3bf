"""The operation deck: printing it, and replacing it."""

from flask import Blueprint

blueprint = Blueprint("deck", __name__, url_prefix="/teacher/deck")


@blueprint.get("")
def index() -> str:
    return ""
