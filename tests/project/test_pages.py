"""Our list of a project's pages is the one that `quarto inspect` gives."""

import json
from pathlib import Path

import pytest

from support.courses import Folder, stock_quarto
from truedeck.project.course import Course

NOTEBOOK = json.dumps({"cells": [], "metadata": {"kernelspec": {"language": "python", "name": "python3"}}})
PAGE = "---\ntitle: A page\n---\n"
FILES = {
    **dict.fromkeys(["index.qmd", "a.qmd", "b.md", "c.Rmd", "README.md", "CLAUDE.md", "_part.qmd", "a.html.md"], PAGE),
    **dict.fromkeys(
        ["talks/u.qmd", "talks/deep/v.qmd", "talks/_old/w.qmd", "talks/README.qmd", "é f/g.markdown"], PAGE
    ),
    **dict.fromkeys([".hidden/x.qmd", "renv/x.md", "node_modules/x/y.md", "docs/old.md", "week-1/a.qmd"], PAGE),
    **dict.fromkeys(["labs/lab.ipynb", "a.ipynb"], NOTEBOOK),
    "labs/percent.py": "# %% [markdown]\n# A page\n",
    "labs/helper.py": "x = 1\n",
    "_quarto-one.yml": "project: {render: [a.qmd]}",
    "_quarto-two.yml": "project: {render: [talks/u.qmd]}",
}
PROJECTS = {
    "no list": "project: {type: website, output-dir: docs}",
    "patterns": 'project: {render: ["*.qmd", "./*.md", "labs/*", "!talks/deep/", "!week-1/a.qmd"]}',
    "folders": 'project: {render: [talks/, week-1, "!talks/u.qmd", gone.qmd, /b.md, "**.ipynb", "{a,c}.Rmd"]}',
    "two stars": 'project: {render: ["**.qmd", "week-*"]}',
    "default profile": "project: {render: [index.qmd]}\nprofile: {default: two, group: [[one, three]]}",
    "book": "project: {type: book}\nbook:\n  chapters: [index.qmd, {part: a.qmd, chapters: [talks/u.qmd]}, "
    "{part: Words, chapters: [{file: b.md}]}]\n  appendices: [labs/lab.ipynb]",
    "manuscript": "project: {type: manuscript}\nmanuscript: {article: a.qmd, notebooks: [labs/lab.ipynb]}",
}


@pytest.fixture
def project(tmp_path):
    folder = Folder(tmp_path)
    for name, text in FILES.items():
        folder.write(name, text)
    return folder


@pytest.mark.parametrize("name", PROJECTS)
def test_the_pages_are_those_of_quarto_inspect(project, name):
    project.write("_quarto.yaml", PROJECTS[name])
    inspected = stock_quarto(project, "inspect")
    assert inspected.returncode == 0, inspected.stderr
    assert Course(project.root).documents() == sorted(map(Path, json.loads(inspected.stdout)["files"]["input"]))


def test_a_profile_is_asked_for_by_flag_then_variable_then_the_projects_files(project):
    def pages(*arguments, **variables):
        project.write("a.qmd", "11")
        project.write("talks/u.qmd", "12")
        return {
            each["file"]
            for each in json.loads(project.run("check", "--json", *arguments, expect=1, **variables).stdout)
        }

    project.write("_quarto.yml", "profile: {default: one}")
    assert pages() == pages("--profile", "one", QUARTO_PROFILE="two") == {"a.qmd"}
    assert pages(QUARTO_PROFILE="two") == {"talks/u.qmd"}
    assert pages("--profile", "one,two") == {"a.qmd", "talks/u.qmd"}
    project.write("_environment.local", "QUARTO_PROFILE=two\n")
    assert pages() == {"talks/u.qmd"}
