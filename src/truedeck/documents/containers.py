"""Where a paragraph, a list item or a quotation ends, by Pandoc's rules."""

import re

from truedeck.documents.fences import closing_fence
from truedeck.documents.lines import Line, Lines

RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
DIV_CLOSING = re.compile(r":{3,}[ \t]*$")
_NUMBER = r"(?:[0-9]{1,9}|#|@[\w-]*|[a-z]|[ivxlcdm]+|[IVXLCDM]{2,})"
LIST_MARKER = re.compile(
    rf" {{0,3}}(?:[-+*]|(?!p\. \d){_NUMBER}[.)]|\((?:{_NUMBER}|[A-Z])\)|[A-Z](?:\)|\.(?=  )))"
    r"(?:[ \t]{1,4}(?! )|[ \t]|$)"
)
DEFINITION = re.compile(r" {0,2}[:~][ \t]+")
FOOTNOTE = re.compile(r" {0,3}\[\^[^\s\]]+\]:[ \t]*")
QUOTATION = re.compile(r" {0,3}> ?")
HTML_BLOCK = re.compile(
    r"[ \t]*</?(?:div|p|table|thead|tbody|tr|t[dh]|[uod]l|li|h[1-6]|hr|center|section|aside|details|summary|figure"
    r"|figcaption|blockquote|script|style|pre)(?=[\s/>])",
    re.IGNORECASE,
)
HTML_PARENT = re.compile(r"<(/?)(?:table|[uod]l|center|section|aside|details|figure|blockquote)[\s>]", re.IGNORECASE)


def starts_item(text: str) -> bool:
    return bool(LIST_MARKER.match(text)) and not RULE.match(text)


def paragraph_end(lines: Lines, index: int, in_div: bool, in_list: bool) -> int:
    end = lines.after(index)
    if DEFINITION.match(lines.text(end)) and end == index + 1:
        return end
    in_math = lines[index].text.count("$$") % 2
    while not _breaks(lines, end, in_div):
        text = lines[end].text
        if HTML_BLOCK.match(text) or (in_list and not in_math and starts_item(text)) or _starts_fence(lines, end):
            break
        in_math ^= text.count("$$") % 2
        end = lines.after(end)
    return end


def item_at(lines: Lines, index: int, in_div: bool) -> tuple[list[Line], int] | None:
    """The content of the list item, definition or footnote that starts here, and the line after it."""
    text = lines[index].text
    listed = LIST_MARKER.match(text) if starts_item(text) else None
    if not (marker := listed or DEFINITION.match(text) or FOOTNOTE.match(text)):
        return None
    indent = len(marker[0].expandtabs(4)) if marker.re is not FOOTNOTE else 4
    end = lines.after(index)
    content = [lines[index].cut(marker.end()), *lines[index + 1 : end]]
    while end < len(lines):
        line, start = lines[end], end
        if line.blank or line.indent >= indent:
            end += 1
            content.append(line.dedented(indent))
            continue
        is_next = starts_item(line.text) if listed else marker.re.match(line.text)
        if is_next or lines[end - 1].blank or _breaks(lines, end, in_div) or closing_fence(lines, end):
            break
        end = lines.after(end)
        content += lines[start:end]
    return content, end


def quotation_at(lines: Lines, index: int, in_div: bool) -> tuple[list[Line], int] | None:
    if not QUOTATION.match(lines[index].text):
        return None
    content, end = [], index
    while not _breaks(lines, end, in_div) and not _starts_fence(lines, end):
        marker = QUOTATION.match(lines[end].text)
        content.append(lines[end].cut(marker.end()) if marker else lines[end].stripped())
        end += 1
    return content, end


def _breaks(lines: Lines, index: int, in_div: bool) -> bool:
    return index >= len(lines) or lines[index].blank or (in_div and bool(DIV_CLOSING.match(lines[index].text)))


def _starts_fence(lines: Lines, index: int) -> bool:
    return lines[index].text.startswith("`") and closing_fence(lines, index) is not None
