"""Keys in a line of text. The reader cannot tell where they stand while a mark is half typed."""

import re
from dataclasses import dataclass

from truedeck.compute.results import Entry, Results
from truedeck.documents.file import BOM
from truedeck.editor.buffers import Cursor
from truedeck.problems.problem import Place

_BEFORE_KEY = re.compile(
    r"""(?:\[(?P<typed>[^\[\]]*)\])?\{(?:[^{}]*\s)?(?P<attribute>v|claim)=["']?$
    | (?P<math>\\val)\s*(?:\[[^\[\]{}]*\]\s*)?\{\s*$
    | (?P<figure>artifacts/figures/)$""",
    re.VERBOSE,
)
_KEY_CHARACTERS = re.compile(r"[\w.-]*")
_DIV = re.compile(r"[\s>]*:{3,}")
_FENCE = re.compile(r"[\s>]*(?:`{3,}|~{3,})")
REACH = 300  # characters before a key


@dataclass(frozen=True)
class Slot:
    """Where a key stands, or is about to."""

    place: Place
    key: str
    kinds: tuple[str, ...]  # of what can be quoted here
    typed: str  # the text of the pin

    def candidates(self, results: Results) -> list[Entry]:
        return [entry for entry in results.entries() if entry.kind in self.kinds]


def slot_at(cursor: Cursor) -> Slot | None:
    line, index = cursor.part.line(cursor.line).removeprefix(BOM), cursor.column - 1
    run = next(run for run in _KEY_CHARACTERS.finditer(line) if run.end() >= index)
    if not (before := _BEFORE_KEY.search(line, max(run.start() - REACH, 0), run.start())):
        return None
    kinds: tuple[str, ...] = ("number", "text")
    if before["figure"] or before["math"]:
        kinds = ("figure",) if before["figure"] else ("number",)
    elif before["attribute"] == "claim":
        kinds = ("claim",)
    elif before["typed"] is None and (_DIV.match(line) or _FENCE.match(line)):
        kinds = ("table",) if _DIV.match(line) else ("text",)
    place = Place("", cursor.line, run.start() + 1, cursor.line, run.end() + 1, cell=cursor.cell)
    return Slot(place, run[0].removesuffix(".svg") if before["figure"] else run[0], kinds, before["typed"] or "")
