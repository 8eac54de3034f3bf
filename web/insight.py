"""Reports on pupils and classes."""

from flask import Blueprint

blueprint = Blueprint("insight", __name__, url_prefix="/teacher/reports")


@blueprint.get("")
def index() -> str:
    return ""


@blueprint.get("/pupils/<pupil_id>")
def pupil(pupil_id: str) -> str:
    return ""


def today_html() -> str:
    """Who played today, and whom to take aside: a part of the dashboard's first screen."""
    return ""
