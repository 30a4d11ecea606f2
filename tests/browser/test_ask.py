"""A pin with `.ask`: a blank in a deck, and a box in the notes that judges what is typed."""

import io
import json
import random
from base64 import b64decode
from decimal import ROUND_HALF_UP, Decimal

import pytest
from pypdf import PdfReader
from selenium.webdriver import Keys

from support.browser import PHONE
from support.courses import ROOT, bare_course
from truedeck.system.serving import serve

SCRIPT = """from truedeck import record
record.value("fit", {"recall": 81 / 333, "n": 9667, "name": "LDA"})
"""
QUESTIONS = """
## First {#first}

It finds [24.3%]{v=fit.recall .ask} of them. Its name is [LDA]{v=fit.name .ask}, [not a pin]{.ask}.

| Fit  | Customers |
|------|-----------|
| Ours | [9,667]{v=fit.n .ask} |

::: notes
Say [24%]{v=fit.recall .ask}.
:::

## Second {#second}
"""
GERMAN = """---
lang: de
format: html
truedeck: {decimal-mark: ","}
---

::: {#exr-share}
Anteil: [24,3 %]{v=fit.recall .ask}, Anzahl: [9.667]{v=fit.n .ask}
:::
"""


@pytest.fixture(scope="module")
def site(once):
    def make(folder):
        course = bare_course(folder)
        course.write("_quarto.yml", course.read("_quarto.yml").replace("format: truedeck-html\n", ""))
        course.write("computations/fit.py", SCRIPT)
        course.write("slides/_metadata.yml", "format: revealjs\n")
        course.write("slides/deck.qmd", QUESTIONS)
        course.write("notes/page.qmd", f"---\nformat: truedeck-html\n---\n{QUESTIONS}")
        course.write("notes/german.qmd", GERMAN)
        course.run("build")

    with serve(once("questions", make).root / "_site") as address:
        yield address


def shown(browser):
    return browser.run("""return [...document.querySelectorAll(".ask[data-v]")]
      .filter((pin) => pin.checkVisibility({visibilityProperty: true})).map((pin) => pin.textContent)""")


def blanks(browser):
    return browser.run("""return [...document.querySelectorAll(".td-blank")]
      .filter((blank) => getComputedStyle(blank, "::before").content.includes("?")).length""")


def test_a_deck_shows_one_answer_at_each_click(browser, site):
    browser.open(f"{site}slides/deck.html#/first")
    answers = ["24.3%", "LDA", "9,667"]
    for clicks in range(4):
        browser.run("for (const fade of document.getAnimations()) fade.finish()")
        assert (browser.slide, shown(browser), blanks(browser)) == ("first", answers[:clicks], 3 - clicks)
        browser.press(Keys.PAGE_DOWN)
    assert browser.slide == "second"
    browser.assert_clean()


@pytest.mark.parametrize(("query", "size"), [("?print-pdf", (1280, 720)), ("", PHONE)], ids=["paper", "phone"])
def test_a_deck_that_is_read_shows_its_answers(browser, site, query, size):
    browser.resize(*size)
    browser.open(f"{site}slides/deck.html{query}")
    assert (shown(browser), blanks(browser)) == (["24.3%", "LDA", "9,667"], 0)


def test_the_notes_judge_an_answer_or_show_it(browser, site):
    browser.open(f"{site}notes/page.html")
    assert shown(browser) == []
    assert "not a pin" in browser.find("main").text
    share, name, count, _ = browser.driver.find_elements("css selector", ".td-ask")
    fields = [box.find_element("tag name", "input") for box in (share, name, count)]
    names = ["It finds", "of them. Its name is", "Ours Customers"]
    assert [field.accessible_name for field in fields] == [f"Your answer: {words}" for words in names]

    printed = PdfReader(io.BytesIO(b64decode(browser.driver.print_page()))).pages[0].extract_text()
    assert "24.3%" in printed and "9,667" in printed and "Check" not in printed

    verdict = share.find_element("css selector", "[role=status]")
    for typed, said in [("half", "Type a number"), ("31", "Not yet"), ("24 %", "Close"), ("81/333", "Right")]:
        assert shown(browser) == []
        fields[0].clear()
        fields[0].send_keys(typed)
        assert verdict.text == ""
        fields[0].send_keys(Keys.ENTER)
        assert verdict.text.startswith(said)

    # The keyboard goes on from where the box was: past the answer, to the next box.
    browser.press(Keys.TAB, Keys.TAB, " lda", Keys.TAB, Keys.SPACE)
    count.find_element("css selector", "[data-action=show]").click()
    assert shown(browser) == ["24.3%", "LDA", "9,667"]
    assert [box.text for box in (name, count)] == ["LDARight.", "9,667"]
    browser.assert_clean()


def test_a_plain_page_asks_in_its_own_language_and_decimal_mark(browser, site):
    browser.resize(*PHONE)
    browser.open(f"{site}notes/german.html")
    share, count = browser.driver.find_elements("css selector", ".td-ask")
    for box, typed, said in [
        (share, "0,243", "Richtig."),
        (count, "9,667", "Noch nicht"),
        (count, "9.667", "Richtig."),
    ]:
        field = box.find_element("tag name", "input")
        field.clear()
        field.send_keys(typed)
        box.find_element("xpath", ".//button[.='Prüfen']").click()
        assert said in box.text


def judged(browser, cases):
    script = """const {judge} = await import(`data:text/javascript,${encodeURIComponent(arguments[0])}`);
      return JSON.parse(arguments[1]).map(([typed, pin]) => judge(typed, {point: ".", ...pin}))"""
    return browser.run(script, (ROOT / "_extensions/truedeck/browser/answers.js").read_text("utf-8"), json.dumps(cases))


# A pin, and the answers that are right, close, wrong and unreadable
ANSWERS = [
    ({"text": "24.3%"}, "24.3|24.3%| 24.32 % |0.243|.2432|81/333|24,3", "24|24%|0.24|24.4%", "", ""),
    ({"text": "24.3%"}, "", "", "0.243%|-24.3|25|0", "a|1/2/3|%"),
    ({"text": "0.425"}, "0.425|42.5%|200 / 471|0,425|4.25e-1", "0.42|0.4|0.426", "42.5|0.425%|1/0|0/0|0.5", "0.4.2"),
    ({"text": "0.064"}, "0.0645|0.0635", "0.065", "0.07|0.1", ""),
    ({"text": "9,667"}, "9667|9,667|9 667|9'667|9667.0", "9668", "9.667|9700", ""),
    ({"text": "$1,690", "round": "10"}, "1694|$1,690|1685|1.69k", "1700", "1600", ""),
    ({"text": "−1.39"}, "-1.39|−1.386|–1,39", "-1.4", "1.39", "--1.39"),
    ({"text": "2.1e-05"}, "0.000021|2.14 × 10^-5|2.1E-5", "2e-5", "2.1|0", ""),
    ({"text": "24", "scale": "100"}, "24|24%|0.243", "25", "2400", ""),
    ({"text": "25", "scale": "100", "round": "5"}, "24|0.243", "", "20|0.3", ""),
    ({"text": "24", "beforePercent": True}, "24%", "", "0.24%", ""),
    ({"text": "0%"}, "0|0.0|0/333", "", "1|1%", ""),
    ({"text": "3"}, "3|3.0", "", "4|2", ""),
    ({"text": "1.234,5 €", "point": ","}, "1234,5|1.234,50 €|1234.5", "1.234", "1,2345", ""),
    ({"text": "Naive Bayes"}, "naive  bayes ", "", "Bayes|1", ""),
]


def test_answers_as_students_type_them(browser):
    expected = [
        (typed, pin, verdict)
        for pin, *lists in ANSWERS
        for verdict, answers in zip(["right", "close", "wrong", "unreadable"], lists, strict=True)
        for typed in filter(None, answers.split("|"))
    ]
    verdicts = judged(browser, [case[:2] for case in expected])
    assert [(*case, got) for case, got in zip(expected, verdicts, strict=True) if got != case[2]] == []


def test_the_true_value_is_right_to_any_further_digits_and_its_neighbours_are_not(browser):
    chance, true, false = random.Random(0), [], []
    for _ in range(300):
        value = Decimal(chance.randrange(-(10**9), 10**9)).scaleb(-chance.randrange(4, 10))
        step = Decimal(1).scaleb(-chance.randrange(4))
        pinned = value.quantize(step, ROUND_HALF_UP)
        pin = {"text": f"{pinned:,f}"}
        true += [(f"{value.quantize(step.scaleb(-more), ROUND_HALF_UP):f}", pin) for more in range(3)]
        false += [(f"{pinned + sign * step:f}", pin) for sign in (-1, 1)]
    assert set(judged(browser, true)) == {"right"}
    assert set(judged(browser, false)) == {"close", "wrong"}
