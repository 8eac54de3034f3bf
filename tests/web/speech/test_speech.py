import json
import re

import pytest

from web import create_app
from web.speech import clips_for, unmatched_in, with_speech
from web.speech.languages import LANGUAGES
from web.speech.script import fragments_of, script_for
from web.speech.voice import FOLDER, INDEX, PAUSE, Voice

RECORD = "Run tools/make_voice.py: see docs/programmers/voice.md."


def index(language):
    return json.loads((FOLDER / language / INDEX).read_text(encoding="utf-8"))


def heard(body, language="en"):
    """The clips' words, with a bar between clips and a full stop for a pause."""
    keys = {f"{language}/{name}": key for key, name in index(language).items()} | {PAUSE: "."}
    return "|".join(keys[clip] for clip in clips_for(f'<main id="screen">{body}</main>', language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_fragment_of_every_message_is_recorded_and_nothing_else(language):
    clips = index(language)
    assert set(clips) == set(script_for(language)), RECORD
    assert {path.stem for path in (FOLDER / language).glob("*.opus")} == set(clips.values())


def test_the_voices_are_under_ten_megabytes():
    assert sum(path.stat().st_size for path in FOLDER.rglob("*")) < 10_000_000


@pytest.mark.parametrize(
    ("token", "english", "spanish"),
    [
        ("0", "zero", "cero"),
        ("21", "twenty-one", "veintiuno"),
        ("100", "one hundred", "cien"),
        ("101", "one hundred and one", "ciento uno"),
        ("−547", "minus five hundred and forty-seven", "menos quinientos cuarenta y siete"),
        ("1005", "one thousand and five", "mil cinco"),
        ("31900", "thirty-one thousand nine hundred", "treinta y un mil novecientos"),
        ("100000", "one hundred thousand", "cien mil"),
        ("1021000", "one million twenty-one thousand", "un millón veintiún mil"),
        ("9000099", "nine million and ninety-nine", "nueve millones noventa y nueve"),
        ("1/2", "one half", "un medio"),
        ("−3/4", "minus three quarters", "menos tres cuartos"),
        ("1/36", "one over thirty-six", "uno sobre treinta y seis"),
        ("1000000002", f"one {'zero ' * 8}two", f"uno {'cero ' * 8}dos"),
    ],
)
def test_numbers_are_joined_as_each_language_joins_them(token, english, spanish):
    assert [" ".join(LANGUAGES[code].say(token)) for code in ("en", "es")] == [english, spanish]


def test_a_spanish_one_agrees_with_what_it_counts():
    say = LANGUAGES["es"].say
    assert [say("1", "dado"), say("21", "cartas"), say("11", "puntos"), say("1", "y")] == [
        ["un"],
        ["veintiuna"],
        ["once"],
        ["uno"],
    ]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_vocabulary_has_every_phrase_of_every_number(language):
    tokens = [*map(str, [*range(1200), *range(0, 10_000_000, 4999)])]
    tokens += [f"−{top}/{bottom}" for top in range(1, 42) for bottom in range(1, 14)]
    said = {p for token in tokens for noun in ("", "cartas") for p in language.say(token, noun)}
    assert said <= set(language.vocabulary())


def test_a_message_is_cut_at_its_placeholders_and_sentences():
    message = "%(who)s, roll <strong>just</strong> %(n)d dice!<br>Press “Stuck.” Now &amp; then"
    assert fragments_of(message) == ["roll just", "dice!", "Press “Stuck.", "Now & then"]


def test_the_longest_match_gives_way_if_it_would_strand_a_word():
    keys = ["you", "you have", "you have no", "no cards left", "have", "cards"]
    voice = Voice(LANGUAGES["en"], {key: key for key in keys})
    assert voice.say("You have no cards!").clips == ("you have no", "cards")
    assert voice.say("You have no cards left").clips == ("you have", "no cards left")


def test_a_sentence_with_an_unknown_word_is_left_out_and_reported():
    html = "<h1>3 + 4 zzyzx 8. 3 + 4 = 7</h1>"
    assert (heard(html), unmatched_in(html, "en")) == ("three|plus|four|equals|seven", ["zzyzx"])


def test_the_instruction_comes_first_and_a_notice_replaces_everything():
    body = """<p class="goal">2</p><h1>1</h1><p class="aside">99</p><p class="reason">3</p>
      <ol class="how-to"><li><div class="picture">99</div><p>4</p></li></ol>
      <div class="hint" data-unspoken>99</div><p class="advice" hidden>99</p>
      <p data-spoken>5<span aria-hidden="true">99</span></p><i data-spoken="6">99</i>"""
    assert heard(body) == "one|.|two|.|three|.|four|.|five|.|six"
    assert heard(body + '<p class="notice">7</p>') == "seven"


def test_a_child_is_called_by_shape_and_drawn_things_by_their_labels(bench):
    template = """{% import "pieces.html" as draw %}{% import "deck_pieces.html" as deck %}
      <h1>{{ draw.who(player) }}, {{ draw.die(4) }} {{ deck.row("12-5", -7) }}</h1>"""
    app = create_app(bench.services)
    with app.test_request_context("/"):
        player = {"name": "<h1>Seven", "shape": "star", "robot": None}
        html = app.jinja_env.from_string(template).render(player=player)
    assert heard(html) == "star|.|four|twelve|take away|five|equals|minus|seven"
    assert heard(html, "es").startswith("estrella|.|cuatro|doce|menos|cinco")


def test_the_screen_carries_its_clips_and_is_otherwise_unchanged():
    html = '<main id="screen" class="screen"><h1>1 + 2</h1><p class="goal">3</p></main>'
    spoken = with_speech(html, "en")
    (speech,) = re.findall(r' data-speech="([^"]*)"', spoken)
    assert speech.replace(",", f" {PAUSE} ").split() == clips_for(html, "en") != []
    assert spoken.replace(f' data-speech="{speech}"', "") == html
    assert clips_for(html, "cy") == []
