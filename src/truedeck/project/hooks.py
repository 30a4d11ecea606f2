"""The commands that a project has Quarto run before and after a render."""

import yaml

from truedeck.project.yaml_files import Mapping, YamlLoader, entry_of, setting, texts

MOMENTS = ("pre-render", "post-render")


def is_truedecks(command: str, moment: str) -> bool:
    return f"hook {moment}" in command


def own_commands(config: Mapping, moment: str) -> list[str]:
    return [command for command in texts(setting(config, "project", moment)) if not is_truedecks(command, moment)]


def without_hooks(settings: str) -> str:
    """A file of settings that names no such commands. The rest stays as typed, for Quarto to read its own way."""
    for moment in MOMENTS:
        if entry := entry_of(yaml.compose(settings, YamlLoader), "project", moment):
            name, value = entry
            last = value.value[-1] if isinstance(value, yaml.SequenceNode) and not value.flow_style else value
            taken = settings[name.start_mark.index : last.end_mark.index]
            lines = "\n" * taken.count("\n")
            settings = f"{settings[: name.start_mark.index]}{moment}: []{lines}{settings[last.end_mark.index :]}"
    return settings
