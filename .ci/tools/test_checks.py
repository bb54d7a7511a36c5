"""A check that finds nothing must be known to be looking."""

from __future__ import annotations

import tempfile
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path

import doc_snippets
import layers
import skips


def faults_of(check: Callable[[Path], Iterator[str]], files: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        return list(check(Path(folder)))


class Layers(unittest.TestCase):
    def faults(self, name: str, text: str) -> str:
        files = {"src/core/a.hpp": "", "src/mesh/b.hpp": "", "include/karst/edit.hpp": "", name: text}
        return "\n".join(faults_of(lambda root: layers.Tree(root).faults(), files))

    def test_accepts_the_layers_above_and_the_standard_library(self) -> None:
        text = '#include <span>\n#include "core/a.hpp"\n#include "karst/edit.hpp"\nauto a = 1.5_px;  // double, 0.5'
        self.assertEqual(self.faults("src/mesh/x.cpp", text), "")

    def test_refuses_a_layer_below_or_beside(self) -> None:
        self.assertIn("x.cpp:1: src/core may not", self.faults("src/core/x.cpp", '#include "karst/edit.hpp"'))
        self.assertIn("src/query may not", self.faults("src/query/x.cpp", '#include "../mesh/b.hpp"'))

    def test_holds_public_headers_to_their_layers(self) -> None:
        self.assertIn("may not", self.faults("include/karst/units.hpp", '#include "karst/edit.hpp"'))
        self.assertIn("no layer", self.faults("include/karst/stray.hpp", ""))

    def test_keeps_internals_from_public_headers_and_programs(self) -> None:
        self.assertIn("internal", self.faults("include/karst/edit.hpp", '#include "core/a.hpp"'))
        self.assertIn("internal", self.faults("apps/cli/x.cpp", '#include "core/a.hpp"'))

    def test_keeps_libraries_in_their_layers(self) -> None:
        for name in ("vector", "cmath", "png.h", "emmintrin.h"):
            self.assertIn(name, self.faults("src/mesh/x.cpp", f"#include <{name}>"))
        self.assertIn("is for adapters/box2d", self.faults("io/x.cpp", "#include <box2d/box2d.h>"))

    def test_refuses_floats_in_the_core(self) -> None:
        for line in ("double a;", "int a = b * 0.5;", "int a = 1e3;"):
            self.assertIn("x.cpp:3: floating", self.faults("src/mesh/x.cpp", f"/*\n*/\n{line}"))

    def test_refuses_a_crowded_folder(self) -> None:
        def check(units: int) -> list[str]:
            files = {f"src/mesh/u{n}.{suffix}": "" for n in range(units) for suffix in ("hpp", "cpp")}
            return faults_of(lambda root: layers.Tree(root).faults(), files)

        self.assertEqual(check(16), [])
        self.assertIn("has 17 units", check(17)[0])

    def test_refuses_two_types_of_one_name(self) -> None:
        def check(second: str) -> list[str]:
            files = {"src/mesh/a.hpp": "struct Turn {};", "src/query/b.hpp": second}
            return faults_of(lambda root: layers.Tree(root).faults(), files)

        self.assertEqual(check("struct Turn;"), [])
        self.assertIn("b.hpp: defines Turn", check("enum class Turn : int {};")[0])


class Skips(unittest.TestCase):
    def test_finds_a_skip_of_each_runner(self) -> None:
        for log in (
            "a_test.cpp:21: Skipped\nthere is no tiled\n",
            "SKIPPED: there is no tiled\n",
            "test_a (A.test_a) ... skipped 'there is no tiled'\n",
            "\ufe63 digs (0.2ms) # there is no tiled\n",
            "ok 3 - digs # SKIP there is no tiled\n",
        ):
            self.assertEqual(skips.avoidable(log), ["there is no tiled"], log)

    def test_excuses_what_no_package_would_cure(self) -> None:
        log = "SKIPPED: there is no /a/shared/tools/check.py\ntest_a ... skipped 'root may write anything'\n"
        self.assertEqual(skips.avoidable(log), [])


class DocSnippets(unittest.TestCase):
    def passes(self, snippet: str) -> bool:
        files = {"examples/a.cpp": "{\n  one();\n\n  two();\n  three();\n}\n", "docs/a.md": f"```cpp\n{snippet}\n```"}
        return not faults_of(doc_snippets.faults, files)

    def test_accepts_a_quotation(self) -> None:
        self.assertTrue(self.passes("one();\ntwo();"))
        self.assertTrue(self.passes("one();\n// ...\nthree();"))

    def test_refuses_changed_dropped_or_reordered_lines(self) -> None:
        for snippet in ("one(1);", "ne();", "one();\nthree();", "three();\n// ...\none();"):
            self.assertFalse(self.passes(snippet), snippet)

    def test_finds_typescript_in_our_sources_alone(self) -> None:
        page = {"docs/a.md": "```ts\none();\n```"}
        self.assertFalse(faults_of(doc_snippets.faults, {**page, "bindings/js/a.ts": "one();"}))
        self.assertTrue(faults_of(doc_snippets.faults, {**page, "bindings/js/node_modules/a.ts": "one();"}))
