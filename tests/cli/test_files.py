"""PNG images, Tiled maps and saved terrains as ground."""

import random
import struct
import unittest
from collections.abc import Sequence

import png_codec
from harness import Json, ProgramTest, ground, rect
from png_codec import GRAY, GRAY_ALPHA, PALETTE, RGB, RGBA, Pixel, Rows, chunk

TILED = """<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <objectgroup name="low"><object id="1" x="0" y="0" width="10" height="10"/></objectgroup>
 <objectgroup name="high"><object id="2" x="20" y="0" width="5" height="5">
  <properties><property name="material" value="ice"/></properties></object></objectgroup>
</map>"""


def block(inside: Pixel, outside: Pixel) -> Rows:
    """13 x 11 pixels, of which a block of 9 x 6 is inside."""
    return [[inside if 2 <= x < 11 and 3 <= y < 9 else outside for x in range(13)] for y in range(11)]


class Images(ProgramTest):
    def assert_block(self, rows: Rows, kind: int, depth: int, extra: bytes = b"") -> None:
        for interlaced in (False, True):
            with self.subTest(kind=kind, depth=depth, interlaced=interlaced, extra=extra):
                name = self.write("map.json", png_codec.encode(rows, kind, depth, interlaced, extra))
                self.assertEqual(self.result_of(name)["polygons"][0]["rings"], [[[2, 3], [11, 3], [11, 9], [2, 9]]])

    def test_alpha_of_at_least_half_is_solid(self) -> None:
        for depth in (8, 16):
            half, white = 2 ** (depth - 1), 2**depth - 1
            self.assert_block(block((0, half), (white, half - 1)), GRAY_ALPHA, depth)
            self.assert_block(block((0, 0, 0, half), (white, white, white, half - 1)), RGBA, depth)

    def test_at_least_half_white_is_solid_in_an_opaque_image(self) -> None:
        for depth in (1, 2, 4, 8, 16):
            half = 2 ** (depth - 1)
            self.assert_block(block((half,), (half - 1,)), GRAY, depth)
        for depth in (8, 16):
            half, opaque = 2 ** (depth - 1), (2**depth - 1,)
            self.assert_block(block((half,) * 3, (half - 1,) * 3), RGB, depth)
            self.assert_block(block((half,) * 3 + opaque, (half - 1,) * 3 + opaque), RGBA, depth)

    def test_gamma_is_ignored(self) -> None:
        self.assert_block(block((128,), (127,)), GRAY, 8, chunk(b"gAMA", struct.pack(">I", 100_000)))

    def test_palettes(self) -> None:
        palette = chunk(b"PLTE", b"\0\0\0\xff\xff\xff")
        for depth in (1, 2, 4, 8):
            self.assert_block(block((1,), (0,)), PALETTE, depth, palette)
            self.assert_block(block((0,), (1,)), PALETTE, depth, palette + chunk(b"tRNS", b"\x80\x7f"))

    def test_a_transparent_color(self) -> None:
        for depth in (1, 2, 4, 8, 16):
            white = 2**depth - 1
            self.assert_block(block((0,), (white,)), GRAY, depth, chunk(b"tRNS", struct.pack(">H", white)))
        for depth in (8, 16):
            self.assert_block(block((1, 2, 4), (1, 2, 3)), RGB, depth, chunk(b"tRNS", struct.pack(">HHH", 1, 2, 3)))

    def test_a_file_is_found_from_its_scene_and_placed(self) -> None:
        self.write("levels/k\u00fcnste/map.png", png_codec.encode(block((1,), (0,)), GRAY, 1))
        terrain = [
            {"file": "k\u00fcnste/map.png", "at": [-0.5, 100]},
            {"file": "k\u00fcnste\\map.png", "material": "b"},
        ]
        result = self.result_of(
            self.write("levels/scene.json", {"materials": [{"name": "a"}, {"name": "b"}], "terrain": terrain})
        )
        self.assertEqual(
            [(p["material"], p["rings"][0][0]) for p in result["polygons"]], [("a", [1.5, 103]), ("b", [2, 3])]
        )

    def test_an_image_without_ground_gets_a_warning(self) -> None:
        done = self.karst("run", self.write("map.png", png_codec.encode([[(0,)]], GRAY)))
        self.assertEqual(
            (done.returncode, done.stderr), (0, b"karst: warning: map.png: no pixel of the image is solid\n")
        )

    def mapped(self, row: Sequence[Pixel]) -> Json:
        self.write("mask.png", png_codec.encode([row] * 10, RGB))
        colors = {"#f00": "a", "#0000ff": "b", "#800080": "c", "#ffffff": None}
        return {"materials": [{"name": name} for name in "abc"], "terrain": [{"file": "mask.png", "colors": colors}]}

    def test_colors_map_to_materials(self) -> None:
        row = [(255, 0, 0)] * 10 + [(2, 0, 251)] * 20 + [(255, 255, 255)] * 5
        self.assertEqual(self.result(self.mapped(row))["area"], {"a": 100, "b": 200, "c": 0})

    def test_a_crowded_mask_has_no_cracks(self) -> None:
        colors, rng = [(255, 0, 0), (0, 0, 255), (128, 0, 128)], random.Random(1)
        scene = self.mapped(colors)
        self.write("mask.png", png_codec.encode([rng.choices(colors, k=60) for _ in range(60)], RGB))
        self.assertEqual(sum(self.result(scene)["area"].values()), 60 * 60)

    def test_a_soft_edge_goes_to_its_neighbours_and_not_to_the_nearest_color(self) -> None:
        row = [(255, 0, 0)] * 10 + [(155, 0, 100)] + [(0, 0, 255)] * 10
        self.assertEqual(self.warned(self.mapped(row), "10 pixels")["area"], {"a": 110, "b": 100, "c": 0})

    def test_a_stray_pixel_takes_a_listed_color_near_it(self) -> None:
        row = [(255, 60, 60)] + [(255, 0, 0)] * 9 + [(0, 0, 255)] * 5 + [(0, 200, 0)] + [(0, 0, 255)] * 5
        result = self.warned(self.mapped(row), "20 pixels", "(0, 0), #ff3c3c")
        self.assertEqual(result["area"], {"a": 100, "b": 110, "c": 0})

    def test_a_color_that_is_not_listed_is_named(self) -> None:
        row = [(255, 0, 0)] * 10 + [(0, 200, 0)] * 7 + [(0, 0, 255)] * 10
        self.assert_refused(self.mapped(row), "terrain[0].colors", "pixel (13, 0) has the color #00c800")

    def test_empty_and_scale_go_with_colors(self) -> None:
        scene = self.mapped([(255, 0, 0)] * 10 + [(0, 200, 0)] * 10)
        scene["terrain"][0].update(empty="#00c800", scale=3)
        self.assertEqual(self.result(scene)["area"], {"a": 900, "b": 0, "c": 0})
        scene["terrain"][0].update(empty="#f00")
        self.assert_refused(scene, "terrain[0].empty", "also given a material")

    def test_the_background_of_an_opaque_picture_is_named(self) -> None:
        name = self.write("map.png", png_codec.encode(block((40, 20, 5), (0, 0, 0)), RGB))
        self.assertEqual(self.warned({"terrain": [{"file": name}]}, "#000000", '"empty"')["area"], {"soil": 54})
        self.assertEqual(
            self.result({"terrain": [{"file": name, "empty": "#000", "scale": 2.5}]})["area"], {"soil": 337.5}
        )
        self.warned({"terrain": [{"file": name, "empty": "#f0f"}]}, "no air has the color #ff00ff")
        self.assert_refused({"terrain": [{"file": name, "scale": 0}]}, "terrain[0].scale", "at least 0.5")
        self.assert_refused({"terrain": [{"file": name, "scale": 10**5}]}, "terrain[0].file", "out of range")
        self.assert_refused({"terrain": [ground(0, 0, 1, 1, empty="#000")]}, "terrain[0].empty", "only a PNG")

    def test_ink_on_paper_stays_a_mask_and_is_pointed_out(self) -> None:
        name = self.write("map.png", png_codec.encode(block((0,), (255,)), GRAY))
        self.assertEqual(self.warned({"terrain": [{"file": name}]}, '"empty"')["area"], {"soil": 13 * 11 - 54})
        self.assertEqual(self.result({"terrain": [{"file": name, "empty": "#fff"}]})["area"], {"soil": 54})

    def test_a_photograph_is_refused_with_the_remedy(self) -> None:
        rng = random.Random(1)
        rows = [[tuple(rng.randrange(256) for _ in "rgb") for _ in range(40)] for _ in range(30)]
        self.assert_fails(
            ["run", self.write("photo.png", png_codec.encode(rows, RGB))], "no flat background", '"empty"'
        )

    def test_a_scaled_picture_is_drawn_in_its_own_colors(self) -> None:
        name = self.write("map.png", png_codec.encode(block((40, 200, 5), (0, 0, 0)), RGB))
        scene = self.write("scene.json", {"terrain": [{"file": name, "empty": "#000", "scale": 4}]})
        rows = png_codec.decode(self.output("run", scene, "--png", "-"))
        self.assertEqual((len(rows[0]), len(rows), rows[35][43]), (52, 44, (40, 200, 5, 255)))

    def test_a_damaged_comment_does_not_matter(self) -> None:
        comment = bytearray(chunk(b"tEXt", b"Comment\0hello"))
        comment[-1] ^= 1
        self.assert_block(block((255,), (0,)), GRAY, 8, bytes(comment))

    def test_damaged_transparency_is_refused(self) -> None:
        palette, rows = chunk(b"PLTE", b"\xff\xff\xff\x60\x40\x20"), block((1,), (0,))
        too_long = png_codec.encode(rows, PALETTE, extra=palette + chunk(b"tRNS", b"\0\xff\xff\xff"))
        plain = png_codec.encode(rows, PALETTE, extra=palette)
        for png in (too_long, plain[:-12] + chunk(b"tRNS", b"\0") + plain[-12:]):
            self.assert_fails(["run", self.write("map.png", png)], "transparency is damaged")


class TiledMaps(ProgramTest):
    def area(self, **entry: Json) -> Json:
        terrain = [{"file": self.write("map.dat", TILED), **entry}]
        edits = [{"fill": rect(-9, -9, 1, 1), "material": "ice"}]
        return self.result({"materials": [{"name": "a"}, {"name": "b"}], "terrain": terrain, "edits": edits})["area"]

    def test_a_map_runs_by_itself(self) -> None:
        self.assertEqual(self.result_of(self.write("map.TMX", TILED))["area"], {"soil": 100, "ice": 25})

    def test_its_materials_join_the_scenes(self) -> None:
        self.assertEqual(self.area(material="b"), {"a": 0, "b": 100, "ice": 26})

    def test_properties_describe_a_material_unless_the_scene_does(self) -> None:
        hard = TILED.replace("</properties>", '<property name="indestructible" type="bool" value="true"/></properties>')
        scene = {"terrain": [{"file": self.write("map.tmx", hard)}], "edits": [{"dig": rect(-9, -9, 99, 99)}]}
        self.assertEqual(self.result(scene)["area"], {"soil": 0, "ice": 25})
        self.assertEqual(
            self.result({**scene, "materials": [{"name": "ice", "indestructible": False}]})["area"], {"ice": 0}
        )

    def test_plain_tiles_are_decided(self) -> None:
        tiles = """<map tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="1">
          <objectgroup><object width="2" height="2"/></objectgroup></tile></tileset>
          <layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>"""
        name = self.write("map.tmx", tiles)
        self.assertEqual(self.warned({"terrain": [{"file": name}]}, "1 tile", "plain_tiles")["area"], {"soil": 4})
        self.assertEqual(self.result({"terrain": [{"file": name, "plain_tiles": "solid"}]})["area"], {"soil": 68})
        self.assert_refused({"terrain": [{"file": name, "plain_tiles": "full"}]}, "terrain[0].plain_tiles", '"solid"')

    def test_layers_are_picked(self) -> None:
        self.assertEqual(self.area(layers=["high"]), {"a": 0, "b": 0, "ice": 26})
        self.assert_refused({"terrain": [{"file": "map.dat", "layers": ["hihg"]}]}, "terrain[0].file: map.dat", "hihg")

    def test_crowded_regions_meet_without_cracks(self) -> None:
        side, rng = 30, random.Random(2)

        def jitter(n: int) -> float:
            return 2 * n + (rng.uniform(-0.6, 0.6) if 0 < n < side else 0)

        grid = [[{"x": jitter(i), "y": jitter(j)} for j in range(side + 1)] for i in range(side + 1)]
        objects = [
            {
                "polygon": [grid[i][j], grid[i + 1][j], grid[i + 1][j + 1], grid[i][j + 1]],
                "properties": [{"name": "material", "value": rng.choice("abc")}],
            }
            for i in range(side)
            for j in range(side)
        ]
        layers = [{"type": "objectgroup", "objects": objects}]
        tiled = {"type": "map", "tilewidth": 8, "tileheight": 8, "layers": layers}
        areas = self.result_of(self.write("quilt.tmj", tiled))["area"]
        self.assertEqual(sum(areas.values()), (2 * side) ** 2)


class Saves(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.scene: Json = {
            "materials": [{"name": "clay"}, {"name": "rock", "indestructible": True}],
            "options": {"snap": 0.5},
            "terrain": [ground(0, 0, 100, 100), ground(0, 100, 100, 10, material="rock")],
            "edits": [{"dig": {"circle": [50, 0], "radius": 30}}],
        }
        self.saved = self.result(self.scene, "--save", "level.karst")

    def test_a_save_gives_the_same_result(self) -> None:
        self.assertEqual(self.result_of("level.karst"), self.saved)
        self.assertEqual(self.output("run", "level.karst", "--save", "-"), self.read("level.karst"))

    def test_an_adopted_save_goes_on_as_the_original_and_may_be_saved_over(self) -> None:
        more = [{"dig": {"circle": [30.3, 90], "radius": 33}}, {"fill": rect(0.3, -9, 5, 5)}]
        whole = self.result({**self.scene, "edits": self.scene["edits"] + more})
        self.assertEqual(
            self.result({"terrain": [{"file": "level.karst"}], "edits": more}, "--save", "level.karst"), whole
        )
        self.assertEqual(self.result_of("level.karst"), whole)

    def test_the_scenes_list_merges_by_name_and_settles_ties(self) -> None:
        materials = [{"name": "sand"}, {"name": "rock"}, {"name": "clay"}]
        edits = [{"dig": rect(0, 105, 100, 5)}, {"fill": rect(-5, 0, 1, 1)}]
        scene = {
            "materials": materials,
            "terrain": [{"file": "level.karst"}],
            "edits": edits,
            "probes": [{"point": [9, 100]}],
        }
        result = self.result(scene)
        self.assertEqual(result["area"], {**self.saved["area"], "sand": 1})
        self.assertEqual(result["probes"], [{"where": "inside", "material": "rock"}])

    def test_a_placed_save_is_laid_down_anew(self) -> None:
        scene = {"terrain": [{"file": "level.karst", "at": [0.25, 0]}], "edits": [{"dig": rect(-9, -9, 200, 200)}]}
        ring = [[0.25, 100], [100.25, 100], [100.25, 110], [0.25, 110]]
        self.assertEqual(self.result(scene)["polygons"], [{"material": "rock", "rings": [ring]}])

    def test_the_materials_of_a_placed_save_meet_without_cracks(self) -> None:
        spots = [{"circle": [n * 37.3 % 64, n * 11.7 % 64], "radius": 3, "sides": 32} for n in range(150)]
        edits = [{"paint": spot, "material": "abc"[n % 3]} for n, spot in enumerate(spots)]
        scene = {"materials": [{"name": name} for name in "abc"], "terrain": [ground(0, 0, 64, 64)], "edits": edits}
        self.result(scene, "--save", "spots.karst")
        placed = self.result({"terrain": [{"file": "spots.karst", "at": [0, 0]}]})
        self.assertEqual(sum(placed["area"].values()), 64 * 64)

    def test_a_scene_can_make_a_saved_material_indestructible(self) -> None:
        materials = [{"name": "clay", "indestructible": True}]
        scene = {"materials": materials, "terrain": [{"file": "level.karst"}], "edits": [{"dig": rect(0, 0, 99, 99)}]}
        self.assertEqual(self.result(scene)["area"], self.saved["area"])

    def test_a_scene_cannot_contradict_an_adopted_save(self) -> None:
        terrain = [{"file": "level.karst"}]
        self.assert_refused({"terrain": terrain, "options": {"snap": 2}}, "options", "differ")
        soft = [{"name": "rock", "indestructible": False}]
        self.assert_refused({"terrain": terrain, "materials": soft}, "materials[0]", "indestructible")


if __name__ == "__main__":
    unittest.main()
