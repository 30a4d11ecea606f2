"""Apply the difference between two drafts to the real page's HTML, a tag or a word at a time."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from html import escape
from html.parser import HTMLParser

FOREIGN = "td-foreign"  # foreign.lua puts it wherever only Quarto can render
INLINE = {"a", "span", "em", "strong", "code", "sub", "sup", "del", "u", "mark", "img", "q"}
WORDS = re.compile(r"[^ \t\n]+[ \t\n]*|[ \t\n]+")


@dataclass
class Token:
    html: str
    key: str  # what must be equal for two tokens to mean the same
    is_inline: bool = True
    is_text: bool = False


class _Tokens(HTMLParser):
    """What shows as nothing is no token, and travels in the HTML of the next one."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found, self.unseen, self.within = [Token("", "<start>", is_inline=False)], "", ""
        self.feed(html)
        self.close()
        self._add(Token("", "<end>", is_inline=False))

    def _add(self, token: Token) -> None:
        last = self.found[-1]
        if not token.is_inline and last.is_text:
            last.key = last.key.rstrip(" ")
            if not last.key:
                self.unseen = self.found.pop().html + self.unseen
        token.html, self.unseen = self.unseen + token.html, ""
        self.found.append(token)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.within = tag
        if tag == "style":
            self.unseen += self.get_starttag_text() or ""
            return
        values = sorted(
            (name, sorted((text or "").split()) if name == "class" else [text or ""]) for name, text in attrs
        )
        self._add(Token(self.get_starttag_text() or "", f"<{tag} {values}>", tag in INLINE))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        self.within = ""
        if tag == "style":
            self.unseen += "</style>"
        else:
            self._add(Token(f"</{tag}>", f"</{tag}>", tag in INLINE))

    def handle_data(self, data: str) -> None:
        if self.within in self.CDATA_CONTENT_ELEMENTS:
            self.unseen += data
            return
        for word in WORDS.findall(data):
            key = re.sub(r"[ \t\n]+", " ", word)
            if key == " " and not self.found[-1].is_inline:
                self.unseen += word
            else:
                self._add(Token(escape(word, quote=False), escape(key), is_text=True))

    def handle_comment(self, data: str) -> None:
        if data.startswith(FOREIGN):
            self._add(Token(f"<!--{data}-->", data, data.startswith(f"{FOREIGN}-inline")))
        else:
            self.unseen += f"<!--{data}-->"


def merged(before: str, after: str, real: str) -> str | None:
    """None if the edit touches anything that Quarto made otherwise than the first draft has it, or shows as nothing."""
    old, new, page = (_Tokens(html).found for html in (before, after, real))
    twins = {
        start + step: other + step
        for start, other, size in _matcher(old, page).get_matching_blocks()
        for step in range(size)
    }
    twins |= {0: 0, len(old) - 1: len(page) - 1}
    edits = [edit[1:] for edit in _matcher(old, new).get_opcodes() if edit[0] != "equal"]
    parts, done = [], 0
    for start, end, first, last in edits:
        added = new[first:last]
        place = _replaced(twins, start, end) if end > start else _inserted(twins, old, start, added)
        if not place or place[0] < done or any(FOREIGN in token.key for token in added):
            return None
        parts += [*page[done : place[0]], *added]
        done = place[1]
    return "".join(token.html for token in [*parts, *page[done:]]) if edits else None


def _matcher(one: list[Token], other: list[Token]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [token.key for token in one], [token.key for token in other], autojunk=False)


def _replaced(twins: dict[int, int], start: int, end: int) -> tuple[int, int] | None:
    """A neighbour must agree as well, since a word alone may do so by chance."""
    if start not in twins:
        return None
    shift = twins[start] - start
    before, *inside, after = (twins.get(index) == index + shift for index in range(start - 1, end + 1))
    return (start + shift, end + shift) if all(inside) and (before or after) else None


def _inserted(twins: dict[int, int], old: list[Token], index: int, added: list[Token]) -> tuple[int, int] | None:
    """Where Quarto has put something of its own at the same spot, the text must say which comes first."""
    sides = {side: twins[side] + (side < index) for side in (index - 1, index) if side in twins}
    if len(sides) < 2:  # Quarto's frames end in `</div>` too, so that one may be the twin of another
        sides = {side: place for side, place in sides.items() if old[side].key != "</div>"}
    elif len(set(sides.values())) > 1:
        is_inline = all(token.is_inline for token in added)
        sides = {side: place for side, place in sides.items() if is_inline and old[side].is_text}
    places = set(sides.values())
    return (min(places), min(places)) if len(places) == 1 else None
