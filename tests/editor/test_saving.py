"""When scripts run, and what the server says while their results cannot be trusted."""

import os

import pytest
from filelock import FileLock

from support.courses import Folder
from support.editor import PATIENCE, Editor
from truedeck.project.course import Course

SCRIPT, PAGE = "computations/n.py", "[7]{v=n} rods"
OUT_OF_DATE = ("out-of-date", PAGE)


def recording(value):
    return f"from truedeck import record\n\nprint('not for the editor')\nrecord.value('n', {value})\n"


def small_course(root, value):
    course = Folder(root)
    course.write("_quarto.yml", "project:\n  type: website\n")
    course.write(SCRIPT, recording(value))
    course.write("index.qmd", PAGE)
    return course


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course", 8)


def test_only_a_save_runs_a_script_and_old_results_are_shown_as_such(course):
    with Editor(course) as editor:
        editor.open("index.qmd")
        editor.open(SCRIPT)
        editor.type(SCRIPT, recording(9))
        notice, unknown = editor.underlined("index.qmd", [OUT_OF_DATE, ("unknown", "7")])
        assert notice["message"] == "The results are out of date. Save a file to run computations/n.py."
        assert unknown["severity"] == 4, "a hint, because the key may well be right"
        assert not course.files("artifacts")

        editor.save(SCRIPT)
        assert "computed 9" in editor.underlined("index.qmd", [("stale", "7")])[0]["message"]
        assert [news["value"]["kind"] for news in editor.progress] == ["begin", "end"]

        course.write(SCRIPT, recording(7))
        editor.notice(SCRIPT)
        _, stale = editor.underlined("index.qmd", [OUT_OF_DATE, ("stale", "7")])
        assert "out of date" in stale["message"]
        assert "out of date" in editor.ask_at("hover", "index.qmd", "[")["contents"]["value"]
        assert editor.fixes("index.qmd", "[") == {}

        course.run("check")
        editor.notice(f"artifacts/{next(name for name in course.files('artifacts') if name.startswith('records'))}")
        editor.underlined("index.qmd", [])
        assert len(editor.progress) == 2

        assert editor.ask("shutdown") is None
        editor.tell("exit")
        assert editor.process.wait(PATIENCE) == 0


def test_each_failing_script_is_a_problem_at_its_line_and_a_build_does_not_hold_up_typing(course):
    course.write("computations/other.py", "\nx = (")
    with Editor(course, capabilities={}) as editor:
        editor.open("index.qmd")
        editor.open(SCRIPT, recording("1 / 0"))
        with Course(course.root).lock():
            editor.save(SCRIPT)
            editor.problems("index.qmd", lambda found: found and "Running" in found[0]["message"])
            editor.type("index.qmd", PAGE + "\n\n4.71")
            editor.underlined("index.qmd", [OUT_OF_DATE, ("unknown", "7"), ("unbound", "4.71")])
        (failure,) = editor.underlined(SCRIPT, [("error", "record.value('n', 1 / 0)")])
        assert failure["message"].startswith("ZeroDivisionError: division by zero\n")
        assert editor.underlined("computations/other.py", [("error", "x = (")])[0]["message"].startswith("SyntaxError")

        (course.root / "computations/other.py").unlink()
        editor.type(SCRIPT, recording(7))
        editor.save(SCRIPT)
        editor.underlined("index.qmd", [("unbound", "4.71")])
        assert editor.underlined(SCRIPT, []) == editor.underlined("computations/other.py", [])


def test_a_script_that_never_ends_is_stopped_by_the_button_by_a_save_and_by_the_editor_s_end(course, tmp_path):
    os.mkfifo(signal := tmp_path / "started")
    held = FileLock(tmp_path / "held", timeout=PATIENCE)
    endless = f"""import filelock, time
with filelock.FileLock({held.lock_file!r}):
    open({str(signal)!r}, "w").close()
    time.sleep(600)"""

    def start():
        editor.type(SCRIPT, endless)
        editor.progress.clear()
        editor.save(SCRIPT)
        editor.wait_for(lambda: editor.progress)
        signal.read_text()

    with Editor(course) as editor:
        editor.open("index.qmd")
        editor.open(SCRIPT)
        start()
        editor.tell("window/workDoneProgress/cancel", token=editor.progress[0]["token"])
        editor.problems("index.qmd", lambda found: len(editor.progress) == 2 and "Save a file" in found[0]["message"])
        start()
        editor.type(SCRIPT, recording(7))
        editor.save(SCRIPT)
        editor.underlined("index.qmd", [])
        start()
        editor.process.kill()
    with held:
        assert held.is_locked


def test_broken_settings_are_a_problem_until_they_are_mended(course):
    course.write("_quarto.yml", "project:\n  type: website\nformat: [html\n")
    (course.root / SCRIPT).unlink()
    with Editor(course) as editor:
        editor.open("index.qmd", "It is 4.71.")
        assert "not valid YAML" in editor.problems("_quarto.yml")[0]["message"]
        assert "not checked until _quarto.yml is mended" in editor.problems("index.qmd")[0]["message"]
        editor.open("_quarto.yml", "truedeck:\n  unbound: warn\n")
        editor.save("_quarto.yml")
        # The server may also see the settings while they are half written.
        editor.problems("index.qmd", lambda found: [each["severity"] for each in found] == [2])
        editor.underlined("index.qmd", [("unbound", "4.71")])
        editor.underlined("_quarto.yml", [])


def test_one_window_holds_two_courses_and_a_lone_file(tmp_path):
    window = Folder(tmp_path / "window")
    small_course(window.root / "autumn", 8)
    small_course(window.root / "spring", 9)
    window.write("loose/talk.qmd", f"😀 4.71\n{PAGE}\n\n```{{python}}\n{recording(10)}```\n")
    window.write("loose/other.qmd", f"5.82\n\n```{{python}}\n{recording('1 / 0')}```\n")
    with Editor(
        window, {"general": {"positionEncodings": ["utf-8"]}}, XDG_CACHE_HOME=str(tmp_path / "cache")
    ) as editor:
        for name in ("autumn/index.qmd", "spring/index.qmd", "loose/talk.qmd"):
            editor.open(name)
            editor.save(name)
        assert "computed 8" in editor.underlined("autumn/index.qmd", [("stale", "7")])[0]["message"]
        assert "computed 9" in editor.underlined("spring/index.qmd", [("stale", "7")])[0]["message"]
        unbound, _ = editor.problems("loose/talk.qmd", lambda found: found and "computed 10" in found[-1]["message"])
        assert unbound["range"]["start"] == {"line": 0, "character": 5}
        editor.type("loose/talk.qmd", "A new line.\n" + editor.text("loose/talk.qmd"))
        origin = editor.ask_at("definition", "loose/talk.qmd", "{v=")
        assert editor.shown(origin) == ("loose/talk.qmd", "record.value('n', 10)")
        assert "loose/other.qmd" not in editor.published
    assert sorted(window.files("loose")) == ["other.qmd", "talk.qmd"]
    assert {path.name for path in tmp_path.glob("cache/truedeck/*")} <= {"folders"}, "no Quarto and no Node"
