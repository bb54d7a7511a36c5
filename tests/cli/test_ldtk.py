"""LDtk projects and level files as ground."""

import json
import random
import unittest

from harness import Json, ProgramTest

VALUES = [
    {"value": 3, "identifier": "ice", "color": "#80C0FF"},
    {"value": 1, "identifier": "dirt", "color": "#804000"},
    {"value": 2, "identifier": None, "color": "#000000"},
]


def grid(*rows: str, **keys: Json) -> Json:
    """An IntGrid layer of 10 px cells, with a digit for each."""
    size = {"__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": 10}
    cells = [int(digit) for row in rows for digit in row]
    return {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 7, **size, "intGridCsv": cells, **keys}


def level(name: str, x: int, y: int, *layers: Json, **keys: Json) -> Json:
    return {"identifier": name, "worldX": x, "worldY": y, "pxWid": 30, "pxHei": 20, "layerInstances": layers, **keys}


def project(*levels: Json, **keys: Json) -> Json:
    definitions = {"layers": [{"uid": 7, "identifier": "Walls", "intGridValues": VALUES}]}
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": definitions, "levels": levels, "worlds": [], **keys}


def corners(result: Json) -> Json:
    """The material and the top left corner of each polygon."""
    return sorted((polygon["material"], *min(polygon["rings"][0])) for polygon in result["polygons"])


class Ldtk(ProgramTest):
    def scene(self, content: Json, **entry: Json) -> Json:
        return {"terrain": [{"file": self.write("world.dat", content), **entry}]}

    def places(self, content: Json, **entry: Json) -> Json:
        return corners(self.result(self.scene(content, **entry)))

    def test_each_value_is_a_material_with_its_color(self) -> None:
        name = self.write("world.json", project(level("A", 0, 0, grid("110", "023"))))
        self.assertEqual(self.result_of(name)["area"], {"soil": 0, "dirt": 200, "Walls_2": 100, "ice": 100})
        self.assertIn(b'fill="#80c0ff"', self.output("run", name, "--svg", "-"))

    def test_every_cell_lies_where_the_level_the_layer_and_the_entry_put_it(self) -> None:
        rng = random.Random(1)
        rows = ["".join(rng.choices("0013", k=17)) for _ in range(11)]
        layer = grid(*rows, __pxTotalOffsetX=3, __pxTotalOffsetY=-4, pxOffsetX=99)
        cells = [(x, y) for y in range(11) for x in range(17)]
        scene = self.scene(project(level("A", -200, 50, layer)), at=[0.5, 1000])
        scene["probes"] = [{"point": [-196.5 + 10 * x + 0.1, 1046 + 10 * y + 9.9]} for x, y in cells]
        found = [answer["material"] for answer in self.result(scene)["probes"]]
        self.assertEqual(found, [{"0": None, "1": "dirt", "3": "ice"}[rows[y][x]] for x, y in cells])

    def test_the_first_layer_is_on_top_and_other_kinds_give_nothing(self) -> None:
        art = {"__identifier": "Art", "__type": "Tiles", "intGridCsv": []}
        result = self.result(self.scene(project(level("A", 0, 0, art, grid("30"), grid("11")))))
        self.assertEqual(result["area"], {"soil": 0, "dirt": 100, "ice": 100})
        self.warned(self.scene(project(level("A", 0, 0, art))), "only the cells of IntGrid layers")

    def test_linear_layouts_put_the_levels_end_to_end(self) -> None:
        levels = level("A", -1, -1, grid("1")), level("B", -1, -1, grid("3"))
        self.assertEqual(
            self.places(project(*levels, worldLayout="LinearHorizontal")), [("dirt", 0, 0), ("ice", 30, 0)]
        )
        self.assertEqual(self.places(project(*levels, worldLayout="LinearVertical"), levels=["B"]), [("ice", 0, 20)])

    def test_levels_and_layers_are_picked(self) -> None:
        hidden = grid("03", __identifier="Frost", visible=False)
        world = project(level("A", 0, 0, hidden, grid("1")), level("B", 0, 50, grid("1"), iid="b-1"))
        self.assertEqual(corners(self.warned(self.scene(world), "Frost", "hidden")), [("dirt", 0, 0), ("dirt", 0, 50)])
        self.assertEqual(self.places(world, layers=["Frost"]), [("ice", 10, 0)])
        self.assertEqual(self.places(world, levels=["b-1"]), [("dirt", 0, 50)])
        self.assertEqual(self.places(project(level("A", 0, 0, hidden))), [("ice", 10, 0)])
        self.assert_refused(self.scene(world, levels=["b"]), "terrain[0].file: world.dat", 'did you mean "B"?')
        self.assert_refused(self.scene(world, layers=["Wals"]), "terrain[0].file: world.dat", 'did you mean "Walls"?')

    def test_several_worlds_and_depths_are_pointed_out(self) -> None:
        worlds = [
            {"identifier": name, "worldLayout": "GridVania", "levels": [level("A", 0, 0, grid(cell))]}
            for name, cell in (("Earth", "1"), ("Moon", "3"))
        ]
        content = project(worlds=worlds, worldLayout=None)
        self.assertEqual(corners(self.warned(self.scene(content), '"Moon"', '"levels"')), [("dirt", 0, 0)])
        for name in ("Moon", "Moon/A"):
            self.assertEqual(self.places(content, levels=[name]), [("ice", 0, 0)])
        floors = project(level("Up", 0, 0, grid("3"), worldDepth=1), level("Down", 0, 0, grid("1")))
        self.assertEqual(corners(self.warned(self.scene(floors), "depths")), [("ice", 0, 0)])

    def test_separate_level_files(self) -> None:
        self.write("mine/A.ldtkl", level("A", 40, 0, grid("3")))
        self.warned({"terrain": [{"file": "mine/A.ldtkl"}]}, '"mine.ldtk"')
        for path in ("mine/A.ldtkl", "mine\\A.ldtkl"):
            self.write("mine.ldtk", project(level("A", 40, 0, layerInstances=None, externalRelPath=path)))
            self.assertEqual(corners(self.result_of("mine.ldtk")), [("ice", 40, 0)])
        self.assertEqual(corners(self.result_of("mine/A.ldtkl")), [("ice", 40, 0)])
        self.assert_fails(["run", "mine.ldtk", "--json", "mine/A.ldtkl"], "is also an input")
        self.write("mine/A.ldtkl", level("A", 40, 0, grid("3", __cHei=2)))
        self.assert_fails(["run", "mine.ldtk"], "A.ldtkl: layerInstances[0].intGridCsv: holds 1 cells")
        (self.folder / "mine/A.ldtkl").unlink()
        self.assert_fails(["run", "mine.ldtk"], "levels[0].externalRelPath: there is no file")

    def test_the_oldest_form_lists_its_cells(self) -> None:
        old = project(level("A", 0, 0, grid("00", intGridCsv=None, intGrid=[{"coordId": 1, "v": 0}], pxOffsetY=5)))
        old["defs"] = {"layers": [{"uid": 7, "intGridValues": [{"identifier": "wall", "color": "#fff"}]}]}
        self.assertEqual(self.places(old), [("wall", 10, 5)])

    def test_any_encoding_gives_the_same_ground(self) -> None:
        text = json.dumps(project(level("H\u00f6hle", 0, 0, grid("13"))), indent="\t", ensure_ascii=False)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
            content = text.replace("\n", "\r\n").encode(encoding)
            self.assertEqual(self.places(content, levels=["H\u00f6hle"]), [("dirt", 0, 0), ("ice", 10, 0)])

    def test_damage_and_limits_name_their_place(self) -> None:
        for layer, place, cause in [
            (grid("1", intGridCsv=[-1]), ".intGridCsv[0]", "whole number"),
            (grid("1", __gridSize=0), ".__gridSize", "whole number"),
            (grid("1", __cWid=5000, __cHei=5000), "", "more than the limit"),
            (grid("11", __gridSize=2**20), "", "coordinate limit"),
            (grid("1", __cWid=300, intGridCsv=list(range(1, 301))), "", "255 materials"),
        ]:
            name = self.write("world.ldtk", project(level("A", 0, 0, layer)))
            self.assert_fails(["run", name], f"world.ldtk: levels[0].layerInstances[0]{place}: ", cause)
        self.assert_fails(["run", self.write("cut.ldtk", json.dumps(project())[:-9])], "line 1", "ends too early")


if __name__ == "__main__":
    unittest.main()
