"""The scripts, styles and fonts that pages load, bundled from the extension and its npm packages."""

import re
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from truedeck.project.course import Course
from truedeck.render.extension import EXTENSION
from truedeck.render.licences import add_notices
from truedeck.system import toolchain
from truedeck.system.errors import CourseError
from truedeck.system.files import file_digest, fingerprint, walk, write_atomically

FOLDER = "artifacts/.cache/bundle"  # filters/bundle.lua looks here
ENTRIES = ("page.js", "ojs.js", "math/katex.js", "math/mathjax.js")
BUNDLE = ("page.js", "page.css", "ojs.js", "ojs.css", "katex.js", "katex.css", "mathjax.js")
PLOTLY = "plotly.min.js"
FORMULA_READER = "read-formulas.js"
CONTENTS = "contents.json"
# Every browser reads the first format that a font offers, woff2.
OLDER_FONT_FORMATS = re.compile(rb",\s*url\([^)]*\.(?:woff|ttf)\)\s*format\([^)]*\)")


def write_bundle(course: Course, made: Path) -> None:
    for name in BUNDLE:
        write_atomically(course.root / FOLDER / name, (made / name).read_bytes())
    # Plotly's figures ask a CDN for the script that its Python package holds.
    plotly = find_spec("plotly")
    if plotly and plotly.origin and (script := Path(plotly.origin).parent / "package_data" / PLOTLY).is_file():
        write_atomically(course.root / FOLDER / PLOTLY, script.read_bytes())
    else:
        (course.root / FOLDER / PLOTLY).unlink(missing_ok=True)


def bundle_files(executes: bool) -> set[str]:
    """Those that a render may need, by name within the course."""
    return {f"{FOLDER}/{name}" for name in (*BUNDLE, *[PLOTLY] * executes)}


def formula_reader(course: Course) -> Path:
    return bundled(course) / FORMULA_READER


def bundled(course: Course) -> Path:
    """Its folder in the user's cache."""
    extension = course.root / EXTENSION
    sources = [*walk(extension / "browser"), extension / "package-lock.json"]
    sources += [Path(__file__), Path(__file__).with_name("licences.py")]
    version = fingerprint([toolchain.NODE, *map(file_digest, sources)])
    return toolchain.install_once("bundle", version, "Bundling the browser scripts", partial(_bundle, extension))


def _bundle(extension: Path, folder: Path) -> None:
    if not (extension / "package-lock.json").is_file():
        raise CourseError(f"{EXTENSION} is incomplete. Restore it from version control.")
    tools, packages = toolchain.node(), toolchain.node_modules(extension)
    tools.variables["NODE_PATH"] = str(packages)
    esbuild = partial(tools.run, "node", str(packages / "esbuild/bin/esbuild"), cwd=extension / "browser")
    common = ["--bundle", "--minify", "--entry-names=[name]", f"--outdir={folder}"]
    # MathJax's own default is a font that comes in pieces, from a CDN.
    common += ["--alias:@mathjax/mathjax-newcm-font=@mathjax/mathjax-tex-font"]
    fonts = ["--loader:.woff2=dataurl", "--external:*.woff", "--external:*.ttf"]
    esbuild(*ENTRIES, *common, *fonts, f"--metafile={folder / CONTENTS}")
    esbuild(f"math/{FORMULA_READER}", *common, "--platform=node")
    add_notices(folder / CONTENTS, extension / "browser")
    for styles in folder.glob("*.css"):
        styles.write_bytes(OLDER_FONT_FORMATS.sub(b"", styles.read_bytes()))
