"""YAML: front matter and the options of a cell. Only the fields that are shown are read."""

import re
from collections.abc import Iterator
from dataclasses import replace

import yaml

from truedeck.documents.attributes import MARKDOWN_FIELD, is_shown
from truedeck.documents.inline import read_inline, read_plain
from truedeck.documents.lines import Line, join
from truedeck.documents.segments import HIDDEN, Context, Metadata, Segment, malformed
from truedeck.project.course import YAML_LOADER


def read_yaml(lines: list[Line], context: Context) -> list[Segment] | None:
    """None if the lines are no mapping, and so are not metadata to Pandoc."""
    # An empty first line, because `join` gives back the margins of the later ones only.
    margin = lines[1].start - lines[0].end if len(lines) > 1 else 1
    block = join([Line(lines[0].start - margin, ""), *lines])
    loader = YAML_LOADER(block.text)
    try:
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            return None
        found = list(_shown(root, "", block, replace(context, yaml=True), set()))
        for name, value in root.value:
            if name.value == "truedeck":
                found.append(Metadata(block.start + name.start_mark.index, loader.construct_object(value, deep=True)))
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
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
            yield from _shown(value, name if name == "page-footer" else str(key.value), block, context, visited)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _shown(item, name, block, context, visited)
    elif isinstance(node, yaml.ScalarNode) and is_shown(name):
        read = read_inline if MARKDOWN_FIELD.fullmatch(name) else read_plain
        yield from read(_as_typed(node, block), context)


def _as_typed(node: yaml.ScalarNode, block: Line) -> Line:
    value = block.cut(node.start_mark.index, node.end_mark.index)
    if node.style in ("|", ">"):
        return value.cut(len(value.text.partition("\n")[0]))
    if node.style == '"':
        value = Line(value.start, re.sub(r'\\([\\"])|\\n', lambda escape: HIDDEN + (escape[1] or " "), value.text))
    return value.cut(1, -1) if node.style else value
