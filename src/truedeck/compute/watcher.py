"""Notes in the journal all that this Python process looks at. It is installed before any other code runs."""

import json
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import update_wrapper
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from truedeck.compute import journal
from truedeck.compute.journal import Deed, Note
from truedeck.compute.questions import Question, glimpse
from truedeck.compute.surroundings import MESSENGERS, PROBES, TRUEDECK, is_device, is_installed, is_of_session
from truedeck.system.errors import CourseError
from truedeck.system.files import normal, with_slashes

# On PYTHONPATH, this folder makes each Python that a script starts install a watcher too.
STARTUP = str(Path(__file__).with_name("startup"))
# Frames that only pass a question on.
_GO_BETWEENS = {__name__, "os", "collections.abc", "_collections_abc"}

active: "Watcher | None" = None


def variables_to_watch(root: Path, journal_file: Path) -> dict[str, str]:
    return {journal.VARIABLE: json.dumps([sys.prefix, str(root), str(journal_file)])}


def install(root: str, journal_file: str) -> None:
    global active
    active = watcher = Watcher(root, Path(journal_file))
    sys.addaudithook(watcher.on_event)
    sys.meta_path.insert(0, watcher)
    # Python raises no audit event for these.
    for name in ("stat", "lstat", "access", "readlink"):
        plain = getattr(os, name)
        setattr(os, name, watched := Tapped(plain, watcher.on_stat))
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
            able.update([watched] if plain in able else [])
    # On Windows, these answer without calling `stat`.
    for name in ("exists", "lexists", "isfile", "isdir", "islink"):
        if isinstance(plain := getattr(os.path, name), BuiltinFunctionType):
            setattr(os.path, name, Tapped(plain, watcher.on_stat))
    _tap_method(type(os.environ), "__getitem__", watcher.on_variable)
    _tap_method(type(os.environ), "__iter__", watcher.on_all_variables)
    _distrust_bytecode()


class Watcher:
    def __init__(self, root: str, journal_file: Path) -> None:
        self.root, self.journal_file = with_slashes(root), journal_file
        self.script_process: int | None = None  # in a worker, that of another process or None
        self._noted: set[Note] = set()
        self._copiers: set[CodeType] = set()
        self._thread = threading.local()
        self._handlers: dict[str, Callable[..., None]] = {
            "open": self._opened,
            "exec": self._code_run,
            "os.listdir": self._listed,
            "os.scandir": self._listed,
            "os.mkdir": lambda path, *_: None if os.access(path, os.F_OK) else self._did("made", path),
            "os.remove": lambda path, _: self._did("altered", path),
            "os.rmdir": lambda path, _: self._did("altered", path),
            "os.rename": self._renamed,
            "sqlite3.connect": self._connected,
            "ctypes.dlopen": lambda name: self._asked("content", name) if "/" in with_slashes(str(name)) else None,
            "subprocess.Popen": lambda program, arguments, _, variables: self._started(program, arguments, variables),
            "os.exec": self._started,
            "os.posix_spawn": self._started,
            "os.system": lambda command: self._started("sh", ["sh", "-c", command], None),
            "os.putenv": self._variable_set,
            "os.unsetenv": self._variable_set,
        }

    def note(self, note: Note) -> None:
        if note not in self._noted:
            self._noted.add(note)
            with self.looking_away():
                journal.append(self.journal_file, note)

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self._handlers:
            self._handle(self._handlers[event], *arguments)

    def on_stat(self, path: Any = None, *_: object, dir_fd: int | None = None, **__: object) -> None:
        if dir_fd is None:
            self._handle(self._asked, "presence", path)

    def on_variable(self, _: object, name: str | bytes) -> None:
        self._handle(self._variable_read, name)

    def on_all_variables(self, _: object) -> None:
        self._handle(self._variables_read)

    def find_spec(self, name: str, folders: Sequence[str] | None, target: object = None) -> None:
        """As the first of Python's finders, it sees every search and leaves the finding to the others."""
        for folder in map(str, sys.path if folders is None else folders):
            if folder not in (STARTUP, str(TRUEDECK.parent)):
                self._handle(self._asked, "module", f"{folder or '.'}/{name.rpartition('.')[2]}")

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """For what truedeck itself looks at."""
        earlier, self._thread.away = getattr(self._thread, "away", False), True
        try:
            yield
        finally:
            self._thread.away = earlier

    def _handle(self, handler: Callable[..., None], *arguments: object) -> None:
        if not getattr(self._thread, "away", False):
            with self.looking_away():
                handler(*arguments)

    def _subject(self, path: object) -> str | None:
        """A path as receipts spell it, or None if it is no input. `..` stays, since it may follow a link."""
        if not isinstance(path, str | bytes | os.PathLike) or is_installed(given := os.fsdecode(path)):
            return None
        whole = Path(given).absolute().as_posix()
        if is_installed(whole) or is_device(whole) or "\0" in whole:
            return None
        subject = f"{whole}/".removeprefix(f"{self.root}/").removesuffix("/")
        return None if Path(subject).is_absolute() and _package_is_loading() else subject or "."

    def _asked(self, question: Question, path: object) -> None:
        if (subject := self._subject(path)) is None:
            return
        if f"{normal(subject)}/".startswith("artifacts/"):
            if question == "content":
                raise CourseError(
                    f"A script may not read {subject}: it could be out of date. Share code in a library instead."
                )
        elif question != "presence" or not self._is_on_the_way(Path(self.root, subject)):
            self.note(Note(question, subject, glimpse(question, Path(self.root, subject))))

    def _is_on_the_way(self, folder: Path) -> bool:
        """Resolving the path of a script or a package looks at each folder above it."""
        return any(
            with_slashes(f"{top}/").startswith(f"{folder.as_posix()}/") for top in (self.root, TRUEDECK, *sys.path)
        )

    def _did(self, deed: Deed, path: object) -> None:
        if subject := self._subject(path):
            self.note(Note(deed, subject))

    def _opened(self, path: object, _: object, flags: int) -> None:
        if flags & (os.O_TRUNC | os.O_EXCL):
            self._did("made", path)
            return
        if not flags & os.O_WRONLY:
            self._asked("content", path)
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._did("altered", path)

    def _code_run(self, code: object) -> None:
        """Compiled code opens files unseen, but the course's code has usually named them."""
        if not isinstance(code, CodeType) or is_installed(code.co_filename) or code.co_filename.startswith("<"):
            return
        for text in _texts_in(code):
            if os.path.isfile(text) and not text.startswith("artifacts/"):  # noqa: PTH113 - Path raises if it is long
                self._did("named", text)

    def _listed(self, path: object) -> None:
        # An import lists folders too, but depends only on the one name that `find_spec` noted.
        if not next(_askers()).f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
            self._asked("listing", "." if path is None else path)

    def _renamed(self, source: object, destination: object, *_: object) -> None:
        self._asked("content", source)
        self._did("altered", source)
        self._did("made", destination)

    def _connected(self, database: Any) -> None:
        name = os.fsdecode(database)
        name = unquote(urlsplit(name).path) if name.startswith("file:") else name
        for file in () if name in ("", ":memory:") else (name, f"{name}-wal"):
            self._opened(file, None, os.O_RDWR)

    def _started(self, program: Any, arguments: Any, variables: Any) -> None:
        program, words = _command_of(program, arguments)
        if Path(program).name.removesuffix(".exe") in PROBES or _package_is_loading():
            return
        if not _will_be_watched(program, words, os.environ if variables is None else variables):
            in_shell = words[1:2] in (["-c"], ["/c"]) and Path(program).stem in ("sh", "cmd")
            named = "".join(words[2:3]).split() if in_shell else []
            self.note(Note("unseen", Path(named[0] if named else program).name))

    def _variable_set(self, name: str | bytes, text: str | bytes = "") -> None:
        if os.fsdecode(name) == "PYTHONPATH" and STARTUP not in os.fsdecode(text):
            self.note(Note("unseen", "Python with another PYTHONPATH"))

    def _variable_read(self, name: object) -> None:
        asker = next(_askers()).f_code
        if isinstance(name, str | bytes) and asker not in self._copiers:
            name = os.fsdecode(name)
            if not (is_installed(asker.co_filename) and is_of_session(name)):
                self.note(Note("variable", name))

    def _variables_read(self) -> None:
        asker = next(_askers())
        self._copiers.add(asker.f_code)  # which will now ask for each by name
        if asker.f_globals.get("__name__", "").partition(".")[0] not in MESSENGERS and not _package_is_loading():
            self.note(Note("variables", ""))


def _askers() -> Iterator[FrameType]:
    """The frames that led here, the nearest first. There is always one."""
    frame = sys._getframe()
    while frame.f_back:
        if frame.f_globals.get("__name__") not in _GO_BETWEENS:
            yield frame
        frame = frame.f_back
    yield frame


def _texts_in(constant: object) -> Iterator[str]:
    if isinstance(constant, str):
        yield constant
    elif isinstance(constant, CodeType | tuple):
        for part in constant.co_consts if isinstance(constant, CodeType) else constant:
            yield from _texts_in(part)


def _package_is_loading() -> bool:
    """Whether an installed package is setting itself up, with its caches and the machine's fonts."""
    for frame in _askers():
        if not is_installed(frame.f_code.co_filename):
            return False
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") != "__main__":
            return True
    return False


def _command_of(program: Any, arguments: Any) -> tuple[str, list[str]]:
    """Windows gives the arguments as one line, and mostly leaves it to that to name the program."""
    if isinstance(arguments, str):
        arguments = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', arguments)]
    words = [os.fsdecode(word) for word in arguments] if isinstance(arguments, list | tuple) else []
    return os.fsdecode(program or "".join(words[:1])), words


def _will_be_watched(program: str, words: list[str], variables: Any) -> bool:
    found, ours = Path(shutil.which(program, path=variables.get("PATH")) or program), Path(sys.executable)
    options = "".join(word for word in words[1:] if word.startswith("-") and word[1:].isalpha() and len(word) < 5)
    return (
        (found.absolute().parent, found.resolve()) == (ours.parent, ours.resolve())
        and not set(options) & set("EIS")
        and str(variables.get("PYTHONPATH", "")).startswith(STARTUP)
        and journal.VARIABLE in variables
    )


class Tapped:
    """A function of `os` that tells a listener of each call. Like the original, it does not bind as a method."""

    def __init__(self, function: Callable[..., Any], listener: Callable[..., None]) -> None:
        update_wrapper(self, function)
        self._function, self._listener = function, listener

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        self._listener(*arguments, **options)
        return self._function(*arguments, **options)

    def __reduce__(self) -> tuple[Any, ...]:
        import pkgutil

        return pkgutil.resolve_name, (f"os:{self._function.__name__}",)


def _tap_method(owner: type, name: str, listener: Callable[..., None]) -> None:
    tapped = Tapped(getattr(owner, name), listener)
    setattr(owner, name, lambda *arguments: tapped(*arguments))


def _distrust_bytecode() -> None:
    """Python trusts bytecode by time stamp and size, which a quick edit can leave as they were."""
    cached = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if is_installed(str(loader.path)):
            return cached(loader, name)
        return loader.source_to_code(loader.get_data(loader.path), loader.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
