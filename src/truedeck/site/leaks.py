"""The last look at a student edition: does any file hold the speaker notes' own text, or serve only them?"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from truedeck.check.verdicts import tool_version
from truedeck.documents.speaker_notes import Note
from truedeck.problems.problem import Place, Problem
from truedeck.site.decoding import TAG, texts_in, words_of
from truedeck.site.secrets import Secrets, is_named_in
from truedeck.system.console import command
from truedeck.system.files import digest, fingerprint, read_sealed, write_sealed

# A sentence is sought in runs of this many words, so that an excerpt of it is found too.
RUN = 7
# With fewer letters than these, a run of words or a whole note could stand anywhere by chance.
LEAST_IN_RUN, LEAST_IN_NOTE = 20, 10

SENTENCE_END = re.compile(r"(?<=[.!?。])\s|\n\s*(?:\n|[-+*|]|\d+[.)]|```.*)")
# What Pandoc does not show: attributes, the targets of links, shortcodes, citations and the keys of pins.
MARKUP = re.compile(
    rf"(?<=[\])`])\{{[^{{}}]*\}}|(?<=\])\([^()]*\)|\{{\{{<.*?>\}}\}}|@[\w:-]+|\\val\S*?\}}|{TAG.pattern}"
)
USED_FILE = re.compile(r"""(?:\]\(<?|=|["']|\{\{< *\w+ +)([^"'()<>=\n{}]*?\.\w+)(?=["')>\s}#?])""")
DRAWS = re.compile(r"```+ *\{\w")
LIBRARY = re.compile(r"(?:^|/)(?:site_libs|[^/]*_files/libs)/")

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Leak:
    file: str  # of the edition
    problem: Problem[Place]


def find_leaks(secrets: Secrets, files: Collection[str], read: Callable[[str], bytes], memory: Path) -> list[Leak]:
    """`memory` is a file in which to keep what was found, for as long as the same words are sought."""
    if not any(secrets.notes.values()):
        return []
    return [*_text_of_notes(secrets, files, read, memory), *_files_of_notes(secrets, files, read)]


class _Phrases:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_longest_word: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._by_longest_word[max(phrase, key=len)].append(phrase)

    def found_in(self, texts: Iterable[str]) -> set[Phrase]:
        found = set()
        for words in map(words_of, texts):
            present, line = set(words), f" {' '.join(words)} "
            for word in present & self._by_longest_word.keys():
                likely = filter(present.issuperset, self._by_longest_word[word])
                found |= {phrase for phrase in likely if f" {' '.join(phrase)} " in line}
        return found


def _search(
    phrases: set[Phrase], files: Collection[str], read: Callable[[str], bytes], memory: Path
) -> dict[str, set[Phrase]]:
    sought, key = _Phrases(phrases), fingerprint(tool_version(), sorted(phrases))
    earlier, searched, found = (read_sealed(memory) or {}).get(key, {}), {}, {}
    for name in files:
        if (blob := digest(content := read(name))) not in earlier:
            earlier[blob] = sorted(sought.found_in(texts_in(content)))
        searched[blob], found[name] = earlier[blob], set(map(tuple, earlier[blob]))
    write_sealed(memory, {key: searched})
    return found


def _text_of_notes(
    secrets: Secrets, files: Collection[str], read: Callable[[str], bytes], memory: Path
) -> Iterator[Leak]:
    told = {phrase: note for notes in secrets.notes.values() for note in notes for phrase in _phrases_of(note.text)}
    public = _Phrases(told).found_in(form for text in secrets.public for form in _forms_of(text))
    found = _search(told.keys() - public, files, read, memory)
    # A few words that a library holds too, such as "next slide", are the library's.
    common = {phrase for name in files if LIBRARY.search(name) for phrase in found[name] if len(phrase) < RUN}
    for name in sorted(files):
        if leaked := found[name] - common:
            place = min(told[phrase].place for phrase in leaked)
            words = " ".join(min(phrase for phrase in leaked if told[phrase].place == place))
            message = f'speaker notes reached the student edition: {name} holds "{words}"'
            remedy = (
                "Keep copies of the notes out of `resources:`. After a plain `quarto render`, use "
                f"{command('build --profile student')}, which takes the notes out first."
            )
            yield Leak(name, Problem(place, "audit", message, remedy))


def _forms_of(text: str) -> set[str]:
    """As typed, and about as shown."""
    return {text, MARKUP.sub(" ", text), TAG.sub(" ", text)}


def _phrases_of(note: str) -> Iterator[Phrase]:
    for form in _forms_of(note):
        if len(whole := words_of(form)) < RUN and len("".join(whole)) >= LEAST_IN_NOTE:
            yield tuple(whole)
        for words in map(words_of, SENTENCE_END.split(form)):
            runs = (words[start : start + RUN] for start in range(max(len(words) - RUN, 0) + 1))
            yield from (tuple(run) for run in runs if len("".join(run)) >= LEAST_IN_RUN)


def _files_used_in(text: str, page: str) -> set[str]:
    """What it shows, links to, attaches or includes, from the course's root."""
    paths = (unquote(path.strip()) for path in USED_FILE.findall(text))
    return {posixpath.normpath(posixpath.join("/", posixpath.dirname(page), path)).lstrip("/") for path in paths}


def _files_of_notes(secrets: Secrets, files: Collection[str], read: Callable[[str], bytes]) -> Iterator[Leak]:
    pages = {posixpath.splitext(page)[0] for page in secrets.notes}
    for page, notes in secrets.notes.items():
        for note in notes:
            for name in sorted(_files_used_in(note.text, page).intersection(files)):
                if posixpath.splitext(name)[0] not in pages and not is_named_in(secrets.public, name):
                    remedy = "Keep it out of `resources:`, or list it there by its own name if students may have it."
                    yield _unused(name, note, remedy)
        stem = posixpath.splitext(page)[0]
        if (drawing := [note for note in notes if DRAWS.search(note.text)]) and f"{stem}.html" in files:
            shown = [read(f"{stem}.html").decode(errors="replace")]
            for name in sorted(files):
                is_figure = name.startswith((f"{stem}_files/figure-html/", f"{stem}_files/figure-revealjs/"))
                if is_figure and not is_named_in(shown, name):
                    yield _unused(
                        name, drawing[0], f"Use {command('build --profile student')}, which runs no cell in notes."
                    )


def _unused(name: str, note: Note, remedy: str) -> Leak:
    message = f"{name} reached the student edition, though only speaker notes use it"
    return Leak(name, Problem(note.place, "audit", message, remedy))
