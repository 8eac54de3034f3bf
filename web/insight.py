"""Reports on pupils and classes."""

from flask import Blueprint

blueprint = Blueprint("insight", __name__, url_prefix="/teacher/reports")


@blueprint.get("")
def index() -> str:
    return ""
