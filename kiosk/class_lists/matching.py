"""Decides which entries of a list are children whom the station already has."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from kiosk.class_lists.entries import AmbiguityError, Answers, Entry, Topic, comparable_id
from kiosk.class_lists.names import spelling

_SAME_OR_DIFFERENT = {"same": "the same children", "different": "different children"}


@dataclass(frozen=True)
class Known:
    """A stored pupil. `listed_as` is the `fingerprint` of their name in the last list imported."""

    id: str
    name: str
    school_id: str
    class_id: str | None
    archived: bool
    listed_as: str

    @property
    def fingerprints(self) -> set[str]:
        return {fingerprint(self.name), self.listed_as} - {""}


def fingerprint(name: object) -> str:
    """Recognises a name after the teacher has changed it, without keeping its spelling."""
    return hashlib.sha256(spelling(str(name)).encode()).hexdigest()[:16]


def match(
    entries: Sequence[Entry], known: Sequence[Known], class_id: str | None, answers: Answers
) -> list[Known | None]:
    """For each entry, the pupil that it is, if any. Raises `AmbiguityError`.

    A pupil is matched once at most, so two rows with one name are two children.
    """
    matcher = _Matcher(entries, known, class_id, answers)
    matcher.by_id_and_name()
    matcher.by_id()
    matcher.by_name()
    return [matcher.found.get(row) for row in range(len(entries))]


class _Matcher:
    """Each step pairs off some of the rows and pupils that are left, surest first."""

    def __init__(
        self,
        entries: Sequence[Entry],
        known: Sequence[Known],
        class_id: str | None,
        answers: Answers,
    ) -> None:
        self.found: dict[int, Known] = {}
        self._entries = entries
        self._names = [fingerprint(entry.name) for entry in entries]
        self._ids = [comparable_id(entry.school_id) for entry in entries]
        self._known = known
        self._class_id = class_id
        self._answers = answers

    def by_id_and_name(self) -> None:
        self.found |= self._pair(
            lambda row: self._ids[row] and (self._ids[row], self._names[row]),
            lambda pupil: [(comparable_id(pupil.school_id), name) for name in pupil.fingerprints],
        )

    def by_id(self) -> None:
        """These are renamed children, unless the ids look like another list's numbering."""
        pairs = self._pair(self._ids.__getitem__, lambda pupil: [comparable_id(pupil.school_id)])
        strangers = sum(
            _words(self._entries[row].name).isdisjoint(_words(pupil.name))
            for row, pupil in pairs.items()
        )
        renumbered = pairs.keys() & self._namesakes(lambda pupil: bool(pupil.school_id)).keys()
        doubtful = bool(renumbered) or strangers > len(self.found)
        question = "Some ids in the list belong to pupils with other names"
        if self._are_same("same-id", question, pairs, None if doubtful else True):
            self.found |= pairs

    def by_name(self) -> None:
        def is_here(pupil: Known) -> bool:
            at_home = self._class_id is None or pupil.class_id in (self._class_id, None)
            return at_home and not pupil.archived

        self.found |= self._namesakes(lambda pupil: is_here(pupil) and not pupil.school_id, True)
        self.found |= self._namesakes(is_here, False)
        doubtful = self._namesakes(lambda pupil: not pupil.school_id, True)
        doubtful |= self._namesakes(lambda _: True, False, besides=doubtful)
        # One namesake with another id is another child. A class of them is another system's export.
        other_ids = self._namesakes(lambda _: True, True, besides=doubtful)
        if "same-name" in self._answers or len(other_ids) > max(1, len(self._entries) / 2):
            doubtful |= other_ids
        question = "Some names are here already, but in another class, archived or with another id"
        if self._are_same("same-name", question, doubtful, None):
            self.found |= doubtful

    def _namesakes(
        self,
        wanted: Callable[[Known], bool],
        with_id: bool | None = None,
        besides: dict[int, Known] | None = None,
    ) -> dict[int, Known]:
        """Pairs by name, for the rows that have an id, those that have none, or all."""
        return self._pair(
            lambda row: with_id in (None, bool(self._ids[row])) and self._names[row],
            lambda pupil: pupil.fingerprints if wanted(pupil) else (),
            besides,
        )

    def _pair(
        self,
        row_key: Callable[[int], Hashable],
        pupil_keys: Callable[[Known], Iterable[Hashable]],
        besides: dict[int, Known] | None = None,
    ) -> dict[int, Known]:
        """Pairs the rows and pupils that share a key. A row whose key is false takes no part."""
        settled = self.found | (besides or {})
        keys = {row: row_key(row) for row in range(len(self._entries)) if row not in settled}
        if not any(keys.values()):
            return {}
        taken = {pupil.id for pupil in settled.values()}
        waiting: defaultdict[Hashable, list[Known]] = defaultdict(list)
        for pupil in reversed(self._known):
            for key in () if pupil.id in taken else pupil_keys(pupil):
                waiting[key].append(pupil)
        pairs = {}
        for row, key in keys.items():
            while key and waiting[key] and row not in pairs:
                if (pupil := waiting[key].pop()).id not in taken:
                    taken.add(pupil.id)
                    pairs[row] = pupil
        return pairs

    def _are_same(
        self, topic: Topic, question: str, pairs: dict[int, Known], presumed: bool | None
    ) -> bool:
        if (answer := self._answers.get(topic)) in _SAME_OR_DIFFERENT:
            return answer == "same"
        if pairs and presumed is None:
            names = tuple(str(self._entries[row].name) for row in sorted(pairs))
            raise AmbiguityError(topic, question, _SAME_OR_DIFFERENT, names)
        return bool(presumed)


def _words(name: object) -> set[str]:
    return set(spelling(str(name)).split())
