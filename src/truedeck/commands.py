"""What each command does. Each imports only what it needs, because start-up is most of a quick command's time."""

import os
from fnmatch import fnmatchcase
from json import dumps
from pathlib import Path

from truedeck.check.verdicts import check_all, checked_summary, problems_in
from truedeck.compute.results import Entry
from truedeck.compute.run import compute
from truedeck.problems import editors
from truedeck.problems.changes import describe_changes
from truedeck.problems.problem import Place, Problem, ProblemsFound, count_errors
from truedeck.problems.report import report
from truedeck.project.course import CONFIG, DOCUMENT_SUFFIXES, Course
from truedeck.system.console import count, progress
from truedeck.system.errors import CourseError, TruedeckError, UsageError


def build(force: bool, profile: str | None) -> int:
    from truedeck.site.pipeline import build_site

    course = Course.find()
    built = build_site(course, profile, force=force)
    return _conclude(course, built.warnings, built.summary)


def export(profile: str | None) -> int:
    from truedeck.export.downloads import make_downloads
    from truedeck.site.pipeline import build_site

    course = Course.find()
    built = build_site(course, profile, export=make_downloads)
    return _conclude(course, built.warnings, built.summary)


def check(files: list[Path], json: bool = False, browser: bool = False, profile: str | None = None) -> int:
    course = Course.find()
    documents = _documents(course, files)
    verdicts = check_all(course, documents, compute(course).results)
    problems, summary = problems_in(verdicts), checked_summary(verdicts)
    if browser and not count_errors(problems):
        from truedeck.export.inspection import check_in_browser

        found, seen = check_in_browser(course, documents, profile)
        problems, summary = problems + found, f"{summary}, and {seen} in Firefox"
    return _conclude(course, problems, summary, as_json=json)


def update(files: list[Path], dry_run: bool) -> int:
    from truedeck.check.update import update as rewrite

    course = Course.find()
    documents = _documents(course, files)
    results = compute(course).results
    mended = rewrite(course, documents, results, dry_run)
    verdicts = check_all(course, documents, results)
    fixes = {problem.fix for problem in mended} if dry_run else set()
    left = [problem for problem in problems_in(verdicts) if problem.fix not in fixes]
    if left:
        report(course.root, left)
    if mended:
        progress("\n" * bool(left) + describe_changes(mended) + "\n")
    done = f"{'would make' if dry_run else 'made'} {count(len(mended), 'change')}"
    doubts = sum(bool(problem.change and problem.change.concern) for problem in mended)
    return _close(left, f"{done}{f', {doubts} to read again' if doubts else ''}; {checked_summary(verdicts)}")


def adopt(file: Path, write: bool) -> int:
    from truedeck.check.adopt import adopt as propose

    course = Course.find()
    propose(course, _documents(course, [file])[0], compute(course).results, write)
    return 0


def values(pattern: str, json: bool) -> int:
    results = compute(Course.find()).results
    entries = [entry for entry in results.entries() if pattern in entry.key or fnmatchcase(entry.key, pattern)]
    entries.sort(key=lambda entry: (entry.artifact or "", entry.key))
    if json:
        print(dumps({entry.key: entry.value for entry in entries if not entry.artifact}, indent=2))
    elif entries:
        width = max(len(entry.key) for entry in entries)
        print("\n".join(f"{entry.key:{width}}  {_brief(entry):24}  {entry.place}" for entry in entries))
    else:
        progress(f"No recorded key matches {pattern!r}." if pattern else "The scripts record nothing.")
    return 0


def preview(port: int | None) -> int:
    from truedeck.preview.run import preview as serve

    serve(Course.find(), port)
    return 0


def init(folder: Path, blank: bool) -> int:
    from truedeck.scaffold.init import init_course

    init_course(folder, blank)
    return 0


def new(name: str) -> int:
    from truedeck.scaffold.new import new_lecture

    new_lecture(Course.find(), name)
    return 0


def hook(moment: str) -> int:
    if os.environ.get("TRUEDECK_RENDERING"):
        return 0
    from truedeck.site import hooks

    course = Course.find()
    run = hooks.before_render if moment == "pre-render" else hooks.after_render
    return _conclude(course, *run(course))


def version() -> int:
    from importlib import metadata

    print(f"truedeck {metadata.version('truedeck')}")
    return 0


def explain(error: TruedeckError, as_json: bool) -> None:
    if isinstance(error, ProblemsFound):
        _conclude(Course.find(), error.problems, str(error), as_json)
        return
    progress(str(error))
    if as_json and isinstance(error, CourseError):
        print(editors.as_json([Problem(Place.of_line(error.file or CONFIG, error.line), "error", str(error))]))


def _conclude(course: Course, problems: list[Problem[Place]], summary: str, as_json: bool = False) -> int:
    if as_json:
        print(editors.as_json(problems))
    elif problems:
        report(course.root, problems)
    return _close(problems, summary)


def _close(problems: list[Problem[Place]], summary: str) -> int:
    errors = count_errors(problems)
    progress(f"{summary[0].upper()}{summary[1:]}{': ' + count(errors, 'problem') if errors else ''}.")
    return 1 if errors else 0


def _documents(course: Course, files: list[Path]) -> list[Path]:
    for file in files:
        if not file.is_file() or file.suffix not in DOCUMENT_SUFFIXES:
            raise UsageError(f"{file} is not a document. Name a .qmd file of this course.")
    return [file.resolve() for file in files] or course.documents()


def _brief(entry: Entry) -> str:
    if entry.kind == "table":
        return f"table, {len(entry.value['rows'])} by {len(entry.value['columns'])}"
    if entry.kind == "claim":
        return f"claim, {'true' if entry.value else 'false'}"
    text = entry.artifact or repr(entry.value)
    return text if len(text) <= 60 else f"{text[:57]}..."
