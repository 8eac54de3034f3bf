"""Signing in and out, and setting the password with the one-time code."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from kiosk.teacher_password import SHORTEST_PASSWORD, PasswordError
from web.access import is_station
from web.context import services, sessions

blueprint = Blueprint("sign_in", __name__, url_prefix="/teacher")


@blueprint.get("/sign-in")
def form(problem: str | None = None) -> str:
    return render_template(
        "teacher/sign-in.html",
        first_time=not services().password.stamp,
        shortest=SHORTEST_PASSWORD,
        problem=problem,
    )


@blueprint.post("/sign-in")
def submit() -> ResponseReturnValue:
    if not sessions().may_guess(request.remote_addr or ""):
        return form("Too many tries. Wait a minute, then try again."), 429
    if problem := _check(request.form.get("code", ""), request.form.get("password", "")):
        return form(problem), 400
    session["teacher"] = sessions().begin(at_station=is_station())
    return redirect(url_for("teacher.now"))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    sessions().end(session.pop("teacher", ""))
    return redirect(url_for("sign_in.form"))


def _check(code: str, given: str) -> str | None:
    password = services().password
    if password.stamp:
        return None if password.matches(given) else "That is not the password."
    if not password.code_matches(code):
        return "That is not the set-up code."
    if given != request.form.get("again"):
        return "The two passwords are not the same."
    try:
        password.set(given)
    except PasswordError as error:
        return str(error)
    return None
