"""The examples of a page of the manual."""

import re

from support.courses import ROOT

FENCE = re.compile(r"^(`{3,})\w+(?: file=(\S+))?\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def write_examples(page, folder):
    """Write each that names its file, and return the others."""
    examples = FENCE.findall((ROOT / "docs" / page).read_text("utf-8"))
    for _, name, text in examples:
        if name:
            folder.write(name, text)
    return [text for _, name, text in examples if not name]
