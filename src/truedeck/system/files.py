"""Hashing, and writing that a crash cannot leave half done."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def json_bytes(value: object) -> bytes:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()


def fingerprint(*parts: object) -> str:
    return digest(json.dumps(parts, sort_keys=True, default=str).encode())


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its mode and any link to it. An equal file is left untouched."""
    path = path.resolve()
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_sealed(path: Path, value: object) -> None:
    """Write JSON with a checksum, so that `read_sealed` can tell if it was damaged."""
    write_atomically(path, json_bytes({"seal": digest(json_bytes(value)), "content": value}))


def read_sealed(path: Path) -> Any:
    """What `write_sealed` wrote, or None if it is missing or damaged."""
    try:
        sealed = json.loads(path.read_bytes())
        return sealed["content"] if sealed["seal"] == digest(json_bytes(sealed["content"])) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def walk(folder: Path) -> Iterator[Path]:
    """The files below a folder in a fixed order, without hidden ones and bytecode."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__pycache__")
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def remove_others(folder: Path, keep: set[Path]) -> None:
    for path in folder.glob("*"):
        if path not in keep and path.is_file():
            path.unlink()
