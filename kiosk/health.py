"""How the station itself is doing, in sentences for the teacher."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from kiosk.broadcast import Bulletin

_LOW_DISK_BYTES = 500 * 1024**2


@dataclass(frozen=True)
class Sign:
    part: str
    sentence: str
    fine: bool = True


def signs_of_health(bulletin: Bulletin, folder: Path, records_trouble: str | None) -> list[Sign]:
    trouble, fault = bulletin.public["camera"]["trouble"], bulletin.fault
    free = shutil.disk_usage(folder).free
    signs = [
        Sign("Camera", f"{trouble} Children can key in instead.", fine=False)
        if trouble
        else Sign("Camera", "working"),
        Sign("Buttons", "connected" if bulletin.display["has_panel"] else "none; touch and keys"),
        Sign("Disk", "Nearly full. Delete old games under Records.", fine=False)
        if free < _LOW_DISK_BYTES
        else Sign("Disk", f"{free / 1024**3:.0f} GB free"),
    ]
    problems = {"Station": fault, "Records": records_trouble}
    return signs + [Sign(part, problem, False) for part, problem in problems.items() if problem]
