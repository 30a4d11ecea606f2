"""Which of several files with the same name a text means."""

import posixpath
import re
from collections.abc import Collection, Iterable


def meant(text: str, word: str, namesakes: Collection[str], folders: Iterable[str]) -> set[str]:
    """Those whose path the text spells from one of the folders. If it uses the word in any other way, all of them."""
    if len(namesakes) < 2:
        return set(namesakes)
    spellings: dict[str, set[str]] = {}
    for name in namesakes:
        for spelling in {f"/{name}", *(posixpath.relpath(f"/{name}", f"/{folder}") for folder in folders)}:
            if spelling in text:
                spellings.setdefault(spelling, set()).add(name)
    if not spellings:
        return set(namesakes)
    whole_path = re.compile(rf"(?<![\w./\\-])(?:\./)?({'|'.join(map(re.escape, spellings))})(?![\w-])")
    if word in whole_path.sub("", text):
        return set(namesakes)
    return {name for spelling in whole_path.findall(text) for name in spellings[spelling]}
