"""A deck as one HTML file that opens by double-click."""

import re

from truedeck.render.inputs import Inputs
from truedeck.render.page import output_name
from truedeck.render.quarto import Renderer
from truedeck.system.errors import UsageError

# Quarto refuses to run OJS from a file, though with everything embedded it works.
FILE_GUARD = re.compile(rb'window\.location\.protocol ?=== ?"file:"|"file:" ?=== ?window\.location\.protocol')
FILE_GUARDS = 2


def as_one_file(renderer: Renderer, deck: Inputs) -> bytes:
    html = renderer.render(deck, "--metadata", "embed-resources:true")[output_name(deck.page)]
    if b'type="ojs-module-contents"' not in html:
        return html
    html, found = FILE_GUARD.subn(b"false", html)
    if found != FILE_GUARDS:
        raise UsageError(
            f"{deck.page} has {found} of Quarto's checks for `file:` where {FILE_GUARDS} were expected, "
            "so its widgets would not run from a file. Please report this as a fault of truedeck."
        )
    return html
