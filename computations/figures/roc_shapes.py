"""ROC curves of normal classes."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

from credit.binormal import normal_auc, normal_roc
from figures import style
from figures.axes import roc_axes
from figures.style import number, percent
from truedeck import record


def draw_shapes(shapes: Mapping[str, float]) -> None:
    """For each separation, the two densities above the curve that they give."""
    x = np.linspace(-3.5, 3.5, 71)
    figure = Figure(figsize=(11.5, 4.6), layout="constrained")
    columns = figure.subplots(2, 4, sharey="row", height_ratios=[1, 2.6], gridspec_kw={"wspace": 0.08}).T
    for (above, below), (name, separation) in zip(columns, shapes.items(), strict=True):
        for mean, pen in [(separation, style.DEFAULTER), (0, style.NON_DEFAULTER)]:
            above.fill_between(x + mean, norm.pdf(x), color=pen.colour, alpha=0.15, linewidth=0)
            above.plot(x + mean, norm.pdf(x), **pen.line)
        above.set(title=name, xticks=[], yticks=[], ylim=(0, 0.43))
        above.spines["left"].set_visible(False)
        curve = normal_roc(separation)
        roc_axes(below)
        below.plot(curve.fpr, curve.tpr, **style.LDA.line)
        below.text(*((0.05, 0.88) if separation < 0 else (0.42, 0.06)), f"AUC {number(normal_auc(separation), 2)}")
        below.set(xticks=[0, 1], yticks=[0, 1], ylabel="Recall" if name == "Perfect" else "", aspect="auto")
    for mean, label, pen in [(0, "−", style.NON_DEFAULTER), (shapes["Perfect"], "+", style.DEFAULTER)]:
        columns[0, 0].text(mean, 0.1, label, color=pen.colour, ha="center", size=24, weight="semibold")
    record.figure(
        "roc_shapes",
        figure,
        alt="""Four pairs of score densities with their ROC curves. Classes that lie apart give a curve through the
        upper left corner; some overlap, a bow above the diagonal; identical classes, the diagonal; and positives that
        score lower than negatives, a bow below it.""",
    )


def draw_two_tests(
    tests: dict[str, tuple[float, float]], rates: dict[str, float], recall: dict[str, dict[str, float]]
) -> None:
    pens = {
        "a": style.LDA,
        "b": style.Pen(style.ORANGE, style.DASHED, "s"),
        "c": style.Pen(style.BLUE, style.DASH_DOT, "^"),
    }
    figure, both = style.panels(2, (11.0, 4.7))
    for axes, pair, title in zip(both, ["ab", "ac"], ["One is higher everywhere", "The curves cross"], strict=True):
        roc_axes(axes)
        axes.vlines(list(rates.values()), 0, 1, color=style.RULE, linewidth=2, zorder=0)
        for key in pair:
            curve, pen = normal_roc(*tests[key]), pens[key]
            axes.plot(
                curve.fpr, curve.tpr, label=f"{key.upper()}: AUC {number(normal_auc(*tests[key]), 2)}", **pen.line
            )
            axes.plot(list(rates.values()), list(recall[key].values()), pen.marker, color=pen.colour, markersize=11)
        axes.set(title=title, ylabel="Recall", aspect="auto")
        axes.legend(loc="lower right", borderaxespad=0)
    record.figure(
        "two_tests",
        figure,
        alt=f"""Left: test A's ROC curve lies above test B's throughout. Right: those of A and C cross. At a false
        positive rate of 0.05 C has the higher recall, {percent(recall["c"]["strict"])} against
        {percent(recall["a"]["strict"])}; at 0.5 A has.""",
    )
