"""Add to a file of settings, leaving its comments, its order and all its other bytes alone."""

import json
import re

import yaml

from truedeck.project.yaml_files import YamlLoader, entry_of


def with_default(text: str, keys: tuple[str, ...], value: str) -> str:
    """With the nested setting, unless it is there."""
    root = yaml.compose(text, YamlLoader)
    if entry_of(root, *keys):
        return text
    depth = next((depth for depth in range(len(keys) - 1, 0, -1) if entry_of(root, *keys[:depth])), 0)
    name, parent = entry_of(root, *keys[:depth]) or (None, root) if depth else (None, root)
    missing = keys[depth:]
    in_braces = "".join(f"{key}: {{" for key in missing)[:-1] + value + "}" * (len(missing) - 1)
    if isinstance(parent, yaml.MappingNode) and parent.flow_style:
        return _insert(text, parent.start_mark.index + 1, in_braces + ", " * bool(parent.value))
    if name and parent and not isinstance(parent, yaml.MappingNode):  # it has nothing under it yet
        return _with_value(text, name, parent, f"{{{in_braces}}}")
    indent = parent.value[0][0].start_mark.column if isinstance(parent, yaml.MappingNode) else 0
    lines = "\n".join(f"{' ' * (indent + 2 * level)}{key}:" for level, key in enumerate(missing)) + f" {value}"
    if name and parent:
        return _insert(text, _end_of_line(text, _last(parent)), f"\n{lines}")
    return _insert(text, _end(text), f"\n\n{lines}") if text.strip() else f"{lines}\n"


def with_item(text: str, keys: tuple[str, ...], item: str) -> str:
    """With the item at the end of a list. A setting that holds one text becomes a list."""
    if not (entry := entry_of(yaml.compose(text, YamlLoader), *keys)):
        return with_default(text, keys, f"[{item}]")
    name, node = entry
    if isinstance(node, yaml.SequenceNode) and node.flow_style:
        after = node.value[-1].end_mark.index if node.value else node.end_mark.index - 1
        return _insert(text, after, f", {item}" if node.value else item)
    if isinstance(node, yaml.SequenceNode):
        dash = re.search(r"^[ ]*-", text[text.rfind("\n", 0, node.start_mark.index) + 1 :], re.MULTILINE)
        return _insert(text, _end_of_line(text, _last(node)), f"\n{dash[0] if dash else '-'} {item}")
    first = [] if node.tag.endswith(":null") else [json.dumps(node.value, ensure_ascii=False)]
    return _with_value(text, name, node, f"[{', '.join([*first, item])}]")


def _with_value(text: str, name: yaml.Node, old: yaml.Node, new: str) -> str:
    start, end = text.index(":", name.end_mark.index) + 1, len(text[: old.end_mark.index].rstrip())
    return f"{text[:start]} {new}{text[max(start, end) :]}"


def _last(node: yaml.Node) -> yaml.Node:
    """A block ends where the next thing begins, comments and all. Its last part ends where it is typed."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return node


def _end_of_line(text: str, node: yaml.Node) -> int:
    return (text + "\n").index("\n", len(text[: node.end_mark.index].rstrip()))


def _end(text: str) -> int:
    return len(re.sub(r"\n(?:\.\.\.|---)\s*$", "", text).rstrip("\n"))


def _insert(text: str, index: int, addition: str) -> str:
    return text[:index] + addition + text[index:]
