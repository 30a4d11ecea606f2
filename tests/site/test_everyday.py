"""The course of docs/quarto.md, with some more of what lecturers bring from Quarto."""

import io
import json
import re
import zipfile
from urllib.request import urlopen

import pytest
from pypdf import PdfReader
from selenium.webdriver.common.keys import Keys

from support.courses import bare_course
from support.manual import write_examples
from truedeck.system.serving import serve

FORMULAS = r"""
## Commands {#commands .lit}

```{=html}
<script>window.MathJax = {tex: {macros: {half: "\\frac12"}}}</script>
<p id="raw">\(y\)</p>
```

$\DeclareMathOperator{\tr}{tr}\newcommand{\R}{\mathbb{R}} \tr A \in \R$, $\ce{H2O}$, $\half$, $\text{max_depth}$

\begin{align} a &= b \label{first} \end{align}

See \eqref{first} and $a \class{fragment}{+ b}$.

$$y \tag{A}$$ {#eq-tagged}

```{ojs}
tex`widgetSource`
```

> ::: notes
> Nothing else is in this quotation.
> :::
"""
KATEX = "---\ntitle: Terms\nhtml-math-method: katex\n---\n\n$a \\htmlClass{fragment}{+ b}$\n\nAnd $\\mbox{rate}$.\n"
PLOT = "import plotly.graph_objects as go\nfrom helper import HEIGHTS\ngo.Figure(go.Bar(y=HEIGHTS))"
NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "metadata": {}, "source": ["# Lab\n", "\n", "It is [12.5%]{v=three_heads}."]},
        {"cell_type": "code", "metadata": {}, "source": PLOT, "outputs": [], "execution_count": None},
    ],
    "metadata": {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}},
    "nbformat": 4,
    "nbformat_minor": 4,
}


@pytest.fixture(scope="module")
def everyday(tmp_path_factory):
    course = bare_course(tmp_path_factory.mktemp("everyday") / "course")
    course.edit("_quarto.yml", "html-math-method: katex", "execute: {enabled: true}")
    write_examples("quarto.md", course)
    course.write("slides/coins.qmd", course.read("slides/coins.qmd") + FORMULAS)
    course.write("notes/coins.qmd", KATEX)
    course.write("labs/plot.ipynb", json.dumps(NOTEBOOK))
    course.write("labs/helper.py", "HEIGHTS = [1, 3, 3, 1]\n")
    course.write("said", course.run("build", "--profile", "more").stderr)
    return course


@pytest.fixture(scope="module")
def url(everyday):
    with serve(everyday.root / "_site") as address:
        yield address


def test_mathjax_sets_what_quartos_would_with_no_network(url, browser):
    browser.open(f"{url}slides/coins.html#/commands")
    browser.assert_clean()
    parts = ["span.math", "span.math mjx-container > svg", "#raw svg", ".fragment"]
    assert browser.run("return arguments[0].map((part) => document.querySelectorAll(part).length)", parts) == [
        9,
        9,
        1,
        1,
    ]
    assert "???" not in browser.find("#commands").get_property("textContent")
    browser.press(Keys.ARROW_RIGHT)
    assert browser.run("return document.querySelectorAll('svg .fragment.visible').length") == 1


def test_katex_keeps_a_class_and_the_build_warns_of_what_it_cannot_set(everyday, url, browser):
    warnings = re.findall(r"^(\S+): warning: untypeset-math", everyday.read("said"), re.MULTILINE)
    assert warnings == ["notes/coins.qmd:8:6"]
    browser.open(f"{url}notes/coins.html")
    assert browser.find(".katex .fragment").text == "+b"


def test_a_notebook_imports_its_sibling_and_plotly_draws_offline(everyday, url, browser, tmp_path):
    browser.open(f"{url}labs/plot.html")
    browser.assert_clean()
    assert browser.run("return document.querySelectorAll('.barlayer .point').length") == 4
    course = everyday.copy(tmp_path / "course")
    course.write("labs/helper.py", "HEIGHTS = [7654321]\n")
    assert re.findall("Rendering (.*)", course.run("build", QUARTO_PROFILE="more").stderr) == ["labs/plot.ipynb"]
    assert "7654321" in course.read("_site/labs/plot.html")


def test_other_formats_show_pins_formulas_and_figures(everyday):
    files = everyday.files("_site/labs")
    typst = PdfReader(io.BytesIO(files["handout.pdf"])).pages[0].extract_text()
    assert "12.5%" in typst and "0.125" in typst
    assert re.search(rb"12\.5\\%.*0\.125.*includegraphics.*heads\.pdf", files["handout.tex"], re.DOTALL)
    for name, part in {"handout.docx": "word/document.xml", "handout.pptx": "ppt/slides/slide2.xml"}.items():
        with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
            assert re.search(rb"12\.5%.*0\.125", archive.read(part))
            assert [member for member in archive.namelist() if re.search(r"media/.*\.png", member)]


def test_the_home_page_lists_everything_in_its_language_and_a_deck_leads_back(everyday):
    listing = everyday.read("_site/index.html").partition('id="lectures"')[2].partition("</main>")[0]
    shown = re.findall(r">([^<>\n]+)<", listing.replace("> <", "><"))
    assert shown == [
        "Woche 1",
        "Coins",
        "Folien",
        "Skript",
        "Labs",
        "Handout",
        "Lab",
        "Tosses",
        "Weitere Seiten",
        "Syllabus",
    ]
    assert '{"home": "../index.html", "notes": "../notes/coins.html"}' in everyday.read("_site/slides/coins.html")


def test_search_has_what_is_shown_and_tells_slides_from_notes(everyday):
    entries = {entry["href"]: entry for entry in json.loads(everyday.read("_site/search.json"))}
    assert entries["slides/coins.html#three-heads"]["text"] == "chance=0.125"
    assert entries["slides/coins.html#commands"]["title"] == "Coins · Slides"
    assert entries["notes/coins.html"]["title"] == "Terms · Notes"
    assert not re.search(r"\\[a-zA-Z]|widgetSource", " ".join(entry["text"] for entry in entries.values()))


def test_a_draft_is_in_the_preview_only(everyday, tmp_path):
    assert "slides/dice.qmd:6:25: warning: unbound" in everyday.read("said")
    course = everyday.copy(tmp_path / "course")
    with course.start("preview", "--port", "0", "--profile", "more") as preview:
        try:
            address = re.search(r"http://\S+", preview.stderr.readline())[0]
            assert any("up to date" in line for line in preview.stderr)
            assert b"Still to be" in urlopen(f"{address}slides/dice.html").read()
            assert b"slides/dice.html" in urlopen(address).read()
        finally:
            preview.terminate()
    assert [
        name
        for name, content in course.files().items()
        if b"Still to be" in content or b"dice.html" in content or "dice." in name
    ] == []


def test_the_student_edition_by_variable_hides_the_solution_and_exports_all(everyday, browser, tmp_path):
    course = everyday.copy(tmp_path / "course")
    for name in ("labs/handout.qmd", "labs/plot.ipynb", "notes/coins.qmd"):
        (course.root / name).unlink()
    said = course.run("export", QUARTO_PROFILE="more,student").stderr
    assert "The solution is" in course.read("_site/labs/tosses.html")
    assert [name for name, content in course.files("_site-student").items() if b"The solution is" in content] == []
    assert "syllabus.qmd:7:11: warning: online" in said and "leaves out chalkboard" in said
    browser.open((course.root / "_site-student/downloads/coins-slides.html").as_uri())
    assert browser.find(".td-left-out").text == "This file leaves out: chalkboard."
    assert browser.run("return document.querySelectorAll('span.math mjx-container > svg').length") == 9
    browser.assert_clean()

    course.edit("syllabus.qmd", "online: allow", "online: error")
    assert "set `online: allow`" in course.run("build", "--profile", "more,student", expect=1).stderr
