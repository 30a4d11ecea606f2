"""Which pages of a site belong together as a lecture."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from truedeck.render.page import Page
from truedeck.site.downloads import HOME_PAGE

NOTES = "notes"


@dataclass(frozen=True)
class Lecture:
    number: int
    pages: list[Page]  # decks first, then the notes, then any others


def folder_of(page: Page) -> str:
    return page.output.rpartition("/")[0].partition("/")[0]


def sort_into_lectures(pages: list[Page]) -> tuple[list[Lecture], list[Page]]:
    """A deck or notes, with the pages of the same name in other folders, are one lecture. The rest come second."""
    listed = [page for page in pages if page.output not in (HOME_PAGE, "404.html")]
    listed.sort(
        key=lambda page: (_in_counting_order(_name(page)), not page.is_deck, folder_of(page) != NOTES, page.output)
    )
    names = {_name(page): list[Page]() for page in listed if page.is_deck or folder_of(page) == NOTES}
    others: list[Page] = []
    for page in listed:
        names.get(_name(page), others).append(page)
    # The numbers that the files begin with, if they can serve, so that a gap in the course stays one.
    typed = [int(number[0]) for name in names if (number := re.match(r"\d{1,3}(?!\d)", name))]
    numbers = typed if len(set(typed)) == len(names) else range(1, len(names) + 1)
    return [Lecture(*each) for each in zip(numbers, names.values(), strict=True)], others


def _name(page: Page) -> str:
    return str(PurePosixPath(page.source.split("/", 1)[-1]).with_suffix(""))


def _in_counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
