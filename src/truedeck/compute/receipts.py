"""What is kept of a script's last run: what it recorded and wrote, and the inputs on which that rests."""

from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import quote

from truedeck.compute.batch import Outcome
from truedeck.compute.inputs import Answers, moved_with_neighbours, still_hold
from truedeck.compute.questions import World
from truedeck.compute.scripts import FOLDER
from truedeck.compute.surroundings import TRUEDECK, module_folders
from truedeck.project.course import Course
from truedeck.system.files import digest, file_digest, fingerprint, write_atomically, write_sealed
from truedeck.system.machine import installed_packages


class Receipt(TypedDict):
    context: str
    root: str
    inputs: Answers | None  # None if they are not all known, so that the script must run again
    written: dict[str, str]
    entries: list[dict[str, Any]]


def context_of(course: Course) -> str:
    """What all scripts depend on, without asking for it."""
    recorder = [file_digest(TRUEDECK / name) for name in ("record.py", "compute/watcher.py", "compute/questions.py")]
    return fingerprint(installed_packages(), module_folders(course.root), recorder)


def receipt_path(course: Course, script: Path) -> Path:
    name = course.name(script).removeprefix(f"{FOLDER}/").removesuffix(".py")
    return course.artifacts / "records" / f"{quote(name, safe='')}.json"


def is_current(receipt: Receipt | None, context: str, world: World) -> bool:
    if not receipt or receipt["context"] != context or receipt["inputs"] is None:
        return False
    return (
        still_hold(receipt["inputs"], world)
        and still_hold({"content": receipt["written"]}, world)
        and not moved_with_neighbours(receipt["inputs"], receipt["root"], world.root)
    )


def store(course: Course, script: Path, outcome: Outcome, context: str, inputs: Answers | None) -> Receipt:
    for name, content in outcome.files.items():
        write_atomically(course.root / name, content)
    written = {name: digest(content) for name, content in outcome.files.items()}
    receipt = Receipt(context=context, root=str(course.root), inputs=inputs, written=written, entries=outcome.entries)
    write_sealed(receipt_path(course, script), receipt)
    return receipt
