"""Flood frequency at three made-up gauges, from simulated annual peaks."""

import math
import random
import statistics as st

from truedeck import record

GAUGES = {"alder": (412, 64, 118, 41), "brook": (96, 48, 52, 24), "mill": (655, 57, 131, 38)}
PERIODS = (10, 50, 100)
draw = random.Random(8)


def gumbel(peaks: list[float], period: float) -> float:
    scale = st.stdev(peaks) * math.sqrt(6) / math.pi
    return st.mean(peaks) - scale * (0.5772 + math.log(-math.log(1 - 1 / period)))


def lognormal(peaks: list[float], period: float) -> float:
    return math.exp(st.NormalDist.from_samples(map(math.log, peaks)).inv_cdf(1 - 1 / period))


rows = []
for name, (area, years, mode, spread) in GAUGES.items():
    peaks = [mode - spread * math.log(-math.log(draw.random())) for _ in range(years)]
    record.value(name, {"area": area, "n_years": years, "specific": st.mean(peaks) / area})
    record.value(
        f"{name}.peak",
        {"mean": st.mean(peaks), "median": st.median(peaks), "sd": st.stdev(peaks), "max": max(peaks)},
    )
    record.value(f"{name}.cv", st.stdev(peaks) / st.mean(peaks))
    for period in PERIODS:
        level = gumbel(peaks, period)
        again = sorted(gumbel(draw.choices(peaks, k=years), period) for _ in range(400))
        record.value(f"{name}.gumbel.q{period}", level)
        record.value(f"{name}.lnorm.q{period}", lognormal(peaks, period))
        record.value(f"{name}.boot.q{period}", {"lo": again[10], "hi": again[-11], "se": st.stdev(again)})
        record.value(f"{name}.exceed.q{period}", sum(peak > level for peak in peaks))
    early, late = peaks[: years // 2], peaks[years // 2 :]
    record.value(f"{name}.early", {"mean": st.mean(early), "q100": gumbel(early, 100)})
    record.value(f"{name}.late", {"mean": st.mean(late), "q100": gumbel(late, 100)})
    record.value(f"{name}.trend", st.linear_regression(range(years), peaks).slope)
    record.value(f"{name}.max_period", next(t for t in range(2, 9999) if gumbel(peaks, t) > max(peaks)))
    rows.append(peaks)

record.value("all.n_years", sum(map(len, rows)))
for life in (30, 50, 75):
    record.value(f"risk.life{life}", {f"t{period}": 1 - (1 - 1 / period) ** life for period in PERIODS})
