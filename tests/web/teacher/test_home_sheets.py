import re
from html import unescape

import pytest

from engine.facts.questions import COMPARISONS, read
from engine.facts.skills import CHOOSABLE
from kiosk.demo.store import InventedData
from kiosk.store import Support
from kiosk.store.set_skills import Scope
from tests.kiosk.reports.classroom import BO, Classroom

SHEETS = "/teacher/reports/sheets"


def sheets(teacher, address=SHEETS):
    return re.findall(r"<article.*?</article>", teacher.get(address).text, re.DOTALL)


def test_each_child_has_a_sheet_in_their_own_language_unless_one_is_asked_for(teacher, bench):
    (bo,) = bench.services.roster.add("Bo")
    bench.services.supports.set(bo, Support(language="es"))
    by_name = {re.search("<bdi>(.*?)</bdi>", each)[1]: each for each in sheets(teacher)}
    assert set(by_name) == {"&lt;i&gt;Ada&lt;/i&gt;", "Bo"}
    assert "too few answers" in by_name["&lt;i&gt;Ada&lt;/i&gt;"]
    assert "muy pocas respuestas" in by_name["Bo"]
    assert sheets(teacher, f"{SHEETS}/{bo}") == [by_name["Bo"]]
    assert all('lang="es"' in each for each in sheets(teacher, f"{SHEETS}?lang=es"))


def test_a_sheet_has_that_childs_answers_alone_and_follows_an_undo(teacher, bench):
    def statements():
        address = f"{SHEETS}?class_id=3a"
        above_the_game = [each.partition("home-game")[0] for each in sheets(teacher, address)]
        return [re.findall('"statement">(.*?)<', each) for each in above_the_game]

    with InventedData(bench.folder) as database:
        room = Classroom(database)
        room.say("9-2=7", seat=BO)
        room.say("3*5=15", "7*8=54", "7*8=54", "7*8=54")
        assert statements() == [["3 × 5 = 15", "7 × 8 = 56"], ["9 − 2 = 7"]]
        room.undo()
        assert statements() == [["3 × 5 = 15"], ["9 − 2 = 7"]]


def test_initials_only_hides_the_names_and_says_so(teacher):
    teacher.post("/teacher/initials")
    page = teacher.get(SHEETS).text
    assert "will print with initials" in page
    assert not re.search(r"\bAda\b", page)


def test_namesakes_are_told_apart_and_archived_pupils_are_left_out(teacher, bench):
    roster = bench.services.roster
    roster.set_archived(roster.add("Sam Fox\nSam Fox\nCy")[2:], True)
    headings = [re.search("<h2>.*</h2>", each)[0] for each in sheets(teacher)]
    assert len(set(headings)) == len(headings) == 3


def test_every_skill_has_a_game_of_its_own_with_a_true_example(teacher, bench):
    pupils = bench.services.roster.add("\n".join(f"Child {skill}" for skill in CHOOSABLE))
    for pupil, skill in zip(pupils, CHOOSABLE, strict=True):
        bench.services.plans.skills.set(Scope.PUPIL, pupil, skill)
    page = "".join(sheets(teacher))
    assert len(set(re.findall("Play at home: (.*)</h3>", page))) == len(CHOOSABLE) + 1
    for statement in re.findall('"statement">(.*?)<', page):
        words = unescape(statement).split()
        gap = 1 if len(words) == 3 and words[1] in COMPARISONS else -1
        answer, words[gap] = words[gap], "?"
        assert read(" ".join(words)).answer == answer


@pytest.mark.parametrize("address", ["/nobody", "?class_id=nowhere"])
def test_a_pupil_or_class_that_is_gone_is_named_as_such(teacher, address):
    response = teacher.get(SHEETS + address)
    assert (response.status_code, "There is no such" in response.text) == (404, True)
