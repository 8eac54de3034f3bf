"""Presets and the rotation."""

from flask import Blueprint

blueprint = Blueprint("plan", __name__, url_prefix="/teacher/plan")


@blueprint.get("")
def index() -> str:
    return ""
