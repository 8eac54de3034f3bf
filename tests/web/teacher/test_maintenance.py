import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.kiosk.maintenance.school import School

RECORDS = "/teacher/records"


@pytest.fixture
def ada(app, bench):
    (pupil,) = bench.services.roster.pupils()
    return pupil.id


def then_shown(teacher, response):
    assert response.location == RECORDS
    return teacher.get(RECORDS).text


def upload(teacher, data):
    fields = {"backup": (BytesIO(data), "backup.gz")}
    return then_shown(teacher, teacher.post(f"{RECORDS}/restore", data=fields))


def test_a_download_restores_and_the_teacher_stays_signed_in(teacher, bench):
    with teacher.post(f"{RECORDS}/download") as response:
        backup = response.data
        assert ".sqlite3.gz" in response.headers["Content-Disposition"]
    bench.services.roster.add("Bo")
    page = upload(teacher, backup)
    assert "is restored" in page
    assert "Safety backup" in page
    assert len(bench.services.roster.pupils()) == 1
    assert "is restored" in then_shown(teacher, teacher.post(f"{RECORDS}/backups/1/restore"))
    assert len(bench.services.roster.pupils()) == 2
    teacher.post(f"{RECORDS}/backups/1/delete")
    assert "no longer kept" in teacher.post(f"{RECORDS}/backups/1/restore").text


def test_the_wrong_file_or_none_is_explained(teacher):
    assert "not a MathTray backup" in upload(teacher, b"homework " * 20_000)
    assert "Choose a backup file" in then_shown(teacher, teacher.post(f"{RECORDS}/restore"))


def test_a_name_stays_text_in_pages_and_in_the_export_s_file_name(teacher, ada):
    for path in (RECORDS, f"{RECORDS}/pupils/{ada}"):
        assert "&lt;i&gt;Ada" in teacher.get(path).text
    with teacher.get(f"{RECORDS}/pupils/{ada}/export.zip") as response:
        assert response.headers["Content-Disposition"].endswith("=mathtray-i-Ada-i.zip")
        with ZipFile(BytesIO(response.data)) as archive:
            assert b'"dice": [3, 5, 6]' in archive.read("games.jsonl")
            assert archive.read("steps.csv")


def test_erasing_needs_the_tick_and_reaches_the_display(teacher, bench, ada):
    erase = f"{RECORDS}/pupils/{ada}/erase"
    assert "Tick the box" in teacher.post(erase).text
    assert not re.search(
        r"\bAda\b", then_shown(teacher, teacher.post(erase, data={"agreed": "on"}))
    )
    assert bench.game["players"][0]["name"] == "Circle"
    assert teacher.get(f"{RECORDS}/pupils/{ada}").status_code == 404


def test_a_period_that_would_delete_something_asks_first(teacher, bench):
    records, game = bench.services.records, bench.game
    School(bench).end(game["id"])
    later = records.now() + timedelta(days=200)
    records.now = lambda: later

    def choose(months, **more):
        return teacher.post(f"{RECORDS}/retention", data={"months": months, **more})

    assert choose("5").status_code == 400
    assert "kept for a year" in then_shown(teacher, choose("12"))
    assert "1 game and 0 pictures" in choose("6").text
    assert records.retention_months == 12
    choose("6", agreed="yes")
    assert (records.retention_months, bench.games.game(game["id"])) == (6, None)
    later += timedelta(days=900)
    assert "clock is wrong" in teacher.get(RECORDS).text
