"""A deck as one HTML file that opens by double-click."""

import re
from dataclasses import replace

from truedeck.documents.reading import front_matter, read_file
from truedeck.project.course import Course
from truedeck.project.formats import formats_in
from truedeck.render.inputs import Inputs
from truedeck.render.page import Page
from truedeck.render.quarto import Renderer
from truedeck.system.console import progress
from truedeck.system.errors import UsageError
from truedeck.system.files import json_bytes

# Quarto refuses to run OJS from a file, though with everything embedded it works.
FILE_GUARD = re.compile(rb'window\.location\.protocol ?=== ?"file:"|"file:" ?=== ?window\.location\.protocol')
FILE_GUARDS = 2
SETTINGS = "_truedeck-one-file.yml"


def as_one_file(renderer: Renderer, inputs: Inputs, deck: Page) -> bytes:
    settings: dict[str, object] = {"embed-resources": True}
    if deck.plugins:
        progress(f"{deck.source}: the one-file deck leaves out {' and '.join(deck.plugins)}, which cannot be embedded.")
        off = dict.fromkeys(deck.plugins, False)
        # What is set under a format outweighs the rest. filters/words.lua puts the notice on the first slide.
        settings |= off | {"format": dict.fromkeys(_formats_of(renderer.course, deck), off)}
        settings["truedeck-left-out"] = ", ".join(deck.plugins)
    inputs = replace(inputs, made=inputs.made | {SETTINGS: json_bytes(settings)})
    html = renderer.render(inputs, "--metadata-file", SETTINGS).files[deck.output]
    if b'type="ojs-module-contents"' not in html:
        return html
    html, found = FILE_GUARD.subn(b"false", html)
    if found != FILE_GUARDS:
        raise UsageError(
            f"{deck.source} has {found} of Quarto's checks for `file:` where {FILE_GUARDS} were expected, "
            "so its widgets would not run from a file. Please report this as a fault of truedeck."
        )
    return html


def _formats_of(course: Course, deck: Page) -> set[str]:
    path = course.root / deck.source
    levels = [*(level for _, level in course.settings_chain(path)), front_matter(read_file(path, deck.source))]
    return {name for level in levels for name in formats_in(level) if "revealjs" in name}
