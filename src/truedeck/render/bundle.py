"""The scripts, styles and fonts that pages load, bundled from the extension and its npm packages."""

import re
from pathlib import Path

from truedeck.project.course import Course
from truedeck.system import toolchain
from truedeck.system.errors import CourseError
from truedeck.system.files import file_digest, fingerprint, walk, write_atomically

FOLDER = "_extensions/truedeck"
BUNDLE = ("page.js", "page.css", "ojs.js", "ojs.css")
# Every browser reads the first format that a font offers, woff2.
OLDER_FONT_FORMATS = re.compile(rb",\s*url\([^)]*\.(?:woff|ttf)\)\s*format\([^)]*\)")


def write_bundle(course: Course) -> None:
    extension = course.root / FOLDER
    sources = [*walk(extension / "browser"), extension / "package-lock.json"]
    version = [toolchain.QUARTO, file_digest(Path(__file__)), *map(file_digest, sources)]
    made = toolchain.install_once(
        "bundle", fingerprint(version), "Bundling the browser scripts", lambda folder: _bundle(extension, folder)
    )
    for name in BUNDLE:
        write_atomically(course.artifacts / "bundle" / name, (made / name).read_bytes())


def _bundle(extension: Path, folder: Path) -> None:
    if not (extension / "package-lock.json").is_file():
        raise CourseError(f"{FOLDER} is incomplete. Restore it from version control.")
    tools = toolchain.quarto()
    tools.variables["NODE_PATH"] = str(toolchain.node_modules(extension))
    options = ["--bundle", "--minify", "--loader:.woff2=dataurl", "--external:*.woff", "--external:*.ttf"]
    tools.run("esbuild", "page.js", "ojs.js", *options, f"--outdir={folder}", cwd=extension / "browser")
    for styles in folder.glob("*.css"):
        styles.write_bytes(OLDER_FONT_FORMATS.sub(b"", styles.read_bytes()))
