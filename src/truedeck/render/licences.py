"""The licence notices of the packages in the browser bundle, which must go wherever their code and fonts go."""

import json
import re
from pathlib import Path

PACKAGE = re.compile(r".*node_modules/(@[^/]+/)?[^/]+")
NOTICE_FILE = re.compile(r"(licen[cs]e|notice|copying)\b", re.IGNORECASE)
# These would end the comment, or the element that a one-file deck holds it in.
ENDS_EARLY = re.compile(r"(?<=\*)(?=/)|(?<=<)(?=[/!])")


def add_notices(metafile: Path, working_folder: Path) -> None:
    """End each script with its notices and its stylesheet's, because a one-file deck keeps scripts whole."""
    packages: dict[Path, set[Path]] = {}
    for name, output in json.loads(metafile.read_bytes())["outputs"].items():
        used = (PACKAGE.match(file) for file, share in output["inputs"].items() if share["bytesInOutput"])
        script = metafile.with_name(Path(name).with_suffix(".js").name)
        packages.setdefault(script, set()).update(working_folder / match[0] for match in used if match)
    for script, folders in packages.items():
        script.write_bytes(script.read_bytes() + _comment(folders).encode())


def _comment(packages: set[Path]) -> str:
    holders: dict[str, list[str]] = {}
    for folder in sorted(packages):
        about = json.loads((folder / "package.json").read_bytes())
        texts = [file.read_text("utf-8") for file in sorted(folder.iterdir()) if NOTICE_FILE.match(file.name)]
        notice = "\n\n".join(texts).strip() or f"Under the licence {about['license']}."
        holders.setdefault(notice, []).append(f"{about['name']} {about['version']}")
    notices = "".join(f"\n==== {', '.join(names)} ====\n\n{notice}\n" for notice, names in holders.items())
    return f"/*! Licence notices\n{ENDS_EARLY.sub(' ', notices)}*/\n"
