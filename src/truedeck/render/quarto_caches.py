"""Quarto's own caches, which every render gets a private copy of.

Shared, they are rewritten in place while another render reads them. Left empty, they cost a second a page.
"""

import sys
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from truedeck.system import toolchain
from truedeck.system.files import fingerprint, read_sealed, walk, write_atomically, write_sealed

# The variable by which Quarto finds its cache, and the way from there.
VARIABLE, BELOW = ("HOME", "Library/Caches/quarto") if sys.platform == "darwin" else ("XDG_CACHE_HOME", "quarto")
# Within a render's folder. Quarto files both by a hash of the theme's source, so neither can go out of date.
KEPT = (f"cache/{BELOW}/sass", "course/.quarto/project-cache")


@contextmanager
def private_caches(folder: Path, page: str) -> Iterator[dict[str, str]]:
    """Fill them, give the variables that point Quarto at them, and save them after a good render."""
    # Pages in one folder mostly share a theme.
    saved = toolchain.cache() / "themes" / fingerprint(toolchain.QUARTO, Path(page).parent)
    for name, content in (read_sealed(saved) or {}).items():
        write_atomically(folder / name, b64decode(content))
    # The kernel inherits the variable, and must still find all else that is there.
    link_all_but(BELOW, Path.home() if VARIABLE == "HOME" else toolchain.cache().parent, folder / "cache")
    yield {VARIABLE: str(folder / "cache"), "DENO_DIR": str(toolchain.cache() / "deno")}
    files = [path for name in KEPT for path in walk(folder / name)]
    write_sealed(saved, {str(path.relative_to(folder)): b64encode(path.read_bytes()).decode() for path in files})


def link_all_but(private: str, original: Path, twin: Path) -> None:
    """Make `twin` look like `original`, except at one path below it."""
    for name in private.split("/"):
        twin.mkdir(parents=True, exist_ok=True)
        for other in original.glob("*"):
            if other.name != name:
                (twin / other.name).symlink_to(other)
        original, twin = original / name, twin / name
