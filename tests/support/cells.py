"""Small documents with cells."""

import json

IMPORT = "from truedeck import record"


def cell(*lines):
    return "```{python}\n" + "\n".join(lines) + "\n```\n\n"


def r_cell(*lines, header=""):
    return f"```{{r{header}}}\n" + "\n".join(lines) + "\n```\n\n"


def notebook(*sources, saved=None):
    """A cell of prose, then a code cell for each source. `saved` gives the outputs of some, by their source."""
    cells = [
        {"cell_type": "code", "metadata": {}, "source": source, "outputs": (saved or {}).get(source, [])}
        for source in sources
    ]
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}
    prose = {"cell_type": "markdown", "metadata": {}, "source": "Words."}
    return json.dumps({"cells": [prose, *cells], "metadata": kernel, "nbformat": 4, "nbformat_minor": 4})
