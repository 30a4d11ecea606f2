"""The programs that truedeck installs for itself, into the user's cache."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_cache_path

from truedeck.system.console import progress
from truedeck.system.errors import UsageError
from truedeck.system.files import file_digest, fingerprint, write_atomically
from truedeck.system.locks import locked

# Quarto's recipe fixes its Pandoc, Deno and Typst, but takes any esbuild and dart-sass.
QUARTO = ("quarto=1.9.38", "esbuild=0.28.0", "dart-sass=1.100.0")
NODE = ("nodejs=22.22.2",)
FIREFOX = ("firefox=157.0", "geckodriver=0.37.1")
FIREFOX_LINUX_LIBRARIES = ("gtk3", "alsa-lib", "xorg-libxtst", "dbus")


@dataclass(frozen=True)
class Tools:
    prefix: Path
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def programs(self) -> Path:
        return self.prefix if sys.platform == "win32" else self.prefix / "bin"

    def program(self, name: str) -> Path:
        return self.programs / (f"{name}.exe" if sys.platform == "win32" else name)

    def environment(self) -> dict[str, str]:
        return {**os.environ, **self.variables, "PATH": f"{self.programs}{os.pathsep}{os.environ['PATH']}"}

    def run(self, name: str, *arguments: str, cwd: Path, given: str = "") -> str:
        done = subprocess.run(
            [self.program(name), *arguments],
            cwd=cwd,
            env=self.environment(),
            input=given,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise RuntimeError(f"{name} said:\n{done.stdout}{done.stderr}")
        return done.stdout


def cache() -> Path:
    return user_cache_path("truedeck")


def install_once(name: str, version: object, doing: str, install: Callable[[Path], None]) -> Path:
    """A folder of the cache that `install` has filled. One that is unfinished or damaged is filled afresh."""
    folder = cache() / f"{name}-{fingerprint(version)[:12]}"
    stamp = folder / ".complete"
    if _is_whole(stamp):
        return folder
    try:
        with locked(cache() / f"{name}.lock", f"another truedeck, which is {doing.lower()}"):
            if not _is_whole(stamp):
                progress(f"{doing} (once) ...")
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                install(folder)
                files = [path for path in folder.iterdir() if path.is_file()]
                write_atomically(stamp, "".join(f"{file_digest(path)} {path.name}\n" for path in files).encode())
    except UsageError:
        raise
    except Exception as error:  # rattler's errors share no base class
        raise UsageError(
            f"{doing} failed: {error}\nCheck the network, and that {cache()} can be written, then run this again."
        ) from error
    return folder


def _is_whole(stamp: Path) -> bool:
    """The stamp has digests of the files beside it. Those in sub-folders are too many to read each time."""
    if not stamp.exists():
        return False
    listed = (line.partition(" ") for line in stamp.read_text("utf-8", "replace").splitlines())
    return all(file_digest(stamp.parent / name) == expected for expected, _, name in listed)


def conda(name: str, *specs: str) -> Tools:
    """Packages from conda-forge."""

    def install(prefix: Path) -> None:
        with _downloads() as downloads:
            # In a process of its own, where Ctrl-C stops it and its threads cannot outlive it.
            command = [sys.executable, "-P", "-m", "truedeck.system.conda", str(prefix), str(downloads), *specs]
            if subprocess.run(command, stdout=2).returncode:
                raise RuntimeError("see the reason above.")

    return Tools(install_once(name, specs, f"Installing {specs[0].replace('=', ' ')}", install))


@contextmanager
def _downloads() -> Iterator[Path]:
    """A folder that goes once its packages are installed. After a failure it stays, for the next try to go on."""
    with locked(cache() / "downloads.lock", "another truedeck, which is downloading"):
        yield cache() / "downloads"
        shutil.rmtree(cache() / "downloads", ignore_errors=True)


def quarto() -> Tools:
    if sys.platform == "win32":
        raise UsageError("On Windows, this command needs WSL. `check`, `update` and your own `quarto render` do not.")
    prefix = conda("quarto", *QUARTO).prefix
    # What activating the environment would set, but with a path to deno_dom that exists.
    places = {
        "QUARTO_DENO": "bin/deno",
        "QUARTO_DENO_DOM": "lib/deno_dom.dylib" if sys.platform == "darwin" else "lib/deno_dom.so",
        "QUARTO_PANDOC": "bin/pandoc",
        "QUARTO_ESBUILD": "bin/esbuild",
        "QUARTO_TYPST": "bin/typst",
        "QUARTO_DART_SASS": "bin/sass",
        "QUARTO_SHARE_PATH": "share/quarto",
        "QUARTO_CONDA_PREFIX": "",
    }
    return Tools(prefix, {variable: str(prefix / place) for variable, place in places.items()})


def node() -> Tools:
    """Apart from Quarto, because a project that its owner's Quarto renders needs only this."""
    return conda("node", *NODE)


def firefox() -> Tools:
    prefix = conda("firefox", *FIREFOX, *(FIREFOX_LINUX_LIBRARIES if sys.platform == "linux" else ())).prefix
    return Tools(prefix, {"LD_LIBRARY_PATH": str(prefix / "lib"), "FONTCONFIG_PATH": str(prefix / "etc/fonts")})


def node_modules(project: Path) -> Path:
    """The packages that a folder's `package-lock.json` pins, installed outside that folder."""
    manifests = [project / "package.json", project / "package-lock.json"]

    def install(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        tools = node()
        npm = tools.prefix / ("" if sys.platform == "win32" else "lib") / "node_modules/npm/bin/npm-cli.js"
        with _downloads() as downloads:
            quietly = ["--ignore-scripts", "--no-audit", "--no-fund", f"--cache={downloads}"]
            tools.run("node", str(npm), "ci", *quietly, cwd=folder)

    version = [file_digest(manifest) for manifest in manifests]
    return install_once("npm", version, "Installing JavaScript packages", install) / "node_modules"
