"""How likely is it that two people in a room share a birthday?"""

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from truedeck import record

DAYS = 365
CLASS_SIZE = 30

# Each person who enters must miss the birthdays of all who are already there.
people = np.arange(1, DAYS + 1)
chance = pd.Series(1 - np.cumprod(1 - (people - 1) / DAYS), index=people)
needed = int(people[chance > 0.5][0])

record.value("KEY.days", DAYS)
record.value("KEY.room", {"people": needed, "pairs": needed * (needed - 1) // 2, "chance": chance[needed]})
record.value("KEY.class_size", CLASS_SIZE)
record.claim("KEY.likely_in_class", chance[CLASS_SIZE] > 0.5)

sizes = [10, needed, CLASS_SIZE, 50]
record.value("KEY.by_size", pd.DataFrame({"people": sizes, "chance": chance[sizes]}))

# A slide shows an inch as 96 px, and text of this size can be read from the back row.
with rc_context({"font.size": 16, "axes.spines.top": False, "axes.spines.right": False}):
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(people, chance, color="#0072b2", linewidth=3)
    axes.plot([0, needed, needed], [chance[needed], chance[needed], 0], color="#55626e", linestyle="dotted")
    axes.set(xlabel="People in the room", ylabel="Chance of a match", xlim=(0, 70), ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    record.figure("KEY.curve", figure, alt=f"The chance of a match rises in an S and passes a half at {needed} people.")
