"""A file without its speaker notes keeps all else, each line in its place. Pandoc says what counts as notes."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.courses import ROOT
from truedeck.documents.file import File
from truedeck.documents.speaker_notes import without_notes
from truedeck.system import toolchain

NOTES = [
    "::: notes\nSECRET\n:::",
    '::::: {#an-id .notes .other title="x"} :::::\nSECRET\n\n::: inner\nSECRET\n:::\n\nSECRET\n:::::',
    "::: columns\n::: column\nKEPT\n\n::: notes\n- SECRET\n- SECRET\n:::\n\nKEPT\n:::\n:::",
    "::: notes\nSECRET\n\n````\n:::\n```\nSECRET\n````\n\nSECRET `:::`\n:::",
    "::: notes\nSECRET\n\n    :::\n\nSECRET\n:::",
    "- KEPT\n\n  ::: notes\n  SECRET\n  :::\n\n    - KEPT\n\n      ::: notes\n      SECRET\n      :::\n\n- KEPT",
    "- KEPT\n- KEPT\n\n::: notes\nSECRET\n:::\n\n- KEPT",
    "> KEPT\n>\n> ::: notes\n> SECRET\n>\n> > SECRET\n> :::\n>\n> KEPT",
    '<aside class="notes">\nSECRET\n<aside>SECRET</aside>\nSECRET\n</aside>',
    "<ASIDE id=a CLASS='big notes'>SECRET\n\nSECRET</ASIDE>\n\nKEPT",
    "KEPT <aside class=notes>SECRET</aside> KEPT",
    '<div class="notes">\n<div>\nSECRET\n</div>\nSECRET\n</div>',
    '```{=html}\n<p>KEPT</p><aside class="notes">SECRET\n<aside>SECRET</aside>SECRET</aside><p>KEPT</p>\n```',
    '```{=html}\n<aside class="notes">\n```\n\nSECRET\n\n```{=html}\n</aside>\n```',
    '```{=html}\n<p data-notes="SECRET > \nSECRET">KEPT</p>\n```',
    'KEPT [SECRET [SECRET](a.html)\nSECRET\nSECRET]{.notes} KEPT <span class="notes">SECRET</span>',
    '### KEPT {data-notes="SECRET \\" SECRET"}',
    "::: {notes='SECRET'}\nKEPT\n:::",
]
NOT_NOTES = [
    "```markdown\n::: notes\nKEPT\n:::\n```",
    'KEPT\n\n    ::: notes\n    KEPT <aside class="notes">\n    :::',
    'Write `<aside class="notes">` KEPT `</aside>`, or ``[`KEPT`]{.notes}``.',
    '<aside class="side-notes">KEPT</aside>',
    "::: {.footnotes}\nKEPT notes\n:::",
]


def stripped(text):
    return without_notes(File(Path("deck.qmd"), "deck.qmd", text))


def as_student_sees(text, tmp_path):
    """Through Pandoc and the student filter."""
    (tmp_path / "profile.lua").write_text(
        f'quarto = {{project = {{profile = {{"student"}}}}}}\n'
        f'return dofile("{ROOT}/_extensions/truedeck/filters/student.lua")'
    )
    pandoc = [toolchain.quarto().program("pandoc"), "-t", "revealjs", "--slide-level=2", "--wrap=none"]
    done = subprocess.run([*pandoc, "-L", tmp_path / "profile.lua"], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


@pytest.mark.parametrize("seed", range(3))
def test_every_form_goes_and_all_else_stays_on_its_line(seed, tmp_path):
    chance = random.Random(seed)
    blocks = chance.sample(NOTES + NOT_NOTES, len(NOTES + NOT_NOTES))
    text = "".join(chance.choice(["## KEPT\n\n", "KEPT\n\n"]) + f"{block}\n\n" for block in blocks)
    text = text.replace("\n", "\r\n") if seed == 1 else text
    result = stripped(text)
    assert "SECRET" not in result.file.raw
    assert [line.count("KEPT") for line in result.file.raw.split("\n")] == [
        line.count("KEPT") for line in text.split("\n")
    ]
    assert sum(note.text.count("SECRET") for note in result.notes) == text.count("SECRET")

    page = as_student_sees(text, tmp_path)
    assert "SECRET" not in page
    assert page.count("KEPT") == text.count("KEPT")
    assert not LexborHTMLParser(page).css(".notes, [data-notes]")
    assert as_student_sees(result.file.raw, tmp_path) == page


@pytest.mark.parametrize(
    "opening",
    ['<aside class="notes">', "::: notes", '```{=html}\n<aside class="notes">SECRET\n```', "<div class=notes>"],
)
@pytest.mark.parametrize("next_slide", ["## KEPT", "---\n\nKEPT"])
def test_notes_that_are_never_closed_end_with_their_slide(opening, next_slide, tmp_path):
    notes = f"{opening}\nSECRET\n\n### SECRET\n\n```python\n# SECRET\n```"
    text = f'## KEPT\n\n{notes}\n\n{next_slide}\n\n<aside class="notes">SECRET</aside>\n\nKEPT\n'
    # Of an unclosed div, the filter sees only that Pandoc has put all later slides in it.
    for source in [stripped(text).file.raw, *([text] if "aside" in opening else [])]:
        assert re.findall("KEPT|SECRET", as_student_sees(source, tmp_path)) == ["KEPT"] * 3


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("KEPT\n::: notes\nSECRET\n:::\n", "KEPT\n::: notes\n\n:::\n"),
        ("<!--\n::: notes\nSECRET\n:::\n-->\n", "<!--\n::: notes\n\n:::\n-->\n"),
        ("```{python}\n#| classes: notes\nSECRET\n```\nKEPT", "\n\n\n\nKEPT"),
        ("---\nt:\n  data-notes: |\n    SECRET\n  b: 1\n---\n", '---\nt:\n  data-notes: ""\n    \n  b: 1\n---\n'),
        ("---\nt: {data-notes: 'SECRET', b: 1}\n---\n", '---\nt: {data-notes: "", b: 1}\n---\n'),
    ],
)
def test_notes_go_that_only_the_source_would_give_away(text, left):
    assert stripped(text).file.raw == left


def test_a_note_is_placed_at_its_first_words():
    (note,) = stripped("## Slide\n\n::: notes\n\nSay this.\n:::\n").notes
    assert (str(note.place), note.place.excerpt) == ("deck.qmd:5:1", "Say this.")


def test_any_jumble_keeps_its_number_of_lines():
    chance = random.Random(7)
    pieces = [piece for block in NOTES for piece in re.split(r"(\s)", block)] + ["<!--", "-->", "---\n", "\n## "]
    for _ in range(400):
        text = "".join(chance.choices(pieces, k=60))
        assert stripped(text).file.raw.count("\n") == text.count("\n"), json.dumps(text)
