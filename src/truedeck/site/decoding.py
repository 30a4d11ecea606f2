"""The words that a published file holds, however they are encoded."""

import gzip
import html
import io
import re
import zipfile
import zlib
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

WORD = re.compile(r"[^\W\d_][^\W_]*")
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt])")
BASE64 = re.compile(r"(?:[\w+/-]{60,}+\s)*[\w+/-]{16,}+", re.ASCII)  # on one line or wrapped
# Encodings within encodings, as of a cell in JSON in base64 in a page in an archive.
DEPTH = 4


def words_of(text: str) -> list[str]:
    """Without numbers, which are spelled in many ways."""
    return WORD.findall(unescaped(text).casefold())


def unescaped(text: str) -> str:
    """Without HTML entities, URL encoding and the escapes of JSON and JavaScript."""
    for _ in range(DEPTH):
        plainer = ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2] or "20", 16)), unquote(html.unescape(text)))
        if plainer == text:
            break
        text = plainer
    return text


def texts_in(content: bytes, depth: int = DEPTH) -> Iterator[str]:
    """The file's text with and without its tags, and that of all that is packed in it."""
    packed = list(_unpacked(content))
    if not packed and b"\0" not in content[:1000]:
        text = unescaped(content.decode(errors="replace"))
        packed = [decoded for run in BASE64.findall(text) if (decoded := _from_base64(run))]
        text = BASE64.sub(lambda run: run[0] if len(run[0]) < 200 else " ", text)
        yield text
        if (untagged := TAG.sub(" ", text)) != text:
            yield untagged
    for inner in packed if depth else []:
        yield from texts_in(inner, depth - 1)


def _unpacked(content: bytes) -> Iterator[bytes]:
    with suppress(zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError):  # damaged, or locked
        if content.startswith(b"\x1f\x8b"):
            yield gzip.decompress(content)
        elif content.startswith(b"PK\x03\x04"):  # Word and PowerPoint files too
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from map(archive.read, archive.namelist())


def _from_base64(run: str) -> bytes:
    """Most long words are not base64, and most base64 is a picture or a font."""
    with suppress(ValueError):
        decoded = b64decode(run + "==", altchars=b"-_")
        if decoded.startswith(b"PK\x03\x04") or "\ufffd" not in decoded[:60].decode(errors="replace")[:-1]:
            return decoded
    return b""
