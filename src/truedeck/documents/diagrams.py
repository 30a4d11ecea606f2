"""The labels of a Graphviz or Mermaid diagram, apart from the numbers that lay it out."""

import re
from collections.abc import Iterator

from truedeck.documents.lines import Line

_DOT = re.compile(r"""\b(?:head|tail|x)?label\s*=\s*(?:"((?:\\.|[^"\\])*+)"|<(.*)>|([\w.]++))""")
_MERMAID = re.compile(r"""\"([^"]*+)"|[\[({|]([^\[\](){}|"]++)(?=[\])}|])|--\ ([^-"]++)--|:\ ([^"]++)$""")
_MERMAID_LAYOUT = re.compile(r"\s*(?:%%|style\b|classDef\b|linkStyle\b|click\b)|.*@\{|\s+\w+:\s")


def labels(language: str, lines: list[Line]) -> Iterator[Line]:
    if not (pattern := {"dot": _DOT, "mermaid": _MERMAID}.get(language)):
        return
    for line in lines:
        if not (_MERMAID_LAYOUT.match(line.text) if pattern is _MERMAID else line.text.lstrip().startswith("//")):
            for label in pattern.finditer(line.text):
                start, text = line.cut(*label.span(label.lastindex or 0))
                yield Line(start, re.sub(r"\\[nlr]", "  ", text))
