"""What a build makes, and what it leaves alone."""

import json
import re

import pytest


def work(run):
    return sorted(re.findall(r"^(?:Computing|Rendering) (.*)", run.stderr, re.MULTILINE))


def test_with_nothing_changed_nothing_runs(course):
    before = course.files()
    for path in course.root.glob("*/*.*"):
        path.touch()
    said = course.run("build").stderr
    assert said == (
        "_site/ is up to date: ran 0 scripts, rendered 0 pages; checked 15 quoted values and 1 claim in 3 documents.\n"
    )
    assert course.files() == before


@pytest.mark.parametrize(
    ("file", "old", "new", "redone"),
    [
        ("slides/rods.qmd", "at once", "first", ["slides/rods.qmd"]),
        ("widgets/rod.js", "All rods", "Every rod", ["notes/rods.qmd", "slides/rods.qmd"]),
        ("computations/rods.py", "max(LENGTHS)", "LENGTHS[-1]", ["computations/rods.py"]),
    ],
)
def test_an_edit_redoes_only_what_uses_it(course, file, old, new, redone):
    course.edit(file, old, new)
    assert work(course.run("build")) == redone


def test_a_changed_figure_and_moved_lines_reach_the_site_without_quarto(course):
    before = course.files()
    line = course.line_of("computations/rods.py", "record.value")
    course.edit("computations/picture.py", "(8, 4)", "(7, 3)")
    course.write("computations/rods.py", "# Two more\n# lines.\n" + course.read("computations/rods.py"))
    assert work(course.run("build")) == ["computations/picture.py", "computations/rods.py"]

    after = course.files()
    (figure,) = course.files("artifacts/figures").items()
    assert after[f"artifacts/figures/{figure[0]}"] == figure[1] != before[f"artifacts/figures/{figure[0]}"]
    origins = re.findall(r'data-origin="[^"]*computations/rods.py:(\d+)"', course.read("_site/notes/rods.html"))
    assert min(map(int, origins)) == line + 2


def test_a_wrong_number_stops_the_build_before_quarto(course):
    before = course.files()
    course.edit("data/lengths.csv", "1375", "1400")
    source = course.read("slides/rods.qmd")
    said = course.run("build", expect=1).stderr
    assert f"slides/rods.qmd:{course.line_of('slides/rods.qmd', '[3,825]')}:24: stale number" in said
    assert "[3,825 -> 3,850]" in said
    assert "Rendering" not in said
    assert (course.files(), course.read("slides/rods.qmd")) == (before, source)


def test_a_failing_cell_shows_its_error_and_names_the_page(course):
    course.edit("notes/rods.qmd", "len(LENGTHS)", "len(WIDTHS)")
    said = course.run("build", expect=1).stderr
    assert "name 'WIDTHS' is not defined" in said
    assert said.endswith("Quarto could not render notes/rods.qmd, for the reason above.\n")


def test_an_unknown_citation_stops_the_build_with_quartos_warning(bare):
    bare.write("notes/cited.qmd", "---\nreferences: [{id: known, title: Known}]\n---\n\nSee @nobody.\n")
    said = bare.run("build", expect=1).stderr
    assert "notes/cited.qmd: Quarto warns: Citeproc: citation nobody not found" in said
    assert "notes/cited.qmd:5:5: audit" in said


def test_the_home_page_lists_lectures_with_their_titles_as_text(sample):
    home = sample.read("_site/index.html")
    assert "<h2>Rods &amp; &lt;rails&gt;</h2>" in home
    assert re.findall(r'<a href="(\w+/rods.html)"', home) == ["slides/rods.html", "notes/rods.html"]


def test_the_search_index_covers_every_page(sample):
    pages = {entry["href"].partition("#")[0] for entry in json.loads(sample.read("_site/search.json"))}
    assert {"notes/rods.html", "slides/rods.html"} <= pages


def test_files_that_a_page_names_or_lists_are_published(bare):
    bare.edit("_quarto.yml", "website:", "website:\n  site-url: https://example.org/course/")
    bare.write("handouts/reading list.txt", "Read on.")
    bare.write("extra/fetched.json", "{}")
    bare.write("extra/private.txt", "Not for the site.")
    bare.write("notes/é b.qmd", "---\nresources: [../extra/*.json]\n---\n\n[List](../handouts/reading%20list.txt)\n")
    bare.run("build")
    files = {name for name in bare.files() if not name.startswith("site_libs/")}
    pages = {"index.html", "notes/é b.html"}
    assert files == pages | {
        "handouts/reading list.txt",
        "extra/fetched.json",
        "search.json",
        "sitemap.xml",
        "robots.txt",
    }
    assert bare.read("_site/sitemap.xml").count("<loc>") == len(pages)
