"""Quick fixes: what `update` and `adopt` would write, a place at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from truedeck.editor.buffers import Cursor
from truedeck.editor.open_course import OpenCourse, Page
from truedeck.problems.problem import Edit, Place, Problem
from truedeck.system.console import count

OFFERED_KEYS = 3
FIX_ALL = "source.fixAll.truedeck"
KINDS = [lsp.CodeActionKind.QuickFix.value, FIX_ALL]


def quick_fixes(course: OpenCourse, start: Cursor, end: Cursor) -> Iterator[lsp.CodeAction]:
    pages = course.pages_reading(start.path)
    here = {each for page in pages for each in page.problems.get(start.path, []) if start.touches(each.place, end)}
    if any(problem.fix for problem in here):
        yield from _updates(course, start, here)
    # A selection may hold hundreds of numerals. Its first gets the offers.
    if pages and (unbound := [problem.place for problem in here if problem.kind == "unbound"]):
        yield from _marks(course, pages[0], min(unbound))


def fix_all(course: OpenCourse, cursor: Cursor) -> Iterator[lsp.CodeAction]:
    if mendable := _mendable_in_file(course, cursor):
        yield _update(course, _all_of(mendable, "this file"), mendable, FIX_ALL)


def _updates(course: OpenCourse, cursor: Cursor, here: set[Problem[Place]]) -> Iterator[lsp.CodeAction]:
    if not (in_file := _mendable_in_file(course, cursor)):
        return
    places = {(problem.place, problem.message) for problem in here}
    for problem in in_file:
        if (problem.place, problem.message) in places and (change := problem.change):
            title = f"Update {change.old} to {change.new}" if change.old else f"Fill in {change.new}"
            action = _update(course, title + (f" ({change.concern})" if change.concern else ""), [problem])
            action.is_preferred = True
            yield action
    if in_file[1:]:
        yield _update(course, _all_of(in_file, "this file"), in_file)
    if len(in_course := _mendable(course, course.all_pages())) > len(in_file):
        yield _update(course, _all_of(in_course, "the course"), in_course)


def _marks(course: OpenCourse, page: Page, place: Place) -> Iterator[lsp.CodeAction]:
    if not (ranking := page.ranking):
        return
    source = ranking.document.source
    for numeral in [each for each in ranking.unpinned.values() if source.place(each.span) == place][:1]:
        typed, offers = numeral.numeral.text, []
        for key in [key for key in ranking.candidates(numeral) if not key.is_cell][:OFFERED_KEYS]:
            value = ranking.results.values[key.key].brief if key.agrees else f"{key.computed}, so {typed} may be stale"
            offers.append((f"Pin {typed} to {key.key} ({value})", numeral.pin(key.key, key.options)))
        for title, mark in [*offers, (f"Mark {typed} as not a result (.lit)", numeral.literal)]:
            if (edit := numeral.replaced_by(mark)) and course.buffers.can_edit(course.root, Edit(place, edit.text)):
                yield _action(course, title, [Edit(source.place(edit.place), edit.text)])


def _mendable_in_file(course: OpenCourse, cursor: Cursor) -> list[Problem[Place]]:
    pages = course.pages_reading(cursor.path)
    names = {page.name_of(cursor.path) for page in pages}
    return [problem for problem in _mendable(course, pages) if problem.place.file in names]


def _mendable(course: OpenCourse, pages: Iterable[Page]) -> list[Problem[Place]]:
    """Once each, though two pages may include the same file. A value that is out of date is never written."""
    if course.scripts.doubt:
        return []
    problems = (problem for page in pages for problem in page.mendable)
    by_place = {
        each.fix.place: each for each in problems if each.fix and course.buffers.can_edit(course.root, each.fix)
    }
    return sorted(by_place.values())


def _all_of(problems: list[Problem[Place]], where: str) -> str:
    concerns = Counter(problem.change.concern for problem in problems if problem.change and problem.change.concern)
    warning = f" ({', '.join(f'{times} {concern}' for concern, times in concerns.items())})" if concerns else ""
    return f"Update all {count(len(problems), 'stale value')} in {where}{warning}"


def _update(course: OpenCourse, title: str, problems: list[Problem[Place]], kind: str = KINDS[0]) -> lsp.CodeAction:
    return _action(course, title, [problem.fix for problem in problems if problem.fix], kind)


def _action(course: OpenCourse, title: str, edits: list[Edit[Place]], kind: str = KINDS[0]) -> lsp.CodeAction:
    return lsp.CodeAction(title, kind, edit=course.buffers.workspace_edit(course.root, edits))
