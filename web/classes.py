"""Classes and groups."""

from flask import Blueprint

blueprint = Blueprint("classes", __name__, url_prefix="/teacher/classes")


@blueprint.get("")
def index() -> str:
    return ""
