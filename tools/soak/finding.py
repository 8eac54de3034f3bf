"""What a part of the soak reports."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """`met` is None for a figure that has no target."""

    what: str
    measured: str
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "ok", False: "MISS", None: ""}[self.met]
        return f"  {verdict:<5}{self.what}: {self.measured}"


def none_of(what: str, failures: Sequence[str]) -> Finding:
    details = "".join(f"\n         {failure}" for failure in failures[:10])
    return Finding(what, f"{len(failures)}{details}", not failures)
