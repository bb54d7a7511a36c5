"""Runs the karst program, named by the environment variable KARST, in a folder of each test's own."""

from __future__ import annotations

import importlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
KARST = str(Path(os.environ.get("KARST", ROOT / "build/release/karst")).resolve())
SHARED = ROOT.parent / "shared"
CHECKER = SHARED / "tools/check.py"

Json = Any


def rect(x: float, y: float, width: float, height: float) -> Json:
    return {"rect": [x, y, width, height]}


def ground(*box: float, **keys: Json) -> Json:
    return {"shape": rect(*box), **keys}


def independent_fault(command: str, given: Path, result: Path) -> str:
    """What the independent checker objects to, or nothing."""
    if str(CHECKER.parent) not in sys.path:
        sys.path.append(str(CHECKER.parent))
    checker = importlib.import_module(CHECKER.stem)
    try:
        getattr(checker, f"check_{command}")(json.loads(given.read_text()), json.loads(result.read_text()))
    except checker.Fault as fault:
        return str(fault)
    return ""


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: Json) -> str:
        """Writes bytes or text as they are, and anything else as JSON."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def karst(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[bytes]:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([KARST, *arguments], cwd=self.folder, timeout=300, **options)

    def output(self, *arguments: str) -> bytes:
        done = self.karst(*arguments)
        self.assertEqual((done.returncode, done.stderr.decode()), (0, ""))
        return done.stdout

    def result_of(self, file: str, *arguments: str) -> Json:
        return json.loads(self.output("run", file, "--json", "-", *arguments))

    def result(self, scene: Json, *arguments: str) -> Json:
        return self.result_of(self.write("scene.json", scene), *arguments)

    def warned(self, scene: Json, *parts: str) -> Json:
        """The result of a scene that must give one warning, which holds each of the parts."""
        done = self.karst("run", self.write("scene.json", scene), "--json", "-")
        message = done.stderr.decode()
        self.assertEqual((done.returncode, message.count("\n")), (0, 1), message)
        for part in parts:
            self.assertIn(part, message)
        return json.loads(done.stdout)

    def assert_fails(self, arguments: list[str], *parts: str, status: int = 2, **options: Any) -> None:
        """It must print one line that holds each of the parts, and nothing else."""
        done = self.karst(*arguments, **options)
        message = done.stderr.decode()
        self.assertEqual((done.returncode, done.stdout or b"", message.count("\n")), (status, b"", 1), message)
        for part in parts:
            self.assertIn(part, message)

    def assert_refused(self, scene: Json, place: str, cause: str) -> None:
        with self.subTest(place=place, cause=cause):
            self.assert_fails(["run", self.write("scene.json", scene)], f"scene.json: {place}", cause)
