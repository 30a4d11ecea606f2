"""Lecture 1's two widgets, in its deck and in its notes, against rates counted afresh."""

import math
from fractions import Fraction

import pytest
from selenium.webdriver.common.keys import Keys

from credit.data import load_customers
from credit.models import training_probability
from truedeck import spell

PLACES = {
    "slides": {"rates": "rate-curves", "slider": "roc-slider"},
    "notes": {"rates": "fig-rates", "slider": "fig-slider"},
}


@pytest.fixture(scope="module")
def rates_at(example):
    customers = load_customers(example.root / "data/default.csv")
    default, probability = customers["default"].to_numpy(), training_probability("lda", customers)

    def rates_at(t):
        flagged = probability > t
        cases = {
            "Error rate": flagged != default,
            "Sensitivity": flagged[default],
            "Specificity": ~flagged[~default],
            "False positive rate": flagged[~default],
        }
        return {name: Fraction(int(hits.sum()), len(hits)) for name, hits in cases.items()}

    return rates_at


def percent(rate):
    return f"{math.floor(1000 * rate + Fraction(1, 2)) / 10:.1f}%"


@pytest.fixture(params=PLACES)
def show(request, browser, example_url):
    """`show(widget)` brings it into view, and gives the selector of its place."""

    def show(widget):
        place = PLACES[request.param][widget]
        browser.open(f"{example_url}{request.param}/01-classifier-evaluation.html")
        if request.param == "slides":
            browser.go_to(place)
        else:
            # At the top of the window, the navigation bar can cover the controls.
            centre = "document.getElementById(arguments[0]).scrollIntoView({behavior: 'instant', block: 'center'})"
            browser.run(centre, place)
        return f"#{place}"

    yield show
    browser.assert_clean()
    assert browser.run("return document.querySelectorAll('.math:not(:has(.katex))').length") == 0


def test_the_slider_reads_as_python_does_at_every_position(browser, show, rates_at):
    place = show("slider")
    assert browser.readout(place)["Threshold t"] == "0.50"
    thresholds = [step / 100 for step in range(1, 100)]
    expected = [
        {
            "Threshold t": f"{t:.2f}",
            "Cutoff c": spell(math.log(t / (1 - t)), 2),
            "Sensitivity": percent(rates_at(t)["Sensitivity"]),
            "Specificity": percent(rates_at(t)["Specificity"]),
            "False positive rate": percent(rates_at(t)["False positive rate"]),
        }
        for t in thresholds
    ]
    assert browser.sweep(f"{place} input[type=range]", thresholds, place) == expected


def test_lowering_the_slider_moves_the_cutoff_left_and_the_point_up(browser, show):
    place = show("slider")
    slider, cutoff, point = (f"{place} {part}" for part in ["input[type=range]", "[aria-label=rule] line", "circle"])
    cutoff_at_first, point_at_first = browser.find(cutoff).rect, browser.find(point).rect

    browser.drag(slider, -100)
    assert float(browser.readout(place)["Threshold t"]) < 0.5
    assert browser.find(cutoff).rect["x"] < cutoff_at_first["x"]
    assert browser.find(point).rect["y"] < point_at_first["y"]

    browser.find(slider).send_keys(Keys.END)
    browser.settle()
    assert browser.readout(place)["Threshold t"] == "0.99"


def test_each_box_switches_the_curve_that_its_swatch_shows(browser, show, rates_at):
    place = show("rates")
    pens = """return [...document.querySelectorAll(arguments[0])]
        .map((line) => getComputedStyle(line)).map((style) => [style.stroke, style.strokeDasharray])"""
    swatches = dict(zip(rates_at(0.5), browser.run(pens, f"{place} form svg line"), strict=True))
    colours, dashes = zip(*swatches.values(), strict=True)
    assert len(set(colours)) == len(set(dashes)) == 4

    def assert_shown(names):
        assert sorted(browser.run(pens, f"{place} [aria-label=line] path")) == sorted(swatches[name] for name in names)
        changes = {name: f"{percent(rates_at(0.5)[name])} → {percent(rates_at(0.2)[name])}" for name in names}
        assert browser.readout(place) == {"Lowering t": "0.5 → 0.2", **changes}

    shown = {"Error rate", "Sensitivity", "Specificity"}
    assert_shown(shown)
    for number, name in enumerate(swatches):
        browser.find(f"{place} input[type=checkbox][value='{number}']").click()
        browser.settle()
        shown ^= {name}
        assert_shown(shown)
