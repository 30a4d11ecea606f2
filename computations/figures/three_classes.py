"""The wines, and the region in which LDA predicts each cultivar."""

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from credit.wine import PREDICTORS
from figures import style
from truedeck import record


def draw_regions(wines: pd.DataFrame, lda: LinearDiscriminantAnalysis, errors: int) -> None:
    truth = wines["cultivar"]
    figure, axes = style.figure((8.0, 4.8))
    for name, pen in style.CULTIVAR.items():
        axes.plot(
            *wines.loc[truth == name, PREDICTORS].to_numpy().T, pen.marker, color=pen.colour, label=f"Cultivar {name}"
        )
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), 150), np.linspace(*axes.get_ylim(), 150))
    scores = lda.decision_function(pd.DataFrame(np.column_stack([x.ravel(), y.ravel()]), columns=PREDICTORS))
    for column, (name, pen) in enumerate(style.CULTIVAR.items()):
        margin = (scores[:, column] - np.delete(scores, column, axis=1).max(axis=1)).reshape(x.shape)
        axes.contourf(x, y, margin, levels=[0, np.inf], colors=[pen.colour], alpha=0.1)
        axes.contour(x, y, margin, levels=[0], colors=[style.MUTED], linewidths=1.5)
        corner = {"A": (0.88, 0.03), "B": (0.1, 0.7), "C": (0.88, 0.92)}[name]
        axes.text(*corner, f"Predict {name}", transform=axes.transAxes, ha="center", weight="semibold")
    axes.set(xlabel="Alcohol", ylabel="Malic acid")
    figure.legend(loc="outside upper center", ncols=3, markerscale=1.5, handletextpad=0)
    record.figure(
        "wine_regions",
        figure,
        alt=f"""Malic acid against alcohol for {len(wines)} wines of three cultivars. Straight boundaries divide the
        plane into LDA's three regions, and {errors} wines lie in another cultivar's region.""",
    )
