"""Checks that each layer includes only the layers above it, and that the core is plain integer C++."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and the rows above its own, but not the other folders of its row.
ROWS = [
    ["src/core"],
    ["src/geometry"],
    ["src/chunk"],
    ["src/terrain"],
    ["src/save"],
    ["src/mesh", "src/query"],
    ["src/islands"],
    ["src/physics"],
    ["src/world", "src/hitbox"],
    ["src/mover"],
    ["src/effects"],
    ["src/match"],
    ["src/capi"],
    ["include/karst"],  # Headers over the whole core that have no source, and that the core does not use.
    ["io"],
    ["adapters/box2d"],
    ["bindings/js", "bindings/godot"],
    ["apps"],
]
RANK = {layer: rank for rank, row in enumerate(ROWS) for layer in row}

MAX_UNITS = 16

# The layer of each header in include/karst. One that is not listed belongs to the layer that has a source file
# or a folder of its name.
PUBLIC_HEADERS = {
    "src/core": ["detail", "memory.hpp", "result.hpp", "tasks.hpp", "units.hpp", "version.h"],
    "src/geometry": ["boolean.hpp", "triangulate.hpp"],
    "src/chunk": ["edit.hpp", "material.hpp"],
    "src/terrain": ["mask.hpp"],
    "src/query": ["collider.hpp"],
    "src/physics": ["ground_colliders.hpp", "ground_edges.hpp"],
    "src/mover": ["character.hpp", "hull.hpp"],
    "src/capi": ["c", "karst.h"],
    "adapters/box2d": ["box2d3.hpp", "box2d_adapter.hpp"],
    "include/karst": ["karst.hpp", "metres.hpp", "pixels.hpp", "thread_pool.hpp"],
}

# The standard headers that the core may use: none with floats, streams, or containers that allocate.
CORE_STANDARD_HEADERS = set(
    """algorithm array atomic bit cassert climits compare concepts condition_variable cstddef cstdint cstdlib cstring
    functional initializer_list iterator limits memory mutex new numeric optional span string_view thread tuple
    type_traits utility variant stddef.h stdint.h""".split()
)
# What the seams of src/core, for vector lanes, wide integers and threads, may use besides.
SEAM_HEADERS = {"emmintrin.h", "immintrin.h", "arm_neon.h", "wasm_simd128.h", "intrin.h"}

# Other people's libraries, by how their headers' names start, and the layer that may use each. Programs may use any.
LIBRARIES = {
    ("boost/archive/", "fast_float/", "rapidjson/", "png.h", "pugixml", "zlib.h", "zstd"): "io",
    ("box2d/",): "adapters/box2d",
    ("emscripten",): "bindings/js",
    ("gdextension",): "bindings/godot",
    ("CLI/", "SDL", "imgui"): "apps",
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
TYPE = re.compile(r"^(?:struct|class|enum class) (\w+) (?:final )?[:{]", re.MULTILINE)
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
FLOAT = re.compile(r"\b(float|double)\b|(?<![\w.])(\d+\.\d*|\.\d+|\d+[eE][-+]?\d+)(?![\d.]*_px)")


def is_public(path: Path) -> bool:
    return "include" in path.parts


def sources(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.suffix in {".cpp", ".hpp", ".c", ".h"})
    return sorted(path for path in files if "node_modules" not in path.parts)


class Tree:
    """The sources of a checkout, by their paths within it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        tops = {layer.split("/")[0] for layer in RANK}
        self.files = [path.relative_to(root) for top in sorted(tops) for path in sources(root / top)]

    def layer_of(self, path: Path) -> str | None:
        if path.parts[:2] != ("include", "karst"):
            return next((layer for layer in RANK if path.is_relative_to(layer)), None)
        name = Path(path.parts[2]).stem
        listed = [layer for layer, headers in PUBLIC_HEADERS.items() if path.parts[2] in headers]
        if named := listed or [layer for layer in RANK if Path(layer).name == name]:
            return named[0]
        layers = {self.layer_of(file) for file in self.files if not is_public(file) and file.stem == name}
        return next((layer for layer in RANK if layer in layers), None)

    def resolve(self, name: str, includer: Path, layer: str) -> Path | None:
        """The project's file that an include names, or None for a header from outside."""
        bases = [includer.parent, Path("include"), Path("src"), Path(layer), Path(layer, "src"), Path(), Path("apps")]
        bases.append(Path("apps/sandbox"))
        for base in bases + [Path(other, "include") for other in RANK]:
            if (self.root / base / name).is_file():
                return (self.root / base / name).resolve().relative_to(self.root.resolve())
        return None

    def include_fault(self, name: str, includer: Path, layer: str) -> str | None:
        target = self.resolve(name, includer, layer)
        if target is None:
            return outside_fault(name, layer)
        if is_public(includer) and not is_public(target):
            return f"a public header includes the internal {target}"
        other = self.layer_of(target)
        if other == layer:
            return None
        if other is None:
            return None  # It is reported once, by itself.
        if RANK[other] >= RANK[layer]:
            return f"{layer} may not include {target}, of {other}"
        if layer in ("apps", "bindings/godot") and not is_public(target):
            return f"a program includes the internal {target}"
        if layer == "src/capi" and other != "src/core" and not is_public(target):
            return f"the C API includes the internal {target}"
        return None

    def crowded_folders(self) -> Iterator[str]:
        """A header and the source of its name count as one unit."""
        units = Counter(unit.parent for unit in {path.with_suffix("") for path in self.files})
        for folder, count in sorted(units.items()):
            if count > MAX_UNITS and folder.parts[0] in ("src", "io") and folder != Path("src/capi"):
                yield f"{folder}: has {count} units; give it subfolders of at most {MAX_UNITS}"

    def repeated_types(self) -> Iterator[str]:
        """The core's internal headers share one namespace, and the linker would mix the methods of two such types."""
        homes: dict[str, Path] = {}
        for path in self.files:
            if path.parts[0] == "src" and path.suffix == ".hpp":
                for name in TYPE.findall((self.root / path).read_text(encoding="utf-8")):
                    if homes.setdefault(name, path) != path:
                        yield f"{path}: defines {name}, as {homes[name]} does"

    def faults(self) -> Iterator[str]:
        yield from self.crowded_folders()
        yield from self.repeated_types()
        for path in self.files:
            layer = self.layer_of(path)
            if layer is None:
                yield f"{path}: belongs to no layer; add it to {Path(__file__).name}"
                continue
            text = (self.root / path).read_text(encoding="utf-8")
            for number, line in enumerate(text.splitlines(), 1):
                if (match := INCLUDE.match(line)) and (fault := self.include_fault(match[1], path, layer)):
                    yield f"{path}:{number}: {fault}"
            if layer.startswith("src/"):
                yield from (f"{path}:{number}: floating point in the core" for number in lines_with_floats(text))


def outside_fault(name: str, layer: str) -> str | None:
    if layer.startswith("src/"):
        allowed = name in CORE_STANDARD_HEADERS or (layer == "src/core" and name in SEAM_HEADERS)
        return None if allowed else f"{layer} may not include <{name}>"
    for prefixes, owner in LIBRARIES.items():
        if name.startswith(prefixes) and layer not in (owner, "apps"):
            return f"<{name}> is for {owner}, not {layer}"
    return None


def lines_with_floats(text: str) -> Iterator[int]:
    """A `consteval` function, such as that of `1.5_px`, leaves no float in the program."""
    code = COMMENT_OR_STRING.sub(lambda match: "\n" * match[0].count("\n"), text)
    for number, line in enumerate(code.splitlines(), 1):
        if FLOAT.search(line) and "consteval" not in line.lower():
            yield number


if __name__ == "__main__":
    sys.exit("\n".join(Tree(Path.cwd()).faults()) or None)
