"""Draws karst's speed against each baseline: chart.py REPORT.json PICTURE.png. Needs Matplotlib."""

import sys
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt  # type: ignore[import]
from ratios import best_rows, milliseconds


class Bar(NamedTuple):
    row: str  # The best of its arguments counts.
    baseline: str
    target: float | None = None


BARS = [
    *(Bar(f"{name}/clipper6_chunked", "chunked Clipper 6", 4) for name in ("finger", "artillery", "churn")),
    *(Bar(f"{name}/clipper2_earcut", "Clipper2 and earcut") for name in ("finger", "artillery", "churn")),
    Bar("craters/clipper6_chunked", "chunked Clipper 6", 5),
    Bar("jagged/clipper6_chunked", "chunked Clipper 6", 3.5),
    Bar("bullets/clipper6_chunked/32", "chunked Clipper 6", 4),
    Bar("physics/clipper6_chunked", "chunked Clipper 6", 2),
    Bar("overlay/clipper6", "Clipper 6", 2),
    Bar("overlay/clipper2", "Clipper2", 1.5),
    Bar("points/geos", "GEOS", 100),
    Bar("points/bitmap", "a bitmap"),
    Bar("pairs/naive", "all pairs of edges", 4),
    Bar("crowd/box2d", "Box2D", 12),
    Bar("runners/box2d", "Box2D", 3),
    Bar("rollback/bitmap", "a bitmap's copy", 20),
]


def main(report: Path, picture: Path) -> None:
    times = {name: milliseconds(row) for name, row in best_rows(report).items()}
    figure, axes = plt.subplots(figsize=(8, 4.8), layout="constrained")
    for bar in BARS:
        workload = bar.row.split("/")[0]
        theirs = [time for name, time in times.items() if f"{name}/".startswith(f"{bar.row}/")]
        if not theirs or f"{workload}/karst" not in times:
            continue
        ratio = min(theirs) / times[f"{workload}/karst"]
        label = f"{workload}: {bar.baseline}"
        axes.barh(label, ratio - 1, left=1, color="#4c9a62" if ratio >= 1 else "#c8553d")
        text = f"{ratio:.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 1 else f"{ratio:.2f}×"
        axes.text(max(ratio, bar.target or 1) * 1.08, label, text, va="center")
        if bar.target:
            axes.plot(bar.target, label, "k|", markersize=15, markeredgewidth=1.5)
    axes.set_xscale("log")
    axes.set_xlim(0.1, 400)
    axes.set_xticks([0.1, 1, 10, 100], ["0.1×", "1×", "10×", "100×"])
    axes.set_xlabel("karst's speed over the baseline's; a black mark is the target")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
