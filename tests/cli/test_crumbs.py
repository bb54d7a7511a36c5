"""The remove_crumbs step of a scene."""

import json

from harness import ProgramTest

GROUND = [
    {"shape": {"rect": [0, 50, 100, 50]}},
    {"shape": {"rect": [10, 10, 1, 1]}},
    {"shape": {"rect": [20, 10, 1, 2]}},
    {"shape": {"rect": [60, 30, 0.5, 20]}},
]


class RemoveCrumbs(ProgramTest):
    def run_step(self, settings, anchors=()):
        scene = {"terrain": GROUND, "anchors": anchors, "edits": [{"remove_crumbs": settings}]}
        return self.karst("run", self.write("scene.json", scene), "--json", "-", text=True)

    def test_removes_what_its_keys_say_and_spares_anchored_ground(self):
        for settings, anchors, area in [
            ({}, [], 5010),
            ({"min_area": 1.5}, [], 5012),
            ({"min_thickness": 0.75}, [], 5000),
            ({"min_thickness": 0.75}, [{"rect": [5, 11, 10, 5]}], 5001),
        ]:
            with self.subTest(settings=settings, anchors=anchors):
                self.assertEqual(json.loads(self.run_step(settings, anchors).stdout)["area"], {"soil": area})

    def test_names_a_bad_key(self):
        for settings, place in [({"min_thickness": 17}, "min_thickness"), ({"area": 1}, "area")]:
            refused = self.run_step(settings)
            self.assertNotEqual(refused.returncode, 0)
            self.assertIn(place, refused.stderr)
