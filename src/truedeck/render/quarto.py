"""Run Quarto in a copy of the course that holds only that render's inputs."""

import os
import re
import shutil
import subprocess
import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from truedeck.compute.r.installation import rscript, with_library
from truedeck.compute.variables import DEFAULT_ENVIRONMENT
from truedeck.project.course import Course
from truedeck.project.generated import FREEZE, FROZEN_REVEAL
from truedeck.project.packages import python_for_cells
from truedeck.project.profiles import project_variables
from truedeck.project.yaml_files import setting
from truedeck.render import second_run
from truedeck.render.inputs import WHOLE_PROJECT, Inputs
from truedeck.render.quarto_caches import private_caches
from truedeck.render.quarto_shortcuts import REFUSED_SETTINGS, common_formats_only, remembered_styles
from truedeck.render.sandbox import fill_sandbox
from truedeck.system import toolchain
from truedeck.system.console import progress
from truedeck.system.errors import CourseError
from truedeck.system.files import digest
from truedeck.system.machine import temporary_folder
from truedeck.system.processes import end_with_offspring
from truedeck.system.toolchain import Tools

OUTPUT = "_site"
COLOURS = re.compile(r"\x1b\[[\d;]*m")
NOISE = re.compile(r"Stack trace:\n(\s+at .*\n?)+|Starting \w+ kernel.*\n(Done\n)?")
WARNING = re.compile(r"^\[?WARN(?:ING)?\]?(?: \(.*?\))?:? (.*)", re.MULTILINE)
# Jupyter draws these at random, which would make every render differ.
CELL_ID = re.compile(rb'<div id="[0-9a-f]{8}" class="cell')


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]  # by name within the site
    frozen: dict[str, bytes]  # what Quarto changed in `_freeze/`, by name within the course
    unconfirmed: set[str]  # pages whose output could not be held to what they recorded


def quarto_environment(course: Course, tools: Tools) -> dict[str, str]:
    python = python_for_cells(course)
    environment = {**DEFAULT_ENVIRONMENT, **tools.environment(), **({"QUARTO_PYTHON": python} if python else {})}
    return environment | {"QUARTO_PROFILE": ",".join(course.profiles), "TRUEDECK_RENDERING": "1"}


class Renderer:
    """Renders from several threads at once, until `stop` ends whatever is still running."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.tools = toolchain.quarto()
        self.environment = quarto_environment(course, self.tools)
        self.running: set[subprocess.Popen[str]] = set()
        self.stopped = False
        self.starting = threading.Lock()

    def render(self, inputs: Inputs, *options: str) -> Rendered:
        with temporary_folder() as folder:
            sandbox = fill_sandbox(self.course, inputs, folder)
            second_run.listen(sandbox)
            # Without the flag, Quarto would run a single page's code although it is frozen.
            arguments = [] if inputs.page == WHOLE_PROJECT else [f"./{inputs.page}", "--use-freezer"]
            arguments += ["--to", ",".join(inputs.formats)] if inputs.formats else []
            environment = self.environment | {"QUARTO_PROFILE": ",".join(inputs.profiles), "TMPDIR": str(folder)}
            environment |= self._module_path(sandbox, inputs) | remembered_styles(self.tools, sandbox)
            environment |= self._r_library(inputs)
            with private_caches(folder, inputs.page) as variables:
                run = partial(self._quarto, sandbox, [*arguments, *options])
                status, said = run(common_formats_only(self.tools) | environment | variables)
                if status and REFUSED_SETTINGS.search(said):
                    status, said = run(environment | variables)
                said = NOISE.sub("", COLOURS.sub("", said)).replace(f"{sandbox}/", "").strip()
                if status:
                    message = f"{said}\n\nQuarto could not render {inputs.page}, for the reason above."
                    raise CourseError(message, file="" if inputs.page == WHOLE_PROJECT else inputs.page)
            for warning in WARNING.findall(said):
                progress(f"{inputs.page}: Quarto warns: {warning}")
            unconfirmed = second_run.compare(self.course, sandbox, inputs.runs)
            files = _files_in(sandbox / OUTPUT, sandbox / OUTPUT)
            shutil.rmtree(sandbox / FROZEN_REVEAL, ignore_errors=True)
            frozen = _files_in(sandbox / FREEZE, sandbox)
        frozen = {name: content for name, content in frozen.items() if digest(content) != inputs.copied.get(name)}
        # Quarto adds to the shared libraries even when it ran no code, which would put every frozen page out of date.
        ran_code = any(not name.startswith(f"{FREEZE}/site_libs/") for name in frozen)
        return Rendered(
            {
                name: CELL_ID.sub(b'<div class="cell', content) if name.endswith(".html") else content
                for name, content in files.items()
                if inputs.made.get(f"{OUTPUT}/{name}") != content
            },
            frozen if ran_code else {},
            unconfirmed,
        )

    def _module_path(self, sandbox: Path, inputs: Inputs) -> dict[str, str]:
        """A cell imports the modules beside its page, also where `execute-dir` has it run from the root."""
        if inputs.page == WHOLE_PROJECT or setting(self.course.config, "project", "execute-dir") != "project":
            return {}
        own = (project_variables(self.course.root, self.course.profiles) | self.environment).get("PYTHONPATH")
        return {"PYTHONPATH": os.pathsep.join(filter(None, [own, str((sandbox / inputs.page).parent)]))}

    def _r_library(self, inputs: Inputs) -> dict[str, str]:
        if not any("r" in run.languages for run in inputs.runs.values()) or not (program := rscript(self.course)):
            return {}
        own = project_variables(self.course.root, self.course.profiles) | self.environment
        return {"QUARTO_R": program, **with_library(program, own)}

    def stop(self) -> None:
        with self.starting:
            self.stopped = True
            for process in list(self.running):
                end_with_offspring(process.pid)

    def _quarto(self, sandbox: Path, arguments: list[str], environment: dict[str, str]) -> tuple[int, str]:
        with self.starting:
            if self.stopped:
                return 1, "The build was stopped."
            process = subprocess.Popen(
                [self.tools.program("quarto"), "render", *arguments, "--output-dir", OUTPUT, "--no-execute-daemon"],
                cwd=sandbox,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,  # so that `stop` reaches Pandoc and the kernel too
            )
            self.running.add(process)
        said, _ = process.communicate()
        self.running.discard(process)
        return process.returncode, said


def _files_in(folder: Path, root: Path) -> dict[str, bytes]:
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
