"""Fails if a log shows a test that was skipped for want of something that CI could have installed."""

from __future__ import annotations

import re
import sys
from pathlib import Path

# How GoogleTest, our own scripts, unittest, and Node's spec and TAP reporters give the reason for a skip.
REASONS = [r": Skipped\n(.*)", r"SKIPPED: (.*)", r"\.\.\. skipped ['\"](.*)['\"]", r"\ufe63 .* # (.*)", r"# SKIP ?(.*)"]

# No package brings the outside suites that lie beside the checkout, or makes root an ordinary user.
UNAVOIDABLE = re.compile(r"\bshared/|\broot may\b")


def avoidable(log: str) -> list[str]:
    reasons = {reason for pattern in REASONS for reason in re.findall(pattern, log)}
    return sorted(reason for reason in reasons if not UNAVOIDABLE.search(reason))


if __name__ == "__main__":
    found = avoidable(Path(sys.argv[1]).read_text(encoding="utf-8", errors="replace"))
    sys.exit("\n".join(f"A test did not run: {reason}" for reason in found) or None)
