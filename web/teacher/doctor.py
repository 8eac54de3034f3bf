"""The Station page: each part of the station, and what to do about one that is not fine."""

import threading
from io import BytesIO

from flask import (
    Blueprint,
    Flask,
    Response,
    current_app,
    redirect,
    render_template,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from kiosk.doctor import Doctor

blueprint = Blueprint("doctor", __name__, url_prefix="/teacher/station")

_creating = threading.Lock()


def doctor(app: Flask = current_app) -> Doctor:
    """Give the application's one doctor, which is made when it is first wanted."""
    with _creating:
        if "doctor" not in app.extensions:
            services = app.extensions["services"]
            app.extensions["doctor"] = Doctor(services, now=services.database.now)
    found: Doctor = app.extensions["doctor"]
    return found


@blueprint.get("")
def index() -> str:
    findings = doctor().examine()
    return render_template(
        "teacher/station.html",
        findings=sorted(findings, key=lambda finding: not finding.is_problem),
        problems=sum(finding.is_problem for finding in findings),
        is_checking=doctor().is_checking_database,
        is_damaged=doctor().has_found_damage,
    )


@blueprint.post("/check-database")
def check_database() -> ResponseReturnValue:
    doctor().check_database()
    return redirect(url_for("doctor.index", _anchor="checks"))


@blueprint.post("/recover")
def recover() -> ResponseReturnValue:
    """Start the recovery. There is no page to go on to while the station closes and opens again."""
    if doctor().recover():
        return render_template("teacher/recovering.html")
    return redirect(url_for("doctor.index"))


@blueprint.post("/bundle")
def bundle() -> Response:
    return send_file(BytesIO(doctor().bundle()), "application/zip", True, "mathtray-support.zip")
