"""The audit of a student edition finds the notes in any file, and only the notes."""

import base64
import gzip
import html
import io
import json
import zipfile
from urllib.parse import quote

import pytest

from truedeck.documents.speaker_notes import Note
from truedeck.problems.problem import Place
from truedeck.site.leaks import find_leaks
from truedeck.site.secrets import Secrets

SLIDE = "The *threshold* decides which [23%]{v=rate} of all customers we call. ![](both.png)"
SECRET = "Don't tell them: the café's exam is on *ROC* curves & <em>nothing</em> else"
NOTES = [
    f"The threshold decides which [23%]{{v=rate}} of **all** customers we call.\n\n{SECRET}.",
    "Next slide, please.",
    "Skip.",
    "Answer: Bayes",
    "![](both.png) ![](<../images/the answer.png>) [More](other.html). See data.csv.",
    "```{python}\nplot()\n```",
]
SECRETS = Secrets(
    {"slides/a.qmd": [Note(Place.of_line("slides/a.qmd", line), text) for line, text in enumerate(NOTES, 1)]}
    | {"slides/other.qmd": []},
    [SLIDE],
)
CLEAN = {
    "slides/a.html": b"<p>The <em>threshold</em> decides which <span>23%</span> of all customers we call.</p> Skip "
    b'<img src="a_files/figure-revealjs/shown.png"><button>Next slide, please</button>',
    "site_libs/reveal.js": b'label("Next slide, please")',
    "slides/a_files/figure-revealjs/shown.png": b"\x89PNG\0",
    "slides/both.png": b"\x89PNG\0",
    "slides/data.csv": b"1,2",
    "slides/other.html": b"",
    "damaged.zip": b"PK\x03\x04",
}


@pytest.fixture
def leaks(tmp_path):
    def found(more, secrets=SECRETS):
        files = CLEAN | {name: each if isinstance(each, bytes) else each.encode() for name, each in more.items()}
        first, again = (find_leaks(secrets, files, files.get, tmp_path / "memory") for _ in range(2))
        assert first == again
        return [(leak.file, leak.problem.place.line) for leak in first]

    return found


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.xml", text)
    return packed.getvalue()


def test_what_a_slide_or_a_library_says_too_is_no_leak(leaks):
    assert leaks({}) == []
    assert leaks({}, Secrets(SECRETS.notes, ["![](both.png)"])) == [("slides/a.html", 1)]


@pytest.mark.parametrize(
    "encoded",
    [
        lambda text: text,
        lambda text: "<p>Don’t tell them: the café’s exam is on <em>ROC</em>\ncurves</p>",
        lambda text: "… the café's exam is on ROC curves …",
        lambda text: "".join(f"&#{ord(letter)};" for letter in text),
        lambda text: html.escape(json.dumps(json.dumps(text.replace(" ", "\n")))),
        lambda text: f'<a href="?say={quote(text, safe="")}">',
        lambda text: f'<img src="data:text/plain;base64,{base64.b64encode(text.encode()).decode()}">',
        lambda text: base64.encodebytes(f"{'and so on ' * 3}{text}".encode()),
        lambda text: base64.urlsafe_b64encode(quote(json.dumps({"source": text})).encode()),
        lambda text: gzip.compress(text.encode()),
        lambda text: base64.b64encode(zipped(text)),
    ],
)
def test_the_text_is_found_however_it_is_encoded(leaks, encoded):
    assert leaks({"any.file": encoded(SECRET)}) == [("any.file", 1)]


def test_a_short_note_is_found_whole(leaks):
    assert leaks({"search.json": '{"text": "Answer: Bayes"}'}) == [("search.json", 4)]


def test_files_that_only_the_notes_use_are_found(leaks):
    picture, drawn = "images/the answer.png", "slides/a_files/figure-revealjs/cell-2-output-1.png"
    assert leaks({picture: b"\0", drawn: b"\0"}) == [(picture, 5), (drawn, 6)]
