"""A page's formulas, tried with the library that will typeset them in the browser."""

import json

from selectolax.lexbor import LexborHTMLParser

from truedeck.project.course import Course
from truedeck.render.bundle import formula_reader
from truedeck.system import toolchain
from truedeck.system.files import fingerprint, read_sealed, write_sealed


def spell_out_formulas(course: Course, tree: LexborHTMLParser) -> list[list[str]]:
    """Give each formula its reading as plain text, in `data-plain`. Returns the TeX and error of any that fail."""
    spans = tree.css("span.math")
    method = next((name for name in ("mathjax", "katex") if tree.css_first(f"script[src$='/{name}.js']")), None)
    if not spans or not method:
        return []
    scripts = [text for script in tree.css("script:not([src])") if "MathJax" in (text := script.text())]
    formulas = [[span.text(), "display" in (span.attributes.get("class") or "")] for span in spans]
    readings = _read(
        course, {"method": method, "scripts": scripts, "formulas": formulas, "isDeck": bool(tree.css_first(".reveal"))}
    )
    for span, reading in zip(spans, readings, strict=True):
        span.attrs["data-plain"] = reading.get("text", "")
    return [
        [span.text(), reading["error"]] for span, reading in zip(spans, readings, strict=True) if "error" in reading
    ]


def _read(course: Course, request: dict[str, object]) -> list[dict[str, str]]:
    """Most edits leave a page's formulas as they were, and need not wait for Node."""
    reader = formula_reader(course)
    known = course.cache / "formulas" / fingerprint(reader, request)
    readings: list[dict[str, str]] | None = read_sealed(known)
    if readings is None:
        readings = json.loads(toolchain.node().run("node", str(reader), cwd=course.root, given=json.dumps(request)))
        write_sealed(known, readings)
    return readings
