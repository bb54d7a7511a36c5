"""Prints the best time of each row in a JSON report of karst-bench, and how many times karst's time that is."""

import json
import sys
from pathlib import Path
from typing import Any

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}
SHOWN_COUNTERS = ("p99_over_mean", "bytes")
# These workloads have no peer. Their karst row is given in multiples of karst's own time for `craters`.
AGAINST_CRATERS = ("loose", "scorch", "crumbs", "blast", "blast_shielded")


def milliseconds(row: dict[str, Any]) -> float:
    return float(row["real_time"]) * MILLISECONDS[row["time_unit"]]


def best_rows(report: Path) -> dict[str, dict[str, Any]]:
    runs = [row for row in json.loads(report.read_text())["benchmarks"] if row["run_type"] == "iteration"]
    runs = [row for row in runs if not row.get("error_occurred")]
    return {row["name"]: row for row in sorted(runs, key=milliseconds, reverse=True)}


def main(report: Path) -> None:
    best = best_rows(report)
    for name, row in sorted(best.items()):
        workload = name.split("/")[0]
        karst = best.get(("craters" if workload in AGAINST_CRATERS else workload) + "/karst")
        ratio = f"{milliseconds(row) / milliseconds(karst):9.2f}x" if karst else ""
        counters = "".join(f"  {key}={row[key]:.7g}" for key in SHOWN_COUNTERS if key in row)
        print(f"{name:36}{milliseconds(row):12.4f} ms{ratio}{counters}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
