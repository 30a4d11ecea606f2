"""Total cost against the threshold, for each cost of a miss."""

import numpy as np

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from credit.sweep import cost
from figures.style import number
from truedeck import record
from widget_data.parts import PENS, counts_of


def record_costs(default: Flags, probability: Floats, thresholds: dict[int, dict[str, float]]) -> None:
    """`thresholds` has, for each cost of a miss, the `formula`'s, the `lowest` and the `usual` one."""
    grid = np.geomspace(0.005, 1, 120).round(5)
    along_grid = {t: Confusion.at(t, default, probability) for t in grid}
    steps = []
    for miss, chosen in thresholds.items():
        matrix = {name: Confusion.at(t, default, probability) for name, t in chosen.items()}
        total = {name: cost(matrix[name], miss) for name in chosen}
        marked = {name: (chosen[name], total[name]) for name in chosen}
        readout = {
            "Formula’s t": number(chosen["formula"], 3),
            "Cost there": number(total["formula"]),
            "Cheapest t": str(chosen["lowest"]),
            "Lowest cost": number(total["lowest"]),
            "Cost at t = 0.5": number(total["usual"]),
        }
        curve = sorted([*((t, cost(counts, miss)) for t, counts in along_grid.items()), *marked.values()])
        steps.append({"curve": curve, **marked, "matrix": counts_of(matrix["formula"]), "readout": readout})
    record.data("costs", {"steps": steps, "pens": PENS})
