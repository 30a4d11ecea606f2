"""The lectures of docs/regression.md, from `?` to a published deck."""

import json
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.cells import r_cell
from support.courses import Folder, stock_quarto
from support.manual import write_examples
from truedeck.system.serving import serve

DECK = "slides/rents.qmd"


@pytest.mark.parametrize("language", ["python", "r"])
def test_the_lecture_is_typed_built_and_caught_when_its_data_changes(bare, with_r, browser, language):
    in_r, typed = write_examples("regression.md", bare)
    if language == "r":
        bare.write(DECK, re.sub(r"(?s)```\{python.*?\n```\n", lambda _: in_r, bare.read(DECK)))
    bare.run("check", expect=1)
    bare.run("update")
    assert set(typed.splitlines()) <= set(bare.read(DECK).splitlines())

    said = bare.run("check", "--browser").stderr
    assert "Computing" not in said and "warning" not in said
    assert "costs €9.67, with p < 0.001." in LexborHTMLParser(bare.read("_site/slides/rents.html")).text()
    with serve(bare.root / "_site") as address:
        browser.open(f"{address}slides/rents.html")
        browser.go_to("the-fitted-model")
        shown = browser.find("#the-fitted-model").text
    assert "district: east −216.33*** (22.69) <0.001" in shown and "** p < 0.01" in shown

    bare.edit("data/rents.csv", "520,41,east", "2520,41,east")
    problems = json.loads(bare.run("check", "--json", expect=1).stdout)
    assert {problem["kind"] for problem in problems} == {"false-claim", "stale"} and len(problems) > 20
    assert "changed significance" in bare.run("update", expect=1).stderr


def test_the_owners_quarto_finds_the_r_package_and_two_runs_must_agree(tmp_path, with_r):
    project, page = Folder(tmp_path / "cours d'été"), "week one/dice.qmd"
    project.write("_quarto.yml", "project: {output-dir: out}\n")
    project.write(page, r_cell("library(truedeck)", "(throw <- runif(1))", "record_value('throw', throw)"))
    project.run("adopt", ".", "--write")
    assert "attached to this project already" in project.run("adopt", ".", "--write").stderr

    unseeded = stock_quarto(project, "render")
    assert unseeded.returncode == 1 and f"{page}:4:1: two runs differ" in unseeded.stderr
    project.edit(page, "(throw", "set.seed(1); (throw")
    seeded = stock_quarto(project, "render")
    assert seeded.returncode == 0 and "unconfirmed" not in seeded.stderr, seeded.stderr
    assert "0.2655087" in project.read("out/week one/dice.html")

    (project.root / "_environment").unlink()
    assert "Add the line `R_LIBS=artifacts/.cache/r`" in stock_quarto(project, "render").stderr
