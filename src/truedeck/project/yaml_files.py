"""Files of settings, read and merged as Quarto does it."""

import re
from pathlib import Path
from typing import Any, ClassVar

import yaml

from truedeck.system.errors import CourseError

Mapping = dict[str, Any]
_Safe: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class YamlLoader(_Safe):  # type: ignore[misc]
    """Quarto reads YAML 1.2, in which `no` is Norwegian and a date is a text, and allows tags such as `!expr`."""

    yaml_implicit_resolvers: ClassVar[dict[str, list[Any]]] = {
        first: [(tag, form) for tag, form in forms if not tag.endswith((":timestamp", ":bool", ":value"))]
        for first, forms in _Safe.yaml_implicit_resolvers.items()
    }


YamlLoader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("(?i:true|false)$"), list("tTfF"))
YamlLoader.add_multi_constructor("!", lambda *_: None)


def read_yaml(path: Path, name: str) -> Mapping:
    try:
        content = yaml.load(path.read_bytes(), YamlLoader) or {}
    except (
        yaml.YAMLError,
        ValueError,
        KeyError,
        AttributeError,
    ) as error:  # the last three from `!!int a` and its like
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise CourseError(
            f"{name} is not valid YAML. Mend it where this says:\n{error}", file=name, line=line
        ) from None
    if not isinstance(content, dict):
        raise CourseError(f"{name} must hold `name: value` settings. Restore it from version control.", file=name)
    return content


def entry_of(node: yaml.Node | None, *keys: str) -> tuple[yaml.Node, yaml.Node] | None:
    """The nodes of a nested setting's name and value, which know where they stand."""
    entries = node.value if isinstance(node, yaml.MappingNode) else []
    found = next(((name, value) for name, value in entries if name.value == keys[0]), None)
    return entry_of(found[1], *keys[1:]) if found and keys[1:] else found


def line_of(path: Path, *keys: str) -> int:
    entry = entry_of(yaml.compose(path.read_bytes(), YamlLoader), *keys)
    return entry[0].start_mark.line + 1 if entry else 1


def merged(farther: Any, nearer: Any) -> Any:
    """A nearer value replaces a farther one, but mappings are merged and lists add up."""
    if isinstance(farther, dict) and isinstance(nearer, dict):
        return farther | {name: merged(farther.get(name), value) for name, value in nearer.items()}
    if farther and (isinstance(farther, list) or isinstance(nearer, list)):
        return [*as_list(farther), *(item for item in as_list(nearer) if item not in as_list(farther))]
    return nearer


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def texts(value: Any) -> list[str]:
    """A setting that is a text or a list of them. Quarto itself complains of anything else."""
    return [item for item in as_list(value) if isinstance(item, str)]


def setting(settings: Any, *keys: str) -> Any:
    """A nested setting, or None."""
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def metadata_files(settings: Mapping) -> list[str]:
    return [*texts(settings.get("metadata-file")), *texts(settings.get("metadata-files"))]


def first_of(folder: Path, *names: str) -> list[Path]:
    """The first of the files that exists, if any does."""
    return [folder / name for name in names if (folder / name).is_file()][:1]
