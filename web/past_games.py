"""Stepping through a past game."""

from flask import Blueprint

blueprint = Blueprint("past_games", __name__, url_prefix="/teacher/games")
