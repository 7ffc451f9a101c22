"""Draw docs/speed.svg from the table of accuracy against speed in docs/performance.md.

usage: plot.py
It needs the extra `benchmarks`.
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
FILLS = {"measured": "#1f5fa8", "assumed": "#b9cde6", "published": "white"}
ROW = re.compile(rf"^\| (.+?) \| ([\d.]+) \| ([\d.]+) \| ({'|'.join(FILLS)}) \|$", re.MULTILINE)


def main() -> None:
    rows = ROW.findall((DOCS / "performance.md").read_text(encoding="utf-8"))
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed", "font.size": 10})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for source, fill in FILLS.items():
        points = [(float(speed), float(las)) for _, las, speed, kind in rows if kind == source]
        axes.scatter(*zip(*points, strict=True), 60, fill, edgecolors="#1f5fa8", label=source)
    for name, las, speed, _ in rows:
        place = (float(speed), float(las))
        axes.annotate(name, place, (0, 8), textcoords="offset points", ha="center")
    axes.set_xscale("log")
    ticks = [0.03, 0.1, 0.3, 1, 3]
    axes.set_xticks(ticks, map(str, ticks))
    axes.margins(0.2)
    axes.set_xlabel("Speed against en_core_web_sm, on a log scale")
    axes.set_ylabel("LAS on EWT test, from raw text")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower left")
    figure.savefig(DOCS / "speed.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
