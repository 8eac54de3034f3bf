"""What a station holds, as plain JSON: written down at a release, and compared ever after.

It leaves out what may fairly change: wording, layout, and anything that depends on today's date.
"""

import csv
import hashlib
import json
from dataclasses import asdict

from engine import GAMES, snapshot
from kiosk.panel import learnt_wiring
from kiosk.store.preferences import Preferences

_STEP_COLUMNS = ("Dice", "Try", "Hints", "Answer", "Statement", "Makes", "Step right", "Counts")


def facts_of(bench):
    services = bench.services
    pupils = [*services.roster.pupils(), *services.roster.pupils(archived=True)]
    games = reversed(bench.games.games(limit=-1))
    facts = {
        "pupils": {pupil.id: _pupil(services, pupil) for pupil in pupils},
        "classes": {each.id: _class(services, each) for each in services.classes.all()},
        "plan": _plan(services),
        "deck": _deck(services.decks.current()),
        "readings": _readings(services.readings),
        "teachers": _teachers(services.teachers),
        "games": {record.id: _game(bench, record) for record in games},
    }
    return json.loads(json.dumps(facts))


def set_up_of(bench, settings):
    """What belongs to this one station, and so is in no backup."""
    camera_setup = bench.services.camera_setup
    facts = {
        "settings": asdict(settings),
        "learnt_wiring": asdict(learnt_wiring.recall(Preferences(bench.database), settings.wiring)),
        "tray_is_marked": camera_setup.has_outline,
        "camera_is_locked": camera_setup.is_locking,
        "keeps_misreads": bench.services.readings.keeps_pictures,
    }
    # These are no keys of the file.
    del facts["settings"]["camera"]["lock_webcam"]
    del facts["settings"]["wiring"]["is_guess"], facts["learnt_wiring"]["is_guess"]
    return json.loads(json.dumps(facts))


def steps_in(spreadsheet):
    rows = csv.DictReader(spreadsheet.removeprefix("\ufeff").splitlines())
    return [" | ".join(row[column] for column in _STEP_COLUMNS) for row in rows]


def _pupil(services, pupil):
    report = services.reports.of_pupil(pupil.id)
    support = services.supports.by_pupil().get(pupil.id)
    return {
        "name": pupil.name,
        "short_name": pupil.short_name,
        "school_id": services.records.pupil(pupil.id).school_id,
        "class": pupil.class_id,
        "archived": pupil.archived,
        "support": support and asdict(support),
        "character": services.rewards.characters([pupil.id])[pupil.id],
        "skill": services.plans.skills.for_pupils([pupil.id]).get(pupil.id),
        "right_steps": report.figures.right._asdict(),
        "steps": steps_in("".join(services.reports.pupil_csv(pupil.id))),
    }


def _class(services, school_class):
    groups = services.classes.groups(school_class.id)
    return {
        "name": school_class.name,
        "groups": [{"name": group.name, "pupils": _names(group.pupils)} for group in groups],
        "right_steps": services.reports.of_class(school_class.id).figures.right._asdict(),
    }


def _teachers(teachers):
    names = {teacher.id: teacher.name for teacher in teachers.all()}
    return {
        class_id: sorted(map(names.get, ids)) for class_id, ids in teachers.of_classes().items()
    }


def _plan(services):
    plans = services.plans
    own = [preset for preset in plans.presets.all() if not preset.built_in]
    return {
        "presets": [{"name": p.name, "game": p.game_id, "options": p.options} for p in own],
        "usual_preset": plans.presets.usual().name,
        "class_at_station": plans.class_at_station(),
        "barred": {game_id: True for game_id in GAMES if game_id not in plans.allowed_games()},
        "turns_waiting": [_turn(turn) for turn in plans.rotation.turns()],
        "turns_played": [_turn(turn) for turn in plans.rotation.turns(finished=True)],
        "lessons": [
            [slot.day, slot.times, slot.class_id, slot.activity.preset_id]
            for slot in plans.timetable.slots()
        ],
        "holidays": [[str(each.first), str(each.last)] for each in plans.timetable.holidays()],
        "language": services.supports.language,
        "rules_locked": services.supports.rules_are_locked,
    }


def _turn(turn):
    return {"pupils": _names(turn.pupils), "game": turn.game_id, "options": turn.options}


def _deck(deck):
    return {"cards": " ".join(deck.cards), "points": asdict(deck.points)}


def _readings(readings):
    return {
        "dice": asdict(readings.tally("dice")),
        "misreads": [
            {
                "read": each.read,
                "truth": each.truth,
                "picture": hashlib.sha256(readings.picture(each.number)).hexdigest(),
            }
            for each in readings.misreads()
        ],
    }


def _game(bench, record):
    game, moves = GAMES[record.game], bench.games.moves(record.id)
    version = max(move.version for move in moves if not move.undone)
    state = snapshot.load(game.state_type, bench.games.snapshot(record.id, version))
    _, log = bench.services.history.game(record.id)
    return {
        "game": record.game,
        "status": record.status,
        "options": record.options,
        "players": [player.name for player in record.players],
        "winners": record.winners,
        "version": version,
        "moves": len(moves),
        "undone": sum(move.undone for move in moves),
        "flagged": [f"{line.flag} at {line.version}" for line in log if line.flag],
        "waits_for": game.view(state).prompt.seat,
        "hands": [" ".join(game.view(state, seat).hand) for seat in range(len(record.players))],
    }


def _names(pupils):
    return [pupil.name for pupil in pupils]
