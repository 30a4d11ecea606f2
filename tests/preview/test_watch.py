import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from queue import Queue

import pytest

from truedeck.preview.watch import Watch


class Watcher:
    """Asks for the next build from another thread, as a test cannot wait for one that must not come."""

    def __init__(self, watch, thread, heard):
        self.builds, self.thread, self.heard, self.asked = watch.builds(), thread, heard, None

    def wakes(self, within=30):
        """Until this is called again, a build is taken to be running. A crash of either thread is raised here."""
        self.asked = self.asked or self.thread.submit(next, self.builds)
        if not wait([self.asked], within).done:
            return False
        answered, self.asked = self.asked, None
        answered.result()
        return True

    def settle(self):
        while self.wakes(within=0.5):
            pass


@contextmanager
def watching(root, on_save=None):
    heard = Queue()
    with ThreadPoolExecutor(1) as thread, Watch(root, None, on_save or heard.put) as watch:
        watcher = Watcher(watch, thread, heard)
        assert watcher.wakes(), "the first build needs no save"
        yield watcher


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


def test_a_save_during_a_build_is_told_at_once_and_built_next(root):
    with watching(root) as watcher:
        save(root / "slides/a.qmd")
        assert watcher.heard.get(timeout=30) == {root / "slides/a.qmd"}
        assert watcher.wakes()


def test_a_crash_of_the_listening_thread_is_raised(root):
    with watching(root, on_save=lambda _: 1 / 0) as watcher:
        save(root / "slides/a.qmd")
        with pytest.raises(ZeroDivisionError):
            watcher.settle()
            watcher.wakes()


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
        save(root / "slides/a.qmd")
        assert watcher.wakes(), "it was listening all the while"
        assert watcher.heard.get_nowait() == {root / "slides/a.qmd"}


def test_a_file_that_every_build_writes_alike_does_not_keep_it_building(root):
    with watching(root) as watcher:
        save(root / "data/made.csv")
        assert watcher.wakes()
        save(root / "data/made.csv")
        assert not watcher.wakes(within=1)
        save(root / "data/made.csv", "edited")
        assert watcher.wakes()
