"""Words for children, marked so that a display can give them in another language.

The engine knows only English. `tools/update_translations.py` collects the text
passed to these functions, which must therefore be written out in the call.
"""

from collections.abc import Mapping


class Sentence(str):
    """An English sentence that remembers the template and the values it was made from."""

    template: str
    values: Mapping[str, object]
    plural: str | None = None


def sentence(template: str, /, **values: object) -> Sentence:
    """For example `sentence("There is no %(card)s.", card=7)`. A value may be a sentence too."""
    made = Sentence(template % values)
    made.template, made.values = template, values
    return made


def counted(singular: str, plural: str, count: int, /, **values: object) -> Sentence:
    """A sentence whose wording depends on `count`, which its templates may use as `%(count)s`."""
    made = sentence(singular if count == 1 else plural, count=count, **values)
    made.template, made.plural = singular, plural
    return made


def translatable(text: str, /) -> str:
    """Mark fixed text, such as a title or a label, which is its own key in the catalogues."""
    return text
