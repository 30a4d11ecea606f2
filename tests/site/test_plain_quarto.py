"""`quarto render` on a course that has never been built, with `build.py` making its `.venv`."""

import re
import shutil

from support.courses import ROOT, sample_course, stock_quarto


def test_it_gives_the_same_site_and_stops_on_a_wrong_number(sample, tmp_path):
    course = sample_course(tmp_path / "mon cours")
    for name in ("build.py", "_environment"):
        shutil.copy(ROOT / name, course.root)
    course.write("requirements.txt", "pip\n")
    done = stock_quarto(course, "render")
    assert done.returncode == 0, done.stderr
    assert "Audited 3 pages" in done.stderr
    plain, built = course.files(), sample.files()
    assert set(plain) == set(built)
    for name in built.keys() - {"search.json"}:
        assert re.sub(rb'id="\w{8}" (?=class="cell)', b"", plain[name]) == built[name], name

    course.write("_site/downloads/rods-slides.pdf", "From before.")
    course.edit("slides/rods.qmd", "at once", "[at once](gone.html)")
    done = stock_quarto(course, "render", "slides/rods.qmd")
    assert done.returncode and "gone.html is not in the site" in done.stderr
    assert course.files("_site/downloads") == {}

    course.edit("slides/rods.qmd", "[3,825]", "[3,826]")
    done = stock_quarto(course, "render")
    assert done.returncode and "stale number" in done.stderr
    assert not (course.root / "_site/slides/rods.html").exists()
