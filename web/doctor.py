"""The Station page: each part of the station, and what to do about one that is not fine."""

from flask import Blueprint, render_template

blueprint = Blueprint("doctor", __name__, url_prefix="/teacher/station")


@blueprint.get("")
def index() -> str:
    return render_template("teacher/station.html")
