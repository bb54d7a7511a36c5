"""Blasts, and the probes of sight and ropes, in a scene."""

import math
import unittest

from harness import ProgramTest, ground

MATERIALS = [
    {"name": "soil"},
    {"name": "rock", "hardness": 2.5},
    {"name": "steel", "indestructible": True},
    {"name": "ash"},
]


class Blasts(ProgramTest):
    def test_hardness_shortens_a_blast(self) -> None:
        terrain = [ground(-50, -50, 100, 100, material="rock")]
        result = self.result({"materials": MATERIALS, "terrain": terrain, "edits": [{"blast": [0, 0], "radius": 50}]})
        self.assertAlmostEqual(10000 - result["area"]["rock"], math.pi * 400, delta=math.tau * 20 / 4)

    def test_steel_shields_and_a_rim_is_scorched(self) -> None:
        scene = {
            "materials": MATERIALS,
            "terrain": [ground(-50, -50, 100, 100), ground(10, -5, 1 / 256, 10, material="steel")],
            "edits": [{"blast": [0, 0], "radius": 30, "scorch": "ash", "rim": 2}],
            "probes": [{"point": point} for point in ([9, 0], [11, 0], [31, 0], [-31, 0], [-33, 0])],
        }
        found = [probe["material"] for probe in self.result(scene)["probes"]]
        self.assertEqual(found, [None, "soil", "soil", "ash", "soil"])

    def test_bad_blasts_are_named(self) -> None:
        self.assert_refused({"edits": [{"blast": [0, 0]}]}, "edits[0]", "radius")
        self.assert_refused({"edits": [{"blast": [0, 0], "radius": -1}]}, "edits[0].radius", "negative")
        self.assert_refused({"edits": [{"blast": [0, 0], "radius": 20000}]}, "edits[0]", "16,384")
        self.assert_refused({"edits": [{"blast": [0, 0], "radius": 5, "scorch": "tar"}]}, "edits[0].scorch", "tar")
        self.assert_refused({"edits": [{"blast": [0, 0], "radius": 5, "only": ["soil"]}]}, "edits[0].only", "scorch")


class Probes(ProgramTest):
    def test_sight(self) -> None:
        scene = {
            "terrain": [ground(-20, -20, 40, 40)],
            "edits": [{"dig": {"rect": [-10, -10, 20, 20]}}],
            "probes": [
                {"sight": [0, 0], "radius": 100},
                {"sight": [0, 0], "radius": 100, "direction": 45, "half_angle": 45},
                {"sight": [15, 0], "radius": 100},
                {"sight": [0, 0], "radius": 0},
            ],
        }
        room, cone, buried, blind = self.result(scene)["probes"]
        self.assertEqual(room, {"area": 400, "rings": [[[-10, -10], [10, -10], [10, 10], [-10, 10]]]})
        self.assertEqual(cone["area"], 100)
        self.assertEqual([buried, blind], [{"area": 0, "rings": []}] * 2)

    def test_rope(self) -> None:
        ways = [[[0, 0], [0, 100], [100, 100]], [[0, 0], [0, 50], [100, 50]], [[25, 45], [35, 55]]]
        scene = {"terrain": [ground(20, 40, 20, 20)], "probes": [{"rope": way} for way in ways]}
        wrapped, blocked, buried = self.result(scene)["probes"]
        self.assertEqual((wrapped["points"], wrapped["blocked"]), ([[0, 0], [20, 60], [100, 100]], False))
        self.assertEqual((blocked["points"], blocked["blocked"]), ([[0, 0], [20, 50]], True))
        self.assertEqual(buried["points"], [])
        self.assert_refused({"probes": [{"rope": [[0, 0]]}]}, "probes[0].rope", "at least one end")


if __name__ == "__main__":
    unittest.main()
