"""Python or R without its comments. Neither language is asked, so the answer is the same on every machine.

Frozen results hold digests of these lines. A change of the rule is a new version of their format.
"""

import re

# A comment, or a text within which a `#` starts none.
COMMENT_OR_TEXT = re.compile(
    r"""(?<!\S)\#.* | (?P<text> (?P<quote>\"{3}|'{3}|["'`]) (?:\\[\s\S]|[^\\])*? (?P=quote) )""",
    re.VERBOSE,
)
LINE_OF_TEXT = "\\n\n"  # keeps a blank line or a trailing space inside a text


def code_lines(code: str) -> list[tuple[int, str]]:
    """Each line that holds code, with its number from 1."""

    def kept(found: re.Match[str]) -> str:
        return (found["text"] or "").replace("\n", LINE_OF_TEXT)

    lines = COMMENT_OR_TEXT.sub(kept, code).split("\n")
    return [(number, line.rstrip()) for number, line in enumerate(lines, start=1) if line.strip()]
