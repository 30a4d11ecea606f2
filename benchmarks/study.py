"""What every generated lecture computes. Both forms of the course import a copy of this file."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

BANDS = 8


class Study:
    """A logistic regression, and its errors in each band of patients' ages. Each lecture has its own threshold."""

    height = 4.5  # of a figure, in inches

    def __init__(self, lecture: int) -> None:
        patients = pd.read_csv("data/patients.csv")
        features = patients[["age", "marker"]]
        patients["risk"] = LogisticRegression().fit(features, patients["ill"]).predict_proba(features)[:, 1]
        patients["flagged"] = patients["risk"] > 0.2 + lecture / 1000
        self.patients = patients
        self.bands = [band for _, band in patients.groupby(pd.qcut(patients["age"], BANDS))]

    def values(self, band: int) -> dict[str, float]:
        patients = self.bands[band]
        return {
            "age": patients["age"].mean(),
            "ill": patients["ill"].sum(),
            "flagged": patients["flagged"].sum(),
            "risk": patients["risk"].mean(),
            "errors": (patients["flagged"] != patients["ill"]).mean(),
        }

    def table(self, band: int) -> pd.DataFrame:
        counts = pd.crosstab(self.bands[band]["ill"], self.bands[band]["flagged"])
        return pd.DataFrame({"Truth": ["Well", "Ill"], "Cleared": counts[False], "Flagged": counts[True]})

    def figure(self, band: int) -> Figure:
        drawing = Figure(figsize=(9, self.height), layout="constrained")
        axes = drawing.subplots()
        for ill, patients in self.bands[band].groupby("ill"):
            axes.hist(patients["risk"], bins=30, histtype="step", label="Ill" if ill else "Well")
        axes.set(xlabel="Fitted risk", ylabel="Patients")
        axes.legend()
        return drawing

    def curve(self) -> list[dict[str, float]]:
        risk, ill = self.patients["risk"], self.patients["ill"] == 1
        return [
            {
                "step": step,
                "found": float(np.mean(risk[ill] > step / 100)),
                "flagged": float(np.mean(risk > step / 100)),
            }
            for step in range(1, 100)
        ]
