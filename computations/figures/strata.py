"""The boundaries of the fits within each stratum."""

import pandas as pd

from credit.models import Stratified
from figures import style
from figures.scatter import add_legend, draw_boundary, scatter_by_status
from figures.style import number
from truedeck import record


def draw_strata(customers: pd.DataFrame, lda: Stratified, logit: Stratified, marked: dict[str, float]) -> None:
    """`marked` has the balance at which LDA's boundary meets each stratum's median income."""
    students, non_students = customers[customers["student"]], customers[~customers["student"]]
    figure, left, right = scatter_by_status(customers)
    for label, model, pen in [("LDA", lda, style.LDA), ("Logistic", logit, style.LOGIT)]:
        draw_boundary(left, model.non_students, non_students, pen, label)
        draw_boundary(right, model.students, students, pen, label)
    left.grid(axis="x")
    right.grid(axis="x")
    for axes, stratum, group in [(left, "non_students", non_students), (right, "students", students)]:
        balance = marked[stratum]
        spot = balance, group["income"].median()
        axes.plot(*spot, "o", color=style.INK, markersize=11, mec="white", scalex=False, scaley=False)
        axes.annotate(
            rf"\${number(balance)}",
            spot,
            xytext=(1, 0.92 if axes is left else 0.55),
            textcoords="axes fraction",
            ha="right",
            weight="semibold",
            arrowprops={"arrowstyle": "-", "color": style.INK},
        )
    left.plot([], [], "o", color=style.INK, markersize=5, label="Median income")
    add_legend(figure)
    record.figure(
        "boundaries_by_status",
        figure,
        alt=f"""Income against balance for non-students and for students, each with a solid LDA boundary and a dashed
        logistic one. At each group's median income, LDA's is at {number(marked["non_students"])} dollars for
        non-students and {number(marked["students"])} for students.""",
    )
