"""Time truedeck against stock Quarto on generated lectures, and print the figures as Markdown."""

import argparse
import platform
from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.courses import Stock, Truedeck
from benchmarks.measure import Sample
from truedeck.system.console import count, progress
from truedeck.system.machine import workers

# Each case starts from the site that the one before it left.
CASES = {
    "cold": "cold, with tools installed",
    "new_data": "the data changed",
    "unchanged": "nothing changed",
    "edited": "one word of a deck",
}
# A case that has run for this long is not repeated: so long a time has averaged out the noise.
ENOUGH_SECONDS = 45


def take_turns(runs: Sequence[Callable[[], Sample]], repeats: int) -> list[list[Sample]]:
    """Alternate between the runs, so that a busy spell of the machine falls on all of them."""
    samples: list[list[Sample]] = [[] for _ in runs]
    for _ in range(repeats):
        for run, taken in zip(runs, samples, strict=True):
            if sum(sample.seconds for sample in taken) < ENOUGH_SECONDS:
                taken.append(run())
    return samples


def seconds(samples: list[Sample]) -> float:
    return median(sample.seconds for sample in samples)


def megabytes(samples: list[Sample]) -> str:
    return f"{max(sample.peak_bytes for sample in samples) / 1e6:,.0f}"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def compare(ours: Truedeck, stock: Stock, lectures: int, repeats: int) -> float:
    """Print a row for each case. Gives our time for an edit."""
    times: dict[str, list[list[Sample]]] = {}
    for case, label in CASES.items():
        runs = [partial(methodcaller(case), contender) for contender in (ours, stock)]
        # After a change of data stock renders everything, as it does when cold. At this length, once is enough.
        shared = case == "new_data" and seconds(times["cold"][1]) > 2 * ENOUGH_SECONDS
        times[case] = [*take_turns(runs[:1], repeats), times["cold"][1]] if shared else take_turns(runs, repeats)
        our, their = times[case]
        ratio = seconds(our) / seconds(their)
        spans = [f"{seconds(our):.2f}", f"{seconds(their):.2f}{' (its cold run)' if shared else ''}"]
        row(lectures, label, *spans, f"{ratio:.2f}", megabytes(our), megabytes(their))
    return seconds(times["edited"][0])


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--lectures", type=positive, nargs="+", default=[1, 30], metavar="N", help="default: 1 30")
    parser.add_argument("--repeats", type=positive, default=3, metavar="N", help="runs of a quick case; default: 3")
    options = parser.parse_args()
    sizes = sorted(set(options.lectures))

    with TemporaryDirectory(prefix="truedeck-benchmark-") as scratch:
        progress("Warming up ...")
        small = Truedeck(Path(scratch, "warm-up"), 1)
        for contender in (small, Stock(Path(scratch, "stock-warm-up"), 1)):
            contender.cold()  # installs the tools, and fills the user's font and Sass caches
        short, long = map(seconds, take_turns([partial(small.check, 1), partial(small.check, 10)], options.repeats))

        machine = f"{platform.system()} {platform.machine()}, {count(workers(), 'core')} in use"
        print(f"{machine}, Python {platform.python_version()}.\n")
        row("lectures", "case", "truedeck, s", "stock, s", "ratio", "truedeck, MB", "stock, MB")
        row("--:", "---", "--:", "--:", "--:", "--:", "--:")
        edits = []
        for size in sizes:
            ours, stock = Truedeck(Path(scratch, f"truedeck-{size}"), size), Stock(Path(scratch, f"stock-{size}"), size)
            edits.append(compare(ours, stock, size, options.repeats))

    print()
    if len(sizes) > 1:
        growth = edits[-1] / edits[0]
        print(f"An edit at {sizes[-1]} lectures costs {growth:.2f} times what it does at {sizes[0]}.")
    print(f"`check` takes {short:.2f} s on one deck, and {long:.2f} s on a deck ten times as long.")


if __name__ == "__main__":
    main()
