"""Loops that are part of a level's ground: in a scene, a picture and a Tiled map."""

import math
import unittest

import png_codec
from harness import ProgramTest, ground

MATERIALS = [{"name": "soil"}, {"name": "track"}]
CENTRES = (200, 420)
FLOOR, RADIUS, THICKNESS = 200, 70, 12


def circle(x, radius):
    return {"circle": [x, FLOOR - RADIUS], "radius": radius}


def arc(x, radius, start):
    angles = [math.radians(start + 7.5 * i) for i in range(25)]
    return [{"x": x + radius * math.cos(a), "y": FLOOR - RADIUS + radius * math.sin(a)} for a in angles]


def runners():
    return [
        {"at": [310 - 280 * side, FLOOR], "preset": "runner", "input": [{"frames": 260, "run": 9 * side}], **hull}
        for side in (1, -1)
        for hull in ({"size": [0, 0]}, {}, {"size": [20, 20], "round": True})
    ]


class Loops(ProgramTest):
    def laps(self, terrain, **keys):
        """How often each runner gets to the top of a loop. All must come out at the far end."""
        scene = {"materials": MATERIALS, "terrain": terrain, "loops": ["track"], "actors": runners(), "frames": 260}
        laps = []
        for actor in self.result({**scene, **keys})["actors"]:
            path = actor["path"]
            self.assertGreater(abs(path[-1][0] - path[0][0]), 520)
            self.assertEqual(actor["events"], [])
            high = [y < FLOOR - 1.5 * RADIUS for _, y in path]
            laps.append(sum(now and not before for before, now in zip(high, high[1:])))
        return laps

    def drawn(self):
        rings = [
            {"rings": [[[p["x"], p["y"]] for p in arc(x, r, 0) + arc(x, r, 180)] for r in (RADIUS, RADIUS + THICKNESS)]}
            for x in CENTRES
        ]
        return [{"shape": ring, "material": "track"} for ring in rings] + [ground(-900, FLOOR, 2400, 30)]

    def test_shapes_of_a_material_are_loops(self) -> None:
        self.assertEqual(self.laps(self.drawn()), [2] * 6)

    def test_a_loop_that_is_dug_away_during_the_run_is_gone(self) -> None:
        edits = [{"dig": circle(CENTRES[1], 100), "only": ["track"], "frame": 2}]
        self.assertEqual(self.laps(self.drawn(), edits=edits), [1] * 6)

    def test_loops_are_painted_in_a_picture(self) -> None:
        def color(x, y):
            if y >= FLOOR:
                return (150, 90, 40, 255)
            beyond = min(math.hypot(x + 0.5 - centre, y + 0.5 - FLOOR + RADIUS) for centre in CENTRES) - RADIUS
            return (40, 90, 200, 255) if 0 < beyond < THICKNESS else (0, 0, 0, 0)

        self.write("level.png", png_codec.encode([[color(x, y) for x in range(620)] for y in range(210)]))
        picture = {"file": "level.png", "colors": {"#965a28": "soil", "#285ac8": "track"}}
        self.assertEqual(self.laps([ground(-900, FLOOR, 2400, 30), picture]), [2] * 6)

    def test_loops_are_objects_of_a_tiled_map(self) -> None:
        track = [{"name": "material", "type": "string", "value": "track"}]
        halves = [arc(x, RADIUS, a) + arc(x, RADIUS + THICKNESS, a)[::-1] for x in CENTRES for a in (0, 180)]
        objects = [{"x": 0, "y": 0, "polygon": half, "properties": track} for half in halves]
        objects.append({"x": -900, "y": FLOOR, "width": 2400, "height": 30})
        layer = {"type": "objectgroup", "name": "collision", "objects": objects}
        size = {"width": 40, "height": 15, "tilewidth": 16, "tileheight": 16}
        self.write("level.tmj", {"type": "map", "orientation": "orthogonal", "layers": [layer], "tilesets": [], **size})
        self.assertEqual(self.laps([{"file": "level.tmj"}]), [2] * 6)

    def test_a_name_that_is_no_material_or_a_hazard_is_refused(self) -> None:
        self.assert_refused({"loops": ["track"]}, "loops[0]", "track")
        self.assert_refused({"materials": [{"name": "fire", "hazard": True}], "loops": ["fire"]}, "loops[0]", "hazard")


if __name__ == "__main__":
    unittest.main()
