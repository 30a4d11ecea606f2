"""Adding files to a folder that may hold someone's work."""

from pathlib import Path

from truedeck.system.errors import UsageError

MAX_NAMED = 5


def write_new(root: Path, files: dict[str, bytes], remedy: str) -> None:
    """Write all of the files or, if anything is in the way of one, none."""
    taken = sorted({str(obstacle) for name in files if (obstacle := _obstacle(root / name))})
    if taken:
        names = ", ".join(taken[:MAX_NAMED]) + (f" and {len(taken) - MAX_NAMED} more" if taken[MAX_NAMED:] else "")
        raise UsageError(f"Nothing was written, because it would overwrite {names}. {remedy}.")
    written: list[Path] = []
    try:
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except BaseException:  # Left in place, they would stand in the way of the next try.
        for path in written:
            path.unlink()
        raise


def _obstacle(path: Path) -> Path | None:
    if path.exists() or path.is_symlink():
        return path
    return next((folder for folder in path.parents if folder.exists() and not folder.is_dir()), None)
