"""Run Quarto on one page, in a copy of the course that holds only that page's inputs."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from truedeck.compute.run import DEFAULT_ENVIRONMENT
from truedeck.project.course import CONFIG, Course
from truedeck.render.inputs import Inputs
from truedeck.render.quarto_caches import private_caches
from truedeck.system import toolchain
from truedeck.system.console import progress
from truedeck.system.errors import CourseError
from truedeck.system.files import digest

OUTPUT = "_site"
COLOURS = re.compile(r"\x1b\[[\d;]*m")
NOISE = re.compile(r"Stack trace:\n(\s+at .*\n?)+|Starting \w+ kernel.*\n(Done\n)?")
WARNING = re.compile(r"^\[?WARN(?:ING)?\]?(?: \(.*?\))?:? (.*)", re.MULTILINE)
# Jupyter draws these at random, which would make every render differ.
CELL_ID = re.compile(rb'<div id="[0-9a-f]{8}" class="cell')


class Renderer:
    """Renders from several threads at once, until `stop` ends whatever is still running."""

    def __init__(self, course: Course, profile: str | None) -> None:
        self.course = course
        self.profile = profile
        self.tools = toolchain.quarto()
        self.running: set[subprocess.Popen[str]] = set()
        self.stopped = False
        self.starting = threading.Lock()

    def render(self, inputs: Inputs, *options: str) -> dict[str, bytes]:
        """All that Quarto writes for the page, by name within the site."""
        with TemporaryDirectory(prefix="truedeck-", ignore_cleanup_errors=True) as folder:
            sandbox = Path(folder).resolve() / "course"
            self._fill(sandbox, inputs)
            profile = ["--profile", self.profile] if self.profile else []
            with private_caches(sandbox.parent, inputs.page) as variables:
                status, said = self._quarto(sandbox, variables, inputs.page, *profile, *options)
                said = NOISE.sub("", COLOURS.sub("", said)).replace(f"{sandbox}/", "").strip()
                if status:
                    raise CourseError(f"{said}\n\nQuarto could not render {inputs.page}, for the reason above.")
            for warning in WARNING.findall(said):
                progress(f"{inputs.page}: Quarto warns: {warning}")
            site = sandbox / OUTPUT
            files = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
        return {
            name: CELL_ID.sub(b'<div class="cell', content) if name.endswith(".html") else content
            for name, content in sorted(files.items())
        }

    def stop(self) -> None:
        with self.starting:
            self.stopped = True
            for process in list(self.running):
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def _fill(self, sandbox: Path, inputs: Inputs) -> None:
        files = {name: (self.course.root / name).read_bytes() for name in inputs.copied}
        for name, content in files.items():
            if digest(content) != inputs.copied[name]:
                raise CourseError(f"{name} was saved while the build ran. Build again.")
        # The hooks would only start Python to find that they have nothing to do.
        config = yaml.safe_load(files[CONFIG])
        for hook in ("pre-render", "post-render"):
            commands = config.get("project", {}).pop(hook, [])
            listed = [commands] if isinstance(commands, str) else commands
            if others := [command for command in listed if f"hook {hook}" not in command]:
                config["project"][hook] = others
        files[CONFIG] = yaml.safe_dump(config, allow_unicode=True, sort_keys=False).encode()
        for name, content in (files | inputs.made).items():
            path = (sandbox / name).resolve()
            if not path.is_relative_to(sandbox):
                raise CourseError(f"{inputs.page} uses {name}, which is outside the course. Move it into the course.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def _quarto(self, sandbox: Path, variables: dict[str, str], *arguments: str) -> tuple[int, str]:
        environment = {**DEFAULT_ENVIRONMENT, **self.tools.environment(), **variables}
        environment |= {"QUARTO_PYTHON": sys.executable, "TRUEDECK_RENDERING": "1", "TMPDIR": str(sandbox.parent)}
        environment.pop("QUARTO_PROFILE", None)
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
