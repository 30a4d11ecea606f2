"""Students beside the other customers."""

import numpy as np
import pandas as pd

from figures import style
from figures.scatter import add_legend, scatter_by_status
from figures.style import number, percent
from truedeck import record


def draw_by_status(customers: pd.DataFrame) -> None:
    students, non_students = customers[customers["student"]], customers[~customers["student"]]
    figure, _, _ = scatter_by_status(customers)
    add_legend(figure)
    record.figure(
        "customers_by_status",
        figure,
        alt=f"""Two scatter plots of income against balance. Incomes reach {number(non_students["income"].max())}
        dollars among non-students and {number(students["income"].max())} among students.""",
    )


def draw_bands(overall: pd.Series, within: pd.DataFrame) -> None:
    """Default rates by student status: in all, and in a row for each band of balance."""
    groups = [(False, "Non-students", -0.22, style.MUTED, ""), (True, "Students", 0.22, style.ORANGE, "//")]
    figure, (left, right) = style.panels(2, width_ratios=[1, 4], sharey=True)
    for axes, rates in [(left, overall.to_frame("Any balance").T), (right, within)]:
        for student, label, shift, colour, hatch in groups:
            places, heights = np.arange(len(rates)) + shift, rates[student].fillna(0)
            bars = axes.bar(places, heights, 0.42, label=label, facecolor=colour, hatch=hatch, edgecolor="white")
            axes.bar_label(bars, [f"{percent(rate)}" if pd.notna(rate) else "" for rate in rates[student]], padding=3)
        axes.set_xticks(range(len(rates)), rates.index)
    left.set(title="Overall", ylabel="Default rate", xlim=(-0.55, 0.55), ylim=(0, 1))
    left.yaxis.set_major_formatter("{x:.0%}")
    right.set(title="Within bands of balance", xlabel="Balance, in dollars", xlim=(-0.5, len(within) - 0.5))
    right.legend(loc="upper left")
    record.figure(
        "default_by_band",
        figure,
        alt=f"""Bar charts of the default rate. Overall it is {percent(overall[True])} for students and
        {percent(overall[False])} for the others. Students have the lower rate in {(within[True] < within[False]).sum()}
        of {len(within)} bands of balance.""",
    )
