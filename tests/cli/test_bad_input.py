"""Bad input gets status 2 and one line with the file, the place and the cause."""

import gzip
import unittest

import png_codec
from harness import Json, ProgramTest, ground, rect


def digging(shape: Json) -> Json:
    return {"edits": [{"dig": rect(0, 0, 1, 1)}, {"dig": shape}]}


class BadScenes(ProgramTest):
    def test_misspelt_keys_get_a_suggestion(self) -> None:
        self.assert_refused({"terain": []}, "terain", 'did you mean "terrain"?')
        self.assert_refused({"edits": [{"Dig": {}}]}, "edits[0].Dig", 'did you mean "dig"?')
        self.assert_refused(digging({"circle": [0, 0], "raduis": 1}), "edits[1].dig.raduis", 'did you mean "radius"?')
        self.assert_refused({"materials": [{"name": "a", "colour": ""}]}, "materials[0].colour", '"color"?')
        self.assert_refused({"actors": [{"at": [0, 0], "input": [{"jmup": 1}]}]}, "actors[0].input[0].jmup", '"jump"?')
        self.assert_refused({"actors": [{"at": [0, 0], "run_speed": 3}]}, "actors[0].run_speed", 'the "run" of each')
        self.assert_refused({"op": "union", "subject": []}, "op", "karst clip")

    def test_wrong_types(self) -> None:
        self.assert_refused([], "expected a scene", "found an array of 0")
        self.assert_refused({"edits": {}}, "edits", "expected an array, found an object")
        self.assert_refused({"frames": 1.5}, "frames", "expected a whole number")
        self.assert_refused(digging({"circle": [0, 0], "radius": "5"}), "edits[1].dig.radius", 'found the string "5"')
        self.assert_refused(digging({"rect": [0, 0, 1]}), "edits[1].dig.rect", "[x, y, width, height]")
        self.assert_refused(digging(None), "edits[1].dig", "expected a shape")
        self.assert_refused({"materials": [{"name": "a", "hazard": 1}]}, "materials[0].hazard", "true or false")
        self.assert_refused({"materials": [{"name": "a", "color": "#12345g"}]}, "materials[0].color", "a color")

    def test_missing_and_conflicting_keys(self) -> None:
        self.assert_refused(digging({"circle": [0, 0]}), "edits[1].dig", '"radius" is missing')
        self.assert_refused(digging({**rect(0, 0, 1, 1), "radius": 1}), "edits[1].dig.radius", "does not go with")
        self.assert_refused({"edits": [{}]}, "edits[0]", "needs one of the keys")
        self.assert_refused({"edits": [{"dig": {}, "fill": {}}]}, "edits[0]", 'has both "dig" and "fill"')
        self.assert_refused({"terrain": [ground(0, 0, 1, 1, layers=[])]}, "terrain[0].layers", "only a Tiled map")

    def test_numbers_out_of_range(self) -> None:
        self.assert_refused(digging({"circle": [0, 0], "radius": -1}), "edits[1].dig.radius", "not negative")
        self.assert_refused(digging({"circle": [0, 0], "radius": 1, "sides": 10**9}), "edits[1].dig.sides", "3 to")
        self.assert_refused(digging({"circle": [2**20 - 1, 0], "radius": 2}), "edits[1].dig.radius", "out of range")
        self.assert_refused(digging(rect(0, 0, -1, 1)), "edits[1].dig.rect[2]", "not negative")
        self.assert_refused(digging(rect(0, 2**20 - 1, 1, 1)), "edits[1].dig.rect[3]", "out of range")
        for far in (2**20, -(2**20), 2**20 - 0.001, 1e300, 10**40):
            self.assert_refused(digging({"polygon": [[0, far]]}), "edits[1].dig.polygon[0][1]", "out of range")
        self.assert_refused({"options": {"snap": 0}}, "options.snap", "snap")
        self.assert_refused({"options": {"tolerance": 17}}, "options.tolerance", "tolerance")

    def test_too_much_work(self) -> None:
        huge = rect(-(10**6), -(10**6), 2 * 10**6, 2 * 10**6)
        self.assert_refused({"terrain": [{"shape": huge}]}, "terrain[0].shape", "at most 1048576 chunks")
        self.assert_refused({"edits": [{"fill": rect(0, 0, 1, 1)}, {"fill": huge}]}, "edits[1].fill", "chunks")
        self.assert_refused({"frames": 10**9}, "frames", "0 to 1000000")
        self.assert_refused({"frames": 10**6, "actors": [{"at": [0, 0]}] * 21}, "frames", "too many frames")

    def test_materials(self) -> None:
        self.assert_refused({"terrain": [ground(0, 0, 1, 1, material="siol")]}, "terrain[0].material", '"soil"?')
        self.assert_refused({"edits": [{"fill": rect(0, 0, 1, 1), "material": "x"}]}, "edits[0].material", "unknown")
        self.assert_refused({"materials": [{"name": "a"}, {"name": "a"}]}, "materials[1].name", "duplicate")
        self.assert_refused({"materials": [{"name": str(n)} for n in range(256)]}, "materials[255].name", "255")
        self.assert_refused({"materials": [{"name": "a" * 256}]}, "materials[0].name", "255 bytes")
        self.assert_refused({"materials": []}, "materials", "empty")

    def test_time(self) -> None:
        self.assert_refused({"frames": 5, "edits": [{"snapshot": "a", "frame": 5}]}, "edits[0].frame", "never comes")
        self.assert_refused({"edits": [{"snapshot": "a", "frame": 0}]}, "edits[0].frame", "never comes")
        late = [{"snapshot": "a", "frame": 1}, {"restore": "a"}]
        self.assert_refused({"frames": 2, "edits": late}, "edits[1].restore", "unknown snapshot")
        runaway = {"shape": rect(0, 0, 1, 1), "velocity": [2000, 0]}
        self.assert_refused({"frames": 1000, "platforms": [runaway]}, "platforms[0].velocity", "out of range")

    def test_actors(self) -> None:
        for key, value, place in [
            ("size", [-1, 1], "size[0]"),
            ("size", [1, 5000], "size[1]"),
            ("climb", -1, "climb"),
            ("max_slope", 91, "max_slope"),
            ("gravity", -1, "gravity"),
            ("input", [{"frames": -1}], "input[0].frames"),
            ("input", [{"frames": 1, "jump": -8}], "input[0].jump"),
        ]:
            self.assert_refused({"actors": [{"at": [0, 0], key: value}]}, f"actors[0].{place}", "expected")

    def test_broken_json(self) -> None:
        self.assert_refused('{\n "frames": 1,\n "edits": [', "line 3, column 12", "ends too early")
        self.assert_refused('{"frames": NaN}', "line 1, column 12", "NaN")
        self.assert_refused('{"frames": 1e999}', "line 1", "too large")
        self.assert_refused('{"frames": 1, "frames": 2}', "frames", "duplicate key")
        self.assert_refused("{} {}", "line 1, column 4", "not valid JSON")
        self.assert_refused('{"edits": ' + "[" * 10**6, "edits[0]", "nested")
        self.assert_refused('{"a\\nb": 1}', "a?b", "unknown key")


class BadFiles(ProgramTest):
    def assert_unusable(self, name: str, cause: str) -> None:
        """Both as the argument and as a scene's file."""
        self.assert_fails(["run", name], f"{name}: ", cause)
        self.assert_refused({"terrain": [{"file": name}]}, f"terrain[0].file: {name}: ", cause)

    def test_what_is_no_file(self) -> None:
        self.assert_unusable("missing.png", "No such file")
        self.assert_unusable(".", "is a directory")
        self.assert_unusable("/dev/zero", "is a device")
        self.assert_unusable(self.write("empty.png", b""), "is empty")

    def test_other_formats_are_named(self) -> None:
        self.assert_unusable(self.write("map.png", b"\xff\xd8\xff\xe0\0\x10JFIF"), "is a JPEG")
        self.assert_unusable(self.write("map.png", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS")

    def test_other_formats_come_with_a_remedy(self) -> None:
        svg = '<?xml version="1.0"?>\n<!DOCTYPE svg>\n<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0"/></svg>'
        for content, what, remedy in [
            (svg, "an SVG", "PNG"),
            (svg.encode("utf-16"), "an SVG", "PNG"),
            (gzip.compress(svg.encode()), "an SVG", "PNG"),
            (b"\x80\0\0\0\xe0\xa5\1\0", "Aseprite", "PNG"),
            ("%PDF-1.7", "PDF", "PNG"),
            ("<!DOCTYPE html><meta charset=utf-8>", "a web page", "raw file"),
            ('[gd_scene format=3]\n[node name="a"]', "Godot", "export"),
            ('return {\n  version = "1.10"}', "Lua", "TMX"),
            ("-1,-1,3\r\n2,2,2\r\n", "CSV", "Tiled map"),
            ('<tileset name="a"/>', "tileset", "open a map"),
            ('{"maps": [], "type": "world"}', "a Tiled world", '"at"'),
            ('{"ogmoVersion": "3.4", "layers": []}', "Ogmo", "export"),
            (bytes(range(1, 256)), "binary data", "export"),
            ("Dear diary", "plain text", "export"),
        ]:
            with self.subTest(what):
                self.assert_fails(["run", self.write("level.dat", content)], what, remedy)

    def test_a_scene_cannot_include_a_scene(self) -> None:
        self.assert_refused({"terrain": [{"file": "scene.json"}]}, "terrain[0].file", "is not a PNG")

    def test_a_png_cut_anywhere(self) -> None:
        png = png_codec.encode([[(1, 2, 3, 255), (0, 0, 0, 0)]])
        for length in range(4, len(png), 5):
            self.assert_fails(["run", self.write("map.png", png[:length])], "map.png: ", "cut off")

    def test_a_damaged_png(self) -> None:
        png = bytearray(png_codec.encode([[(9,)]], png_codec.GRAY, extra=png_codec.chunk(b"tRNS", b"\0\x09")))
        png[png.index(b"tRNS") + 5] ^= 1
        self.assert_unusable(self.write("map.png", bytes(png)), "CRC")

    def test_a_png_that_claims_too_much(self) -> None:
        for side, cause in [(900_000, "900000 x 900000"), (2**31 - 1, "too large"), (11_000, "too few bytes")]:
            png = png_codec.assemble((side, side), png_codec.RGBA, 8, False, b"", bytes(100))
            self.assert_unusable(self.write("map.png", png), cause)

    def test_a_damaged_save(self) -> None:
        self.result({"terrain": [ground(0, 0, 100, 100)]}, "--save", "level.karst")
        self.assert_unusable(self.write("cut.karst", self.read("level.karst")[:-3]), "byte")
        self.assert_unusable(self.write("stub.karst", self.read("level.karst")[:5]), "damaged or cut off")


if __name__ == "__main__":
    unittest.main()
