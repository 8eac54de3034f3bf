"""Has invented pupils play at a real lone station, which is stepped by hand."""

from contextlib import closing
from datetime import date
from itertools import cycle, islice

from engine import GAMES
from engine.deck.cards import Deck, Points
from engine.deck.standard import STANDARD_DECK
from hardware.panel import Button
from hardware.simulated import SimulatedTray
from kiosk.camera.setup import CameraSetup
from kiosk.importers.class_list.reader import read_class_list
from kiosk.model.practice import Practice
from kiosk.model.presets import BUILT_IN, Activity
from kiosk.model.timetable import Holiday, Slot
from kiosk.panel import learnt_wiring
from kiosk.play.teacher_actions import swap_player
from kiosk.settings.schema import load_settings
from kiosk.store.accommodations import Support
from kiosk.store.files import DATABASE
from kiosk.store.games import Status
from kiosk.store.move_log import unpack
from kiosk.store.packer import Packer
from kiosk.store.preferences import Preferences
from kiosk.store.set_skills import Scope
from tests.promises.facts import facts_of, set_up_of
from tests.promises.players import Players, choose_from_list
from tests.support.bench import Bench, loop_running
from tools.release_data.files import keep_files, write_record

PASSWORD = "three dice and a tray"
CLASS_LISTS = {
    "Oak": "Student ID,First name,Last name\n"
    "101,Ada,Example\n102,Ada,Sample\n103,José,Muestra\n"
    "104,Siân,O’Pretend\n105,Tom,Made-Up\n106,Zoë,Invented\n",
    "Elm": "Student ID,First name,Last name\n201,Mei,Example\n202,Omar,Sample\n203,Pia,Invented\n",
}
SETTINGS = """\
[camera]
source = "none"
picture_width = 1280
focus_mm = 165
mains_hz = 60
lock_exposure = false

[panel]
enabled = true
buzzer = false

[panel.buttons]
ok = 21
back = 20
seat6 = false

[panel.lights]
seat1 = 18

[display]
dim_minutes = 30

[web]
names = ["maths.school.example"]
proxy_port = 8081
"""
TRAY_CORNERS = [(0.01, 0.01), (0.99, 0.01), (0.99, 0.99), (0.01, 0.99)]


def set_up(bench, settings):
    """Do what a teacher does once: the password, the camera, and two mixed-up buttons."""
    preferences = Preferences(bench.database)
    bench.services.password.set(PASSWORD)
    bench.services.readings.set_keeps_pictures(True)
    camera_setup = CameraSetup(preferences, lambda _: SimulatedTray(seed=1).open())
    with closing(camera_setup.open()) as camera:
        camera.read()
        camera_setup.set_corners(TRAY_CORNERS)
    camera_setup.set_locking(True)
    wiring, usual = settings.wiring, settings.wiring.buttons
    swapped = {**usual, Button.LEFT: usual[Button.RIGHT], Button.RIGHT: usual[Button.LEFT]}
    learnt_wiring.remember(preferences, wiring, wiring.with_buttons(swapped))
    preferences.set(first_start_done="yes")


def enrol(bench):
    """Enrol the invented classes, and return the id of the one that plays."""
    services = bench.services
    for name, class_list in CLASS_LISTS.items():
        services.roster.enrol(read_class_list(class_list.encode()).entries, name, {})
    classes = {each.name: each.id for each in services.classes.all()}
    for class_id in classes.values():
        services.classes.group_the_rest(class_id, 3)
    services.roster.set_archived([services.roster.pupils(classes["Elm"])[-1].id], True)
    services.supports.set(
        services.roster.pupils(classes["Oak"])[1].id,
        Support(spare_tries=2, early_hints=True, counters=True, longer_claims=True, language="es"),
    )
    services.plans.set_station(list(GAMES), classes["Oak"])
    bench.restart()
    return classes["Oak"]


def start(bench, game_id, pupils, robots=0, **options):
    bench.touch(f"game-{game_id}")
    for place, pupil in enumerate(pupils):
        bench.touch(f"place-{place}")
        choose_from_list(bench, f"pupil-{pupil.id}")
    bench.touch(*["add-robot"] * robots)
    bench.set_options(**options)
    bench.touch("full-game")
    bench.touch("ready" if "ready" in bench.screen["choices"] else "first-0")


def leave(bench, status):
    bench.intervene(lambda session: session.leave(status))


def play_until(bench, version):
    players = Players(bench)
    while bench.game["version"] < version:
        players.step()
    assert bench.game["winners"] is None, f"{bench.game['title']} ended too soon."


def play_each_kind(bench, pupils):
    """Play every game in each of its ways: once to its end, and once to just past half way."""
    in_turn = cycle(pupils)
    for game in GAMES.values():
        options = {option.name: option for option in game.options}
        ways = options.get("cards") or options.get("using") or options["dice_source"]
        seats = min(2, game.seats[-1])
        for way in ways.values:
            robots = int(way == "screen" and seats > 1)
            people = list(islice(in_turn, seats - robots))
            rules = {ways.name: way} | ({"rounds": 2} if "rounds" in options else {})
            bench.rng.seed(0)
            start(bench, game.id, people, robots, **rules)
            Players(bench).play_to_end()
            moves = bench.game["version"]
            leave(bench, Status.FINISHED)
            bench.rng.seed(0)  # With the same luck, it lasts about as long.
            start(bench, game.id, people, robots, **rules)
            play_until(bench, moves * 3 // 5)
            leave(bench, Status.PUT_ASIDE)


def play_with_mishaps(bench, pupils):
    """Play through a misread, a mistake, a hint, an undo, a change of player and an early end."""
    start(bench, "secrets-out", pupils[:2], cards="screen")
    bench.roll(3, 4, 5)
    bench.touch("fix-1", "face-6")
    bench.agree()
    bench.enter("3*5=14", "14-6=8")
    bench.touch("go-on", "hint")
    bench.intervene(lambda session: swap_player(session, 1, pupils[2].id))
    bench.hand_in("key-1", "key-5", "done", "op-", "key-9", "done")
    bench.intervene("undo")
    bench.intervene("end")


def pack_one_of_each_kind(bench):
    bench.services.reports.catch_up()
    Packer(bench.database).pack_all()
    with bench.database.writing() as connection:
        packed = {record.game: record.id for record in bench.games.games(Status.FINISHED, limit=-1)}
        for record in bench.games.games(limit=-1):
            if record.id not in packed.values():
                unpack(connection, record.id)


def plan_ahead(bench, class_id, pupils):
    """Share the station, set skills, ask for practice, and keep a timetable that is on holiday."""
    services, plans = bench.services, bench.services.plans
    services.teachers.add("Second teacher", PASSWORD, class_ids=[class_id])
    services.rewards.set_characters({pupils[0].id: "owl"})
    plans.skills.set(Scope.CLASS, class_id, "tables:6,7")
    plans.skills.set(Scope.PUPIL, pupils[1].id, "follow")
    plans.rotation.practise([pupils[0].id], Practice.of(facts="7x8"), list(GAMES))
    plans.rotation.remove()
    own = plans.presets.save("Our quest", "quest", {"skill": "tables", "rounds": "5"}, is_game=True)
    plans.timetable.add_holiday(Holiday(date(1970, 1, 1), date(2999, 12, 31)))
    plans.timetable.save(Slot("", 0, 540, 600, class_id, None, Activity("quest", own, 15)), [0, 3])


def change_deck(bench):
    """Change the deck. The games so far keep the standard one."""
    first, second, *rest = STANDARD_DECK.cards
    swapped = (second[:2] + first[2:], first[:2] + second[2:])
    bench.services.decks.replace(Deck((*swapped, *rest), Points(divide=40)))


def pull_plug_in_a_rotation(bench, class_id):
    """Leave a rotation with its first group in a game, and one child still to come."""
    services = bench.services
    plans, groups = services.plans, services.classes.groups(class_id)
    preset = plans.presets.save("Friday sums", "elimination", {"ops": "+-", "rounds": "2"})
    plans.presets.make_usual(BUILT_IN["times-tables"])
    plans.rotation.queue(groups, "elimination", preset, 15)
    bench.settle()
    bench.touch("here-0", "here-1")
    bench.wait(45)
    bench.touch("ready")
    play_until(bench, version=3)
    plans.rotation.put_first([groups[1].pupils[0].id], BUILT_IN["add-subtract"], list(GAMES))
    plans.set_station([each for each in GAMES if each != "unite"], class_id)
    services.supports.set_station("es", rules_locked=True)


def make(folder, data):
    folder.mkdir()
    (folder / "settings.toml").write_text(SETTINGS, encoding="utf-8")
    settings = load_settings(folder / "settings.toml")
    bench = Bench(data)
    set_up(bench, settings)
    class_id = enrol(bench)
    pupils = bench.services.roster.pupils(class_id)
    play_with_mishaps(bench, pupils)
    play_each_kind(bench, pupils)
    pack_one_of_each_kind(bench)
    plan_ahead(bench, class_id, pupils)
    change_deck(bench)
    pull_plug_in_a_rotation(bench, class_id)
    with loop_running(bench.station), bench.services.records.download() as backup:
        (folder / "backup.sqlite3.gz").write_bytes(backup.read())
    keep_files(bench, folder, DATABASE)
    bench.restart()
    record = {
        "password": PASSWORD,
        "on_display": bench.game["id"],
        "set_up": set_up_of(bench, settings),
        "facts": facts_of(bench),
    }
    write_record(folder, record)
    bench.database.close()
