"""Run one script in this process, and note what it read and recorded."""

import os
import pickle
import runpy
import sys
import traceback
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from truedeck.compute.recording import RECORDED, RECORDED_FILES
from truedeck.compute.scripts import FOLDER
from truedeck.system.errors import CourseError
from truedeck.system.files import file_digest, write_atomically


class CourseFiles:
    """Notes each file of the course that the script opens, with its content at that moment."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.read: dict[str, str | None] = {}
        self.not_course = (Path(sys.prefix), Path(__file__).parent.parent, root / "data")

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self.root) and not any(path.is_relative_to(other) for other in self.not_course)

    def note(self, path: Path) -> None:
        name = path.relative_to(self.root).as_posix()
        if name.startswith("artifacts/"):
            raise CourseError(
                f"A script may not read {name}: it could be out of date. Share code in a library instead."
            )
        if name not in self.read:
            self.read[name] = None  # first, because hashing opens the file again
            self.read[name] = file_digest(path)

    def on_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            path = Path(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100 - links must not be followed
            if self.holds(path):
                self.note(path)

    def find_modules_in(self, folder: str) -> FileFinder:
        if not (self.holds(Path(folder)) and Path(folder).is_dir()):
            raise ImportError
        self.note(Path(folder, "__init__.py"))  # one that appears later changes the package
        return FileFinder(folder, (SourceOnlyLoader, [".py"]))


class SourceOnlyLoader(SourceFileLoader):
    """Python trusts bytecode by time stamp and size, which a quick edit can leave as they were."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def own_traceback(error: BaseException, script: Path) -> str:
    """The traceback from the script's first frame on, as Python would show it."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != str(script):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def place_in(files: CourseFiles, script: Path, error: BaseException) -> tuple[str, int]:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == str(script)]
    return script.relative_to(files.root).as_posix(), lines[0] if lines else getattr(error, "lineno", None) or 1


def run_script(script: Path, outcome_file: Path) -> None:
    files = CourseFiles(Path.cwd())
    script = files.root / script
    sys.argv = [str(script)]
    sys.path[:0] = dict.fromkeys([str(script.parent), str(files.root / FOLDER)])
    sys.path_hooks.insert(0, files.find_modules_in)
    sys.addaudithook(files.on_audit_event)
    outcome: dict[str, Any] = {}
    try:
        runpy.run_path(str(script), run_name="__main__")
    except CourseError as error:
        outcome["failure"] = str(error)
        outcome["place"] = (error.file, error.line) if error.file else place_in(files, script, error)
    except KeyboardInterrupt:
        return
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            outcome["failure"] = own_traceback(error, script)
            outcome["place"] = place_in(files, script, error)
    outcome |= {"entries": RECORDED.entries(), "files": RECORDED_FILES, "read": dict(sorted(files.read.items()))}
    write_atomically(outcome_file, pickle.dumps(outcome))
