"""`check` in any project or none, and what it says of what it did not read."""

import json
import random
import re

import pytest

from support.courses import Folder
from truedeck.cli import main


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "course")


def test_a_lone_file_or_folder_is_checked_with_no_tools_and_nothing_is_left_behind(folder, tmp_path):
    folder.write("talks/talk.qmd", "Score 99.9%.")
    nothing = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    for arguments in (["check"], ["check", "talks/"], ["update", "talks/talk.qmd"]):
        assert "talks/talk.qmd:1:7: unbound" in folder.run(*arguments, expect=1, **nothing).stderr
    folder.run("values", **nothing)
    folder.run("adopt", "talks/talk.qmd", **nothing)
    assert [path.name for path in folder.root.rglob("*")] == ["talks", "talk.qmd"]
    assert [path.name for path in (tmp_path / "cache/truedeck").iterdir()] == ["folders"]


def test_a_path_brings_the_settings_and_scripts_of_its_own_project(folder, tmp_path):
    folder.write("_quarto.yaml", "project: {type: book}\nbook: {chapters: [index.qmd, two.Rmd]}")
    folder.write("computations/k.py", "from truedeck import record\nrecord.value('k', 12)\n")
    folder.write("index.qmd", "[12]{v=k}")
    folder.write("two.Rmd", "[13]{v=k}")
    said = Folder(tmp_path).run("check", "course", expect=1).stderr
    assert "two.Rmd:1:2: stale" in said and "in 2 documents" in said


def test_to_find_no_document_is_an_error(folder):
    folder.write("data/x.csv", "")
    assert "no document" in folder.run("check", expect=2).stderr
    folder.write("_quarto.yml", "project: {render: [gone/]}")
    assert "has no pages" in folder.run("check", expect=1).stderr
    assert "data holds no document" in folder.run("check", "data", expect=2).stderr


def test_the_closing_line_counts_what_was_passed_over(folder):
    folder.write("_quarto.yml", "project: {type: website}\ntruedeck: {unbound: ignore}")
    folder.write("a.qmd", "Both 17 and 18.")
    folder.write("draft.qmd", "---\ndraft: true\n---\n\n[3]{v=gone}")
    folder.write("script.py", "# %% [markdown]\n# 19\n")
    said = folder.run("check").stderr
    assert "draft.qmd:5:2: warning: unknown key" in said
    assert said.endswith(
        "Checked 1 quoted value and 0 claims in 2 documents; left 2 unmarked numerals unchecked, under "
        "`unbound: ignore`; did not read 1 page written as a script; held back 1 draft.\n"
    )
    folder.write("_quarto.yml", folder.read("_quarto.yml") + "\nwebsite: {draft-mode: unlinked}")
    assert "draft.qmd:5:2: unknown key" in folder.run("check", expect=1).stderr


def test_mistakes_in_a_project_are_named_with_their_line(folder):
    folder.write("a.qmd", "Words.")
    folder.write("_quarto.yml", "lang: no\ndate: 2026-02-30\nproject: website\n")
    (error,) = json.loads(folder.run("check", "--json", expect=1).stdout)
    assert (error["file"], error["line"]) == ("_quarto.yml", 3) and "`type: website`" in error["message"]
    folder.write("_quarto.yml", "project: {render: a.qmd, resources: true}")
    assert "in 1 document" in folder.run("check").stderr
    folder.write("_quarto.yml", "")
    (folder.root / "b.qmd").symlink_to("gone.qmd")
    assert "b.qmd: this is a link to gone.qmd, which leads to no file" in folder.run("check", expect=1).stderr


SETTINGS = {
    "project": ["type", "render", "output-dir", "resources", "pre-render"],
    "profile": ["default", "group"],
    "book": ["chapters", "appendices"],
    "website": ["drafts", "draft-mode"],
    "manuscript": ["notebooks", "article"],
    "truedeck": ["literal", "unbound", "online", "scripts", "words", "decimal-mark"],
    "metadata-files": [],
    "draft": [],
}
VALUES = [
    None,
    True,
    3,
    "",
    "/",
    "!",
    "**",
    "[",
    "..",
    "a.qmd",
    "_quarto.yml",
    "book",
    "website",
    "manuscript",
    "student",
]


def test_no_settings_end_in_a_traceback(folder, monkeypatch):
    chance = random.Random(9)

    def anything(depth=0):
        shapes = [lambda: [anything(1), anything(1)], lambda: {chance.choice(["part", "a"]): anything(1)}]
        return chance.choice(shapes)() if chance.random() < 0.4 - 0.2 * depth else chance.choice(VALUES)

    folder.write("a.qmd", "Words.")
    monkeypatch.chdir(folder.root)
    monkeypatch.setattr("sys.argv", ["truedeck", "check"])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    statuses = set()
    for _ in range(400):
        config = {
            section: {name: anything() for name in chance.sample(names, 2)}
            if names and chance.random() < 0.8
            else anything()
            for section, names in chance.sample(sorted(SETTINGS.items()), 3)
        }
        folder.write("_quarto.yml", json.dumps(config))
        statuses.add(main())
    assert statuses == {0, 1}


def test_a_pages_own_metadata_files_are_read_and_watched(folder):
    folder.write("computations/k.py", "from truedeck import record\nrecord.value('k', 12)\n")
    folder.write("a.qmd", "---\nmetadata-files: [_more.yml]\n---\n")
    folder.write("_more.yml", "subtitle: '[12]{v=k}'")
    assert "1 quoted value" in folder.run("check").stderr
    folder.edit("_more.yml", "12", "13")
    assert "_more.yml:1:13: stale" in folder.run("check", expect=1).stderr


def test_a_script_that_links_to_itself_or_records_without_end_is_named(folder):
    folder.write("a.qmd", "Words.")
    folder.write("computations/k.py", "from truedeck import record\nd = {}\nd['a'] = d\nrecord.value('d', d)\n")
    assert re.search(r"k\.py:4: .* nests without end", folder.run("check", expect=1).stderr)
    (folder.root / "computations/z.py").symlink_to("z.py")
    assert "computations/z.py: this is a link to z.py" in folder.run("check", expect=1).stderr
