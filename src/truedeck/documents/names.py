"""Names with a number in them, which a page shows to be names. They are no results anywhere on that page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise, takewhile

from truedeck.documents.segments import HIDDEN, Segment, Text

_MEASURES = r"(?:[ABDW]+IC|AUC|R?M[SA]P?E|[RTE]SS|SS[ERT]|S[DE]|IQR?|GDP|DF|USD|EUR|GBP|CHF)\b"
_OF_A_COURSE = r"\s\d{3,4}[A-Z]?(?<![KM])\b(?![.,]\d|\s?%)"
_COURSE = re.compile(rf"\b(?!{_MEASURES})([A-Z]{{2,7}}){_OF_A_COURSE}(?!\s[a-z])")
_SHEET = re.compile(rf"(?!{_MEASURES})[A-Z]{{2,7}} \d\d?(?=:| - )")
_LEAD = re.compile(
    rf"^[- \t*_{HIDDEN}]*+((?:[^\W\d_]++ ){{1,3}})([1-9]\d?\.)?(\d\d?)"
    rf"[*_{HIDDEN}]*+(?::\D|:?[ \t]*$| [-–—]+ \D| \()",
    re.MULTILINE,
)
_ITEM = re.compile(rf"[\s*_{HIDDEN}]*+(?P<name>(?P<number>\d\d?) +[-–—]+ +{HIDDEN}*[^\W\d_]\w*)")


def numbered_names(segments: list[Segment]) -> tuple[str, ...]:
    texts = [each for each in segments if isinstance(each, Text) and each.kind != "math"]
    return tuple(sorted({*_codes(texts), *_series(texts), *_items(texts)}))


def _codes(texts: list[Text]) -> Iterator[str]:
    """The "BIO 240" of a title or a footer, with other courses of that department, and the "AE 6" that opens one."""
    titles = [text.text for text in texts if text.context.role == "title"]
    yield from (sheet[0] for title in titles if (sheet := _SHEET.match(title)))
    for department in {department for title in titles for department in _COURSE.findall(title)}:
        course = re.compile(rf"\b{department}{_OF_A_COURSE}")
        yield from (code for text in texts if department in text.text for code in course.findall(text.text))


def _series(texts: list[Text]) -> Iterator[str]:
    """Such as "Pitfall 1:" and "Pitfall 2:", where they open headings, lines or cells and count up from 1."""
    numbers = defaultdict(set)
    for text in texts:
        for words, chapter, number in _LEAD.findall(text.text):
            if not words.islower() and (not chapter or text.context.role == "heading"):
                numbers[words + chapter].add(int(number))
    for name, found in numbers.items():
        series = list(takewhile(found.__contains__, count(1)))
        yield from (f"{name}{number}" for number in series if len(series) > 1)


def _items(texts: list[Text]) -> Iterator[str]:
    """Such as "11 – Clustering", where the numbers that open cells or bullets in this way mostly count up."""
    items = [item for text in texts if (item := _ITEM.match(text.text))]
    counted = [pair for pair in pairwise(items) if int(pair[1]["number"]) == int(pair[0]["number"]) + 1]
    if len(counted) > max(2, len(items) / 2):
        yield from (item["name"].replace(HIDDEN, "") for pair in counted for item in pair)
