"""The current application's collaborators."""

from flask import current_app

from kiosk.services import Services
from web.sessions import Sessions

SECONDS_TO_ANSWER = 10.0


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found


def sessions() -> Sessions:
    found: Sessions = current_app.extensions["sessions"]
    return found
