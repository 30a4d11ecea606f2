"""Find the pages among the files that Quarto wrote, and read them."""

import json
import re
from collections.abc import Container
from pathlib import PurePosixPath

from selectolax.lexbor import LexborHTMLParser

from truedeck.documents.reading import front_matter, read_file
from truedeck.project.course import Course
from truedeck.render.formulas import spell_out_formulas
from truedeck.render.page import Page, read_page
from truedeck.render.search import SEARCH_INDEX, as_shown
from truedeck.system.files import json_bytes

SOURCE = re.compile(rb'<script type="application/json" id="td-source">(.*?)</script>')
OTHER_FORMATS = (".pdf", ".docx", ".pptx", ".odt", ".epub")


def source_of(html: bytes) -> str | None:
    """The document that a page says it was made from."""
    found = SOURCE.search(html)
    return str(json.loads(found[1])[0]) if found else None


def default_output(source: str, suffix: str = ".html") -> str:
    return str(PurePosixPath(source).with_suffix(suffix))


def read_outputs(
    course: Course, sources: list[str], files: dict[str, bytes], not_pages: Container[str] = ()
) -> tuple[dict[str, bytes], list[Page]]:
    """The files with their search index mended, and the pages of these sources. `not_pages` are mere resources."""
    # Where the filters did not run, a page does not name its source, and the audit has to hear of it.
    expected = {default_output(source): source for source in sources}
    html = {name: content for name, content in files.items() if name.endswith(".html")}
    made_from = {
        name: source_of(content) or expected.get(name)
        for name, content in html.items()
        if name in expected or name not in not_pages
    }
    index = json.loads(files.get(SEARCH_INDEX, "[]"))
    pages = []
    for name, source in made_from.items():
        if source in sources:
            tree = LexborHTMLParser(html[name])
            page = read_page(source, name, tree, spell_out_formulas(course, tree))
            index = as_shown(index, page, tree)
            pages.append(page)
    for source in sorted(set(sources) - {page.source for page in pages}):
        if outputs := [name for suffix in OTHER_FORMATS if (name := default_output(source, suffix)) in files]:
            title = front_matter(read_file(course.root / source, source)).get("title") or PurePosixPath(source).stem
            pages.append(Page(source, outputs[0], re.sub(r"\[(.*?)\]\{.*?\}", r"\1", str(title))))
    return files | ({SEARCH_INDEX: json_bytes(index)} if SEARCH_INDEX in files else {}), pages
