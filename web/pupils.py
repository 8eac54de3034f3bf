"""The names that children pick from."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kiosk.store.roster import RosterError
from web.context import services

blueprint = Blueprint("pupils", __name__, url_prefix="/teacher/pupils")


@blueprint.get("")
def index(typed: str = "") -> str:
    return render_template("teacher/pupils.html", pupils=services().roster.pupils(), typed=typed)


@blueprint.post("")
def add() -> ResponseReturnValue:
    typed = request.form.get("names", "")
    try:
        added, repeated = services().roster.add(typed)
    except RosterError as error:
        flash(str(error), "problem")
        return index(typed), 400
    if added:
        flash(f"Added {len(added)} {'name' if len(added) == 1 else 'names'}.")
    if repeated:
        advice = "For a second child of the same name, add an initial."
        flash(f"Already on the list: {', '.join(repeated[:10])}. {advice}", "problem")
    services().station.catch_up()
    return redirect(url_for("pupils.index"))


@blueprint.post("/<pupil_id>/erase")
def erase(pupil_id: str) -> ResponseReturnValue:
    services().roster.erase(pupil_id)
    services().station.forget_erased_pupils()
    flash("The name is erased.")
    return redirect(url_for("pupils.index"))
