"""YAML: front matter and the options of a cell. Only the fields that are shown are read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import yaml

from truedeck.documents.attributes import MARKDOWN_FIELD, is_shown
from truedeck.documents.inline import read_html, read_inline, read_plain
from truedeck.documents.lines import Line, join
from truedeck.documents.segments import HIDDEN, Context, Included, Metadata, Segment, malformed
from truedeck.problems.problem import Problem, Span
from truedeck.project.yaml_files import YamlLoader

HTML_INCLUDE = re.compile(r"include-(?:before|after)(?:-body)?")
MARKDOWN_INCLUDE = re.compile(r"(?:body|margin)-(?:header|footer)")
TITLE = re.compile(r"(?:sub|page)?title|description|(?:page-)?footer")
HOLDS_A_MARK = re.compile(r"\]\{[^{}]*\b(?:v|claim)=|\$[^$]*\\val\s*[\[{]")
DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)


def read_yaml(lines: list[Line], context: Context) -> list[Segment] | None:
    """None if the lines are no mapping, and so are not metadata to Pandoc."""
    # An empty first line, because `join` gives back the margins of the later ones only.
    margin = lines[1].start - lines[0].end if len(lines) > 1 else 1
    block = join([Line(lines[0].start - margin, ""), *lines])
    loader = YamlLoader(block.text)
    try:
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            return None
        found = list(_shown(root, "", block, replace(context, yaml=True), set()))
        for name, value in root.value:
            if name.value in ("truedeck", "lang"):
                entry = {name.value: loader.construct_object(value, deep=True)}
                found.append(Metadata(block.start + name.start_mark.index, entry))
    except (yaml.YAMLError, ValueError, KeyError, AttributeError) as error:  # the others from `!!int a` and its like
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character or a tag")
        start = block.start + min(mark.index if mark else 0, len(block.text))
        return [malformed(start, 1, f"this is not valid YAML ({cause}). Put a text that holds marks in single quotes")]
    return found


def _shown(
    node: yaml.Node, name: str, block: Line, context: Context, visited: set[tuple[int, str]]
) -> Iterator[Segment]:
    if (id(node), name) in visited:  # an alias can lead back
        return
    visited.add((id(node), name))
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from _shown(value, _field(name, str(key.value)), block, context, visited)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _shown(item, name, block, context, visited)
    elif isinstance(node, yaml.ScalarNode):
        yield from _scalar(name, node.value, _as_typed(node, block), context)


def _field(outer: str, name: str) -> str:
    if HTML_INCLUDE.fullmatch(outer):
        return "html" if name == "text" else outer
    return outer if outer == "page-footer" else name


def _scalar(name: str, value: str, typed: Line, context: Context) -> list[Segment]:
    lenient = replace(context, lenient=True)
    if is_shown(name):
        context = replace(context, role="title") if TITLE.fullmatch(name) else context
        return (read_inline if MARKDOWN_FIELD.fullmatch(name) else read_plain)(typed, context)
    if name == "html":
        return read_html(typed, lenient)
    if HTML_INCLUDE.fullmatch(name):
        return [Included(typed.start, value, False)] if value and not value.endswith((".tex", ".typ")) else []
    if MARKDOWN_INCLUDE.fullmatch(name):
        is_file = re.fullmatch(r"\S+\.(?:q?md|html)", value)
        return [Included(typed.start, value, True)] if is_file else read_inline(typed, lenient)
    if name.startswith("date") and (day := DATE.fullmatch(value)):
        try:
            date(*map(int, day.groups()))
        except ValueError:
            message = f"there is no day {value}, so the page will show another. Correct it"
            return [Problem(Span.of(*typed), "date", message, severity="warning")]
    return read_inline(typed, lenient) if HOLDS_A_MARK.search(value) else []


def _as_typed(node: yaml.ScalarNode, block: Line) -> Line:
    value = block.cut(node.start_mark.index, node.end_mark.index)
    if node.style in ("|", ">"):
        return value.cut(len(value.text.partition("\n")[0]))
    if node.style == '"':
        value = Line(value.start, re.sub(r'\\([\\"])|\\n', lambda escape: HIDDEN + (escape[1] or " "), value.text))
    return value.cut(1, -1) if node.style else value
