"""A project's own pre-render and post-render commands. They run in the course itself, once a build, as in Quarto."""

import shlex
import subprocess
from pathlib import Path

from truedeck.project.course import CONFIG, Course
from truedeck.project.generated import output_folder
from truedeck.project.hooks import own_commands
from truedeck.project.profiles import project_variables
from truedeck.render.quarto import quarto_environment
from truedeck.system import toolchain
from truedeck.system.console import progress
from truedeck.system.errors import error_at

RUN_BY_QUARTO = (".py", ".r", ".ts", ".js", ".lua")


def run_own_scripts(course: Course, moment: str, files: list[Path]) -> None:
    """`files` are the documents before a render, and the pages after it."""
    if not (commands := own_commands(course.config, moment)):
        return
    tools = toolchain.quarto()
    environment = project_variables(course.root, course.profiles) | quarto_environment(course, tools)
    environment |= {
        "QUARTO_PROJECT_DIR": str(course.root),
        "QUARTO_PROJECT_ROOT": str(course.root),
        "QUARTO_PROJECT_OUTPUT_DIR": str(output_folder(course)),
        "QUARTO_PROJECT_RENDER_ALL": "1",
        f"QUARTO_PROJECT_{'INPUT' if moment == 'pre-render' else 'OUTPUT'}_FILES": "\n".join(map(course.name, files)),
    }
    for command in commands:
        progress(f"Running {command}")
        try:
            words = shlex.split(command)
            runner = [str(tools.program("quarto")), "run"] if words[0].lower().endswith(RUN_BY_QUARTO) else []
            subprocess.run([*runner, *words], cwd=course.root, env=environment, stdout=2, check=True)
        except (OSError, ValueError, IndexError, subprocess.CalledProcessError) as error:
            cause = "for the reason above" if isinstance(error, subprocess.CalledProcessError) else f"({error})"
            settings = next(
                (name for name, level in course.config_chain if command in own_commands(level, moment)), CONFIG
            )
            raise error_at(
                settings, None, f"the {moment} command `{command}` failed {cause}. Mend or remove it."
            ) from None
