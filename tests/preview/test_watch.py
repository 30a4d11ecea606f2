import shutil
import threading
from contextlib import contextmanager

import pytest

from truedeck.preview.watch import saves


class Watcher:
    """Asks for the next save from another thread, as a test cannot wait for one that must not come."""

    def __init__(self, root):
        self.saves = saves(root)
        self.woke = threading.Event()
        next(self.saves)
        self._ask()

    def _ask(self):
        self.thread = threading.Thread(target=lambda: (next(self.saves), self.woke.set()), daemon=True)
        self.thread.start()

    def wakes(self, within=30):
        if not self.woke.wait(within):
            return False
        self.woke.clear()
        self._ask()
        return True

    def settle(self):
        while self.wakes(within=0.5):
            pass


@contextmanager
def watching(root):
    watcher = Watcher(root)
    yield watcher
    save(root / "the last save")
    watcher.thread.join(30)
    watcher.saves.close()


def save(path, text="saved"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def root(tmp_path):
    for name in ("_quarto.yml", "slides/a.qmd", "data/a.csv", "computations/lib/a.py", "artifacts/a", ".venv/a"):
        save(tmp_path / "course" / name, "first")
    return tmp_path / "course"


@pytest.mark.parametrize(
    "name", ["_quarto.yml", "slides/a.qmd", "data/a.csv", "computations/lib/a.py", "widgets/parts/new.js", "_part.qmd"]
)
def test_a_saved_source_wakes_it(root, name):
    with watching(root) as watcher:
        save(root / name)
        assert watcher.wakes()


def test_a_save_during_a_build_is_not_lost(root):
    waiting = saves(root)
    next(waiting)
    save(root / "slides/a.qmd")
    thread = threading.Thread(target=next, args=(waiting,), daemon=True)
    thread.start()
    thread.join(30)
    assert not thread.is_alive()


def test_renames_deletions_and_replaced_folders_wake_it(root):
    def replace_data():
        shutil.rmtree(root / "data")
        save(root / "data/a.csv", "second export")

    with watching(root) as watcher:
        for change in (
            lambda: (root / "slides/a.qmd").rename(root / "slides/b.qmd"),
            (root / "slides/b.qmd").unlink,
            replace_data,
            lambda: save(root / "data/a.csv"),
        ):
            change()
            assert watcher.wakes()
            watcher.settle()


def test_data_that_is_linked_from_elsewhere_wakes_it(root):
    save(root.parent / "exports/b.csv", "first")
    (root / "data/b.csv").symlink_to(root.parent / "exports/b.csv")
    with watching(root) as watcher:
        save(root.parent / "exports/b.csv")
        assert watcher.wakes()


def test_what_builds_and_editors_write_does_not_wake_it(root):
    written = ["artifacts/a", "_site/a.html", "_site-student/a.html", ".venv/a", ".quarto/a"]
    written += ["slides/a_files/a.png", "slides/.a.qmd.swp", "slides/a.qmd~", "computations/__pycache__/a.pyc"]
    with watching(root) as watcher:
        for name in written:
            save(root / name)
        assert not watcher.wakes(within=1)


def test_a_file_that_every_build_writes_alike_does_not_keep_it_building(root):
    builds = saves(root)
    for _ in range(2):
        next(builds)
        save(root / "data/made.csv")
    waiting = threading.Thread(target=next, args=[builds], daemon=True)
    waiting.start()
    waiting.join(1)
    assert waiting.is_alive()
    save(root / "data/made.csv", "edited")
    waiting.join(30)
    assert not waiting.is_alive()
    builds.close()
