"""The back row can read every figure: no glyph on a 1280 by 720 slide, not even a subscript, is set below 18 px."""

import re
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest

from figures import style

DECKS = sorted(path.stem for path in (Path(__file__).parents[2] / "slides").glob("[!_]*.qmd"))
SMALLEST = 18
GLYPH_SIZE = 100  # matplotlib draws glyphs at this size, and scales them down
WIDTHS = """
    const widths = [];
    for (const image of document.querySelectorAll(".slides img")) {
      const {h, v} = Reveal.getIndices(image.closest("section"));
      Reveal.slide(h, v, Infinity);
      await image.decode();
      if (image.src.includes("/artifacts/figures/")) widths.push([image.src, image.offsetWidth]);
    }
    return widths;"""


def glyph_scales(element, scale=1.0, in_text=False):
    for factor in re.findall(r"scale\(([\d.]+)", element.get("transform", "")):
        scale *= float(factor)
    if in_text and element.tag.endswith("use"):
        yield scale
    for child in element:
        yield from glyph_scales(child, scale, in_text or element.get("id", "").startswith("text_"))


def smallest_text(svg, width):
    """In pixels, when the figure is shown at that width."""
    drawing = ElementTree.fromstring(svg)
    return GLYPH_SIZE * min(glyph_scales(drawing)) * width / float(drawing.get("viewBox").split()[2])


def test_the_measure_sees_subscripts_and_shrinking(tmp_path):
    figure, axes = style.figure((5, 4))
    axes.set_xlabel("$u_i$", size=15)
    figure.savefig(tmp_path / "figure.svg")
    svg = (tmp_path / "figure.svg").read_bytes()
    assert smallest_text(svg, 5 * 96) == pytest.approx(14)
    assert smallest_text(svg, 5 * 48) == pytest.approx(7)


@pytest.mark.parametrize("deck", DECKS)
def test_figure_text_is_large_enough(browser, example, example_url, deck):
    browser.open(f"{example_url}slides/{deck}.html")
    widths = browser.run(WIDTHS)
    assert len(widths) >= example.read(f"slides/{deck}.qmd").count("](/artifacts/figures/")
    sizes = {}
    for address, width in widths:
        with urlopen(address) as response:
            sizes[address.rpartition("/")[2], width] = smallest_text(response.read(), width)
    assert {figure: size for figure, size in sizes.items() if size < SMALLEST} == {}
