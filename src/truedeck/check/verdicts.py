"""Check many documents, passing over those whose verdict is already known."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from truedeck.compute.results import Results
from truedeck.compute.run import Computed
from truedeck.problems.problem import Place, Problem
from truedeck.project.course import Course
from truedeck.project.pages import is_document
from truedeck.project.settings import settings_for
from truedeck.system.console import count, some
from truedeck.system.files import file_digest, fingerprint, read_sealed, walk, write_sealed


@dataclass(frozen=True)
class Verdict:
    problems: list[Problem[Place]]
    quotes: list[list[str]]  # kind, key and text
    sources: list[str]  # the document and what it includes
    is_read: bool = True  # a script that Quarto renders as a page is not
    is_lenient: bool = False  # under `unbound: ignore`, where only what is false stops a build
    may_be_online: bool = False
    ignored: int = 0  # numerals
    held_back: bool = False  # a draft


@cache
def tool_version() -> str:
    """Changes with any edit of the tool, so that nothing cached outlives the code that made it."""
    package = Path(__file__).parent.parent
    return fingerprint([file_digest(path) for path in walk(package) if path.suffix in (".py", ".js")])


def check_all(course: Course, documents: list[Path], results: Results, force: bool = False) -> dict[Path, Verdict]:
    recorded = [(entry.kind, entry.key, entry.value) for entry in results.entries()]
    context = fingerprint(tool_version(), recorded)
    return {document: _verdict(course, document, results, context, force) for document in documents}


def _verdict(course: Course, document: Path, results: Results, context: str, force: bool) -> Verdict:
    def digests(names: Any) -> dict[str, str | None]:
        return {name: file_digest(course.root / name) for name in names}

    if not is_document(document):
        settings = settings_for(course, document)
        lenient, online = settings.unbound == "ignore", settings.online == "allow"
        return Verdict([], [], [course.name(document)], is_read=False, is_lenient=lenient, may_be_online=online)

    path = course.cache / "verdicts" / fingerprint(course.name(document))
    context = fingerprint(context, repr(course.settings_chain(document)))
    known = None if force else read_sealed(path)
    if known and known["context"] == context and known["read"] == digests(known["read"]):
        return Verdict(**known["verdict"])

    from truedeck.check.document import check_document

    before = digests([course.name(document), *(known["read"] if known else [])])
    checked = check_document(course, document, results, advise=True)
    quotes = [[quote.kind, quote.key, quote.text] for quote in checked.quotes]
    verdict = Verdict(
        checked.problems,
        quotes,
        [course.name(source) for source in checked.sources],
        is_lenient=checked.settings.unbound == "ignore",
        may_be_online=checked.settings.online == "allow",
        ignored=checked.ignored,
        held_back=checked.held_back,
    )
    # Digests from before the check win, so that a file saved meanwhile is checked again.
    if not checked.problems:
        write_sealed(path, {"context": context, "read": digests(verdict.sources) | before, "verdict": asdict(verdict)})
    return verdict


def problems_in(verdicts: dict[Path, Verdict]) -> list[Problem[Place]]:
    """In reading order, and once each, though two pages may include the same file."""
    return sorted({problem for verdict in verdicts.values() for problem in verdict.problems})


def checked_summary(verdicts: dict[Path, Verdict], computed: Computed) -> str:
    kinds = [kind for verdict in verdicts.values() for kind, _, _ in verdict.quotes]
    claims = kinds.count("claim")
    values = len(kinds) - claims - kinds.count("figure")
    read = [verdict for verdict in verdicts.values() if verdict.is_read]
    parts = [f"checked {count(values, 'quoted value')} and {count(claims, 'claim')} in {count(len(read), 'document')}"]
    if ignored := sum(verdict.ignored for verdict in read):
        parts.append(f"left {count(ignored, 'unmarked numeral')} unchecked, under `unbound: ignore`")
    if unread := len(verdicts) - len(read):
        parts.append(f"did not read {count(unread, 'page')} written as a script")
    if drafts := sum(verdict.held_back for verdict in read):
        parts.append(f"held back {count(drafts, 'draft')}")
    parts += [f"took the frozen results of {name} without {some(absent)}" for name, absent in computed.lacking.items()]
    return "; ".join(parts)
