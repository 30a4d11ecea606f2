"""Which profiles are active, by Quarto's rules."""

import re
from pathlib import Path

from dotenv import dotenv_values

from truedeck.project.yaml_files import Mapping, as_list, setting, texts

STUDENT = "student"


def active_profiles(root: Path, asked: str | None, config: Mapping, local: Mapping) -> list[str]:
    """The first has the last word. `local` is what `_quarto.yml.local` says."""
    choices = (
        asked,
        project_variables(root, []).get("QUARTO_PROFILE"),
        ",".join(texts(setting(local, "profile", "default"))),
        ",".join(texts(setting(config, "profile", "default"))),
    )
    active = re.findall(r"[^ ,]+", next(filter(None, choices), ""))
    groups = as_list(setting(config, "profile", "group"))
    for group in map(texts, [groups] if texts(groups) else groups):
        active += group[:1] if set(group).isdisjoint(active) else []
    return active


def project_variables(root: Path, profiles: list[str]) -> dict[str, str]:
    """What the project's `_environment` files set."""
    names = ["_environment", *(f"_environment-{profile}" for profile in reversed(profiles)), "_environment.local"]
    return {
        variable: value
        for name in names
        if (root / name).is_file()
        for variable, value in dotenv_values(root / name, encoding="utf-8-sig").items()
        if value is not None
    }
