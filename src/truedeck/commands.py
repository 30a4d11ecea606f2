"""What each command does. Each imports only what it needs, because start-up is most of a quick command's time."""

import os
from fnmatch import fnmatchcase
from json import dumps
from pathlib import Path

from truedeck.check.verdicts import check_all, checked_summary, problems_in
from truedeck.compute.run import compute
from truedeck.problems import editors
from truedeck.problems.changes import describe_changes
from truedeck.problems.problem import Place, Problem, ProblemsFound, count_errors
from truedeck.problems.report import report
from truedeck.project.course import CONFIG, Course
from truedeck.project.pages import is_document
from truedeck.project.selection import chosen_documents, require_project
from truedeck.system.console import as_sentence, count, progress
from truedeck.system.errors import CourseError, TruedeckError


def build(force: bool, profile: str | None) -> int:
    from truedeck.site.pipeline import build_site

    course = require_project(Course.find(profile))
    built = build_site(course, force=force)
    return _conclude(course, built.warnings, built.summary)


def export(profile: str | None) -> int:
    from truedeck.documents.clues import locate
    from truedeck.export.downloads import make_downloads
    from truedeck.site.audit import needs_network
    from truedeck.site.pipeline import build_site

    course = require_project(Course.find(profile))
    built = build_site(course, export=make_downloads)
    online = [
        each
        for page in built.pages
        for each in locate(course, built.verdicts[page.source].sources, needs_network(page))
    ]
    return _conclude(course, [*built.warnings, *online], built.summary)


def check(files: list[Path], json: bool = False, browser: bool = False, profile: str | None = None) -> int:
    course = Course.find(profile, files)
    documents = chosen_documents(course, files)
    computed = compute(course, documents=documents)
    verdicts = check_all(course, documents, computed.results)
    problems, summary = problems_in(verdicts), checked_summary(verdicts, computed)
    if browser and not count_errors(problems):
        from truedeck.export.inspection import check_in_browser

        found, seen = check_in_browser(require_project(course), documents)
        problems, summary = problems + found, f"{summary}, and {seen}"
    return _conclude(course, problems, summary, as_json=json)


def update(files: list[Path], dry_run: bool, profile: str | None) -> int:
    from truedeck.check.update import update as rewrite

    course = Course.find(profile, files)
    documents = chosen_documents(course, files)
    computed = compute(course, documents=documents)
    results = computed.results
    mended = rewrite(course, list(filter(is_document, documents)), results, dry_run)
    verdicts = check_all(course, documents, results)
    fixes = {problem.fix for problem in mended} if dry_run else set()
    left = [problem for problem in problems_in(verdicts) if problem.fix not in fixes]
    if left:
        report(course.root, left)
    if mended:
        progress("\n" * bool(left) + describe_changes(mended) + "\n")
    done = f"{'would make' if dry_run else 'made'} {count(len(mended), 'change')}"
    doubts = sum(bool(problem.change and problem.change.concern) for problem in mended)
    return _close(left, f"{done}{f', {doubts} to read again' if doubts else ''}; {checked_summary(verdicts, computed)}")


def adopt(path: Path, write: bool, profile: str | None) -> int:
    from truedeck.check.adopt import adopt as propose_pins
    from truedeck.scaffold.attach import attach

    course = Course.find(profile, [path])
    if path.is_dir():
        attach(course if course.config_file else Course(path), write)
    else:
        documents = chosen_documents(course, [path])
        propose_pins(course, documents[0], compute(course, documents=documents).results, write)
    return 0


def values(pattern: str, json: bool, profile: str | None) -> int:
    results = compute(Course.find(profile)).results
    entries = [entry for entry in results.entries() if pattern in entry.key or fnmatchcase(entry.key, pattern)]
    entries.sort(key=lambda entry: (entry.artifact or "", entry.key))
    if json:
        print(dumps({entry.key: entry.value for entry in entries if not entry.artifact}, indent=2))
    elif entries:
        width = max(len(entry.key) for entry in entries)
        print("\n".join(f"{entry.key:{width}}  {entry.brief:24}  {entry.place}" for entry in entries))
    else:
        progress(f"No recorded key matches {pattern!r}." if pattern else "The scripts record nothing.")
    return 0


def preview(port: int | None, profile: str | None) -> int:
    from truedeck.preview.run import preview as serve

    serve(require_project(Course.find(profile)), port)
    return 0


def lsp(results: str | None, files: list[Path], profile: str | None) -> int:
    if results:
        from truedeck.editor.stored import answer_server

        answer_server(Course.find(profile), files, run=results == "run")
    else:
        from truedeck.editor.server import serve

        serve(profile)
    return 0


def vsix() -> int:
    from truedeck.editor.vsix import packed_extension

    Path("truedeck.vsix").write_bytes(packed_extension())
    progress('Wrote truedeck.vsix. In VS Code or Positron, choose "Extensions: Install from VSIX".')
    return 0


def init(folder: Path, blank: bool) -> int:
    from truedeck.scaffold.init import init_course

    init_course(folder, blank)
    return 0


def new(name: str) -> int:
    from truedeck.scaffold.new import new_lecture

    new_lecture(require_project(Course.find()), name)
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


def use_course_packages(paths: list[Path], arguments: list[str]) -> None:
    from truedeck.scaffold.handover import hand_over

    hand_over(Course.find(paths=paths), arguments)


def explain(error: TruedeckError, as_json: bool) -> None:
    if isinstance(error, ProblemsFound):
        _conclude(Course.find(), error.problems, str(error), as_json)
        return
    progress(str(error))
    if as_json and isinstance(error, CourseError):
        print(
            editors.as_json([Problem(Place.of_line(error.file or CONFIG, error.line, error.cell), "error", str(error))])
        )


def _conclude(course: Course, problems: list[Problem[Place]], summary: str, as_json: bool = False) -> int:
    if as_json:
        print(editors.as_json(problems))
    elif problems:
        report(course.root, problems)
    return _close(problems, summary)


def _close(problems: list[Problem[Place]], summary: str) -> int:
    errors = count_errors(problems)
    progress(f"{as_sentence(summary)}{': ' + count(errors, 'problem') if errors else ''}.")
    return 1 if errors else 0
