"""One command's work on the computations: which are due, and what to make of each run."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from truedeck.compute.artifacts import keep_only, refuse_to_overwrite, written_earlier
from truedeck.compute.computation import Computation
from truedeck.compute.discovery import computations_in
from truedeck.compute.frozen import frozen_among
from truedeck.compute.handover import Outcome
from truedeck.compute.inputs import Answers, glimpse_data, inputs_of, written_by
from truedeck.compute.languages import LANGUAGES
from truedeck.compute.questions import World
from truedeck.compute.receipts import Receipt, is_current, receipt_of, receipt_path
from truedeck.compute.scripts import scripts_of
from truedeck.compute.variables import variables_for
from truedeck.project.course import Course
from truedeck.project.pages import is_document
from truedeck.system.console import progress, some
from truedeck.system.files import fingerprint, read_sealed, write_atomically, write_sealed


class Work:
    def __init__(self, course: Course, documents: Sequence[Path], may_write: bool = True) -> None:
        self.course, self.may_write, self.ours = course, may_write, written_earlier(course)
        pages = [*(course.documents() if course.config_file or not documents else []), *documents]
        self.files = [
            *dict.fromkeys([*scripts_of(course), *(each for each in pages if is_document(each) and each.is_file())])
        ]
        computations = computations_in(course, self.files, may_write)
        self.receipts: dict[Computation, Receipt | None] = {
            each: read_sealed(receipt_path(course, each)) for each in computations
        }
        self.frozen = frozen_among(course, computations)
        self.failures: dict[Computation, Outcome] = {}
        self._void: set[Computation] = set()
        self._unproven: set[Computation] = set()  # these have run, and their results serve this command only
        self._context_of = cache(lambda language: LANGUAGES[language].context(course))
        self._worlds = cache(lambda has_cells: World(course.root, variables_for(course, has_cells)))

    def due(self, force: bool = False) -> list[Computation]:
        settled = self.failures.keys() | self._unproven
        return [
            each for each in self.receipts if each not in settled and self._is_due(each, force or each in self._void)
        ]

    def run(self, computations: list[Computation], last_attempt: bool) -> None:
        data_before, outcomes = glimpse_data(self.course.root), self._outcomes(computations)
        self._worlds.cache_clear()
        by_scripts = written_by([note for outcome in outcomes.values() for note in outcome.notes])
        data_changed = sorted({name for name, _ in data_before ^ glimpse_data(self.course.root)} - by_scripts)
        all_inputs = {each: inputs_of(each, outcome.notes, self._world(each)) for each, outcome in outcomes.items()}
        self._void.clear()
        for each, outcome in outcomes.items():
            inputs, frozen = all_inputs[each], self.frozen.get(each)
            minds_all_data = not (frozen and LANGUAGES[each.language].is_watched)
            # A program that the script started may have made the change itself.
            changed = [] if inputs.unseen else inputs.changed or data_changed * minds_all_data
            if changed and not last_attempt:
                progress(f"{changed[0]} changed while {each.name} ran, so it runs again.")
                self._void.add(each)
            elif outcome.failure is not None:
                self.failures[each] = outcome
            elif changed and (inputs.changed or frozen):
                why = f"{changed[0]} changed each time that the script ran. Stop what writes to it, or read a copy."
                self.failures[each] = Outcome([], failure=why)
            elif frozen:
                frozen.freeze(outcome, inputs.answers, self._world(each))
            else:
                if inputs.unseen:
                    progress(f"{each.name} runs every time, because what {inputs.unseen[0]} reads cannot be seen.")
                if changed or inputs.unseen or inputs.rewritten:
                    self._unproven.add(each)
                self._keep(each, outcome, None if each in self._unproven else inputs.answers)

    def thaw(self) -> dict[str, list[str]]:
        """Take the frozen results that stand. Returns what each lacks here, if anything."""
        lacking: dict[str, list[str]] = {}
        for each, frozen in self.frozen.items():
            if each in self.failures:
                continue
            changed, absent = frozen.standing(self._world(each))
            if not changed:
                self._keep(each, frozen.thaw(), None)
                lacking |= {each.name: absent} if absent else {}
                continue
            why = f"The frozen results of {each.name} are out of date, because {some(changed)} changed."
            if absent:
                why += (
                    f" It cannot run here without {some(absent)}. Run it where it can, and commit {frozen.name}."
                    " If it no longer needs what is missing, delete that file."
                )
            self.failures[each] = Outcome([], failure=why)
        return lacking

    def tidy(self) -> None:
        """Remove what is no longer recorded. That of a document which this command was not asked about stays."""
        kept = {receipt_path(self.course, each): own for each, own in self.receipts.items() if own}
        for path in set(self.course.records.glob("*.json")) - kept.keys():
            receipt = read_sealed(path)
            file = self.course.root / (receipt or {}).get("name", "")
            if is_document(file) and file.is_file() and file not in self.files:
                kept[path] = receipt
        names = {name for path, receipt in kept.items() for name in (self.course.name(path), *receipt["written"])}
        keep_only(self.course, names, self.ours)

    def _is_due(self, computation: Computation, anyway: bool) -> bool:
        if frozen := self.frozen.get(computation):
            changed, absent = frozen.standing(self._world(computation))
            return bool(changed or anyway) and not absent
        return anyway or not is_current(
            self.receipts[computation], self._context(computation), self._world(computation)
        )

    def _outcomes(self, computations: list[Computation]) -> dict[Computation, Outcome]:
        batches: dict[tuple[str, str], list[Computation]] = {}
        for each in computations:
            batches.setdefault((each.language, fingerprint(self._world(each).variables)), []).append(each)
        outcomes: dict[Computation, Outcome] = {}
        for (language, _), batch in batches.items():
            outcomes |= LANGUAGES[language].run(self.course, batch, self._world(batch[0]).variables)
        return outcomes

    def _keep(self, computation: Computation, outcome: Outcome, inputs: Answers | None) -> None:
        path, context = receipt_path(self.course, computation), "" if inputs is None else self._context(computation)
        receipt = receipt_of(self.course, computation, outcome, context, inputs)
        if self.may_write:
            if self.receipts[computation] or not path.exists():  # else it is damaged
                refuse_to_overwrite(self.course, outcome.files, self.ours)
            for name, content in outcome.files.items():
                write_atomically(self.course.root / name, content)
            write_sealed(path, receipt)
            self.ours |= outcome.files.keys()
        self.receipts[computation] = receipt

    def _context(self, computation: Computation) -> str:
        return fingerprint(self._context_of(computation.language), computation.code)

    def _world(self, computation: Computation) -> World:
        return self._worlds(bool(computation.cells))
