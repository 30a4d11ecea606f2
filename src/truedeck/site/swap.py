"""Put a finished site in the place of the last one, so that there is a whole site there at every moment."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

from truedeck.render.store import Store
from truedeck.system.files import file_digest, read_sealed, write_atomically, write_sealed

AT_FDCWD, EXCHANGE = -100, 2


def publish(store: Store, files: dict[str, str], site: Path) -> None:
    site = site.resolve()
    staging, previous = (site.with_name(f"{site.name}-{role}") for role in ("staging", "previous"))
    present = {
        os.path.relpath(path := Path(parent, name), site): file_digest(path)
        for parent, _, names in os.walk(site)
        for name in names
    }
    shutil.rmtree(staging, ignore_errors=True)
    if present != files:
        for folder in sorted({(staging / name).parent for name in files} | {staging}):
            folder.mkdir(parents=True, exist_ok=True)
        for name, blob in files.items():
            if present.get(name) != blob or not _link(site / name, staging / name):
                shutil.copyfile(store.blobs / blob, staging / name)
        if not site.exists():
            staging.rename(site)
        elif not _exchange(staging, site):
            shutil.rmtree(previous, ignore_errors=True)
            site.rename(previous)
            staging.rename(site)
    for leftover in (staging, previous):
        shutil.rmtree(leftover, ignore_errors=True)


def publish_among(store: Store, files: dict[str, str], folder: Path) -> None:
    """Into a folder that also holds the owner's files. Of what is there, only downloads that are out of date go."""
    listing = store.receipts.with_name("published")
    for name, blob in (read_sealed(listing) or {}).items():
        if name not in files and file_digest(folder / name) == blob:
            (folder / name).unlink()
    for name, blob in files.items():
        write_atomically(folder / name, store.read(blob))
    write_sealed(listing, {name: blob for name, blob in files.items() if name.startswith("downloads/")})


def _link(existing: Path, new: Path) -> bool:
    try:
        new.hardlink_to(existing)
    except OSError:  # not every file system can
        return False
    return True


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step, where the system and the file system can."""
    system, first, second = ctypes.CDLL(None), os.fsencode(one), os.fsencode(other)
    if sys.platform == "darwin":
        return bool(system.renamex_np(first, second, EXCHANGE) == 0)
    return hasattr(system, "renameat2") and system.renameat2(AT_FDCWD, first, AT_FDCWD, second, EXCHANGE) == 0
