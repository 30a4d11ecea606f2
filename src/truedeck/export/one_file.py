"""A deck as one HTML file that opens by double-click."""

import re

from truedeck.render.inputs import Inputs
from truedeck.render.page import Page
from truedeck.render.quarto import Renderer
from truedeck.system.console import progress
from truedeck.system.errors import UsageError

# Quarto refuses to run OJS from a file, though with everything embedded it works.
FILE_GUARD = re.compile(rb'window\.location\.protocol ?=== ?"file:"|"file:" ?=== ?window\.location\.protocol')
FILE_GUARDS = 2


def as_one_file(renderer: Renderer, inputs: Inputs, deck: Page) -> bytes:
    settings = ["embed-resources:true", *(f"{name}:false" for name in deck.plugins)]
    if deck.plugins:  # which filters/words.lua says on the first slide
        settings.append(f"truedeck-left-out:{', '.join(deck.plugins)}")
        progress(f"{deck.source}: the one-file deck leaves out {' and '.join(deck.plugins)}, which cannot be embedded.")
    html = renderer.render(inputs, *(word for each in settings for word in ("--metadata", each))).files[deck.output]
    if b'type="ojs-module-contents"' not in html:
        return html
    html, found = FILE_GUARD.subn(b"false", html)
    if found != FILE_GUARDS:
        raise UsageError(
            f"{deck.source} has {found} of Quarto's checks for `file:` where {FILE_GUARDS} were expected, "
            "so its widgets would not run from a file. Please report this as a fault of truedeck."
        )
    return html
