"""An actor's options, presets, surfaces and crates, in a scene."""

import unittest

from harness import ProgramTest, ground, rect

FLOOR = [ground(-500, 0, 1000, 50)]


class Feel(ProgramTest):
    def paths(self, *actors, frames, terrain=FLOOR, **keys):
        result = self.result({"terrain": terrain, "actors": list(actors), "frames": frames, **keys})
        return [actor["path"] for actor in result["actors"]]

    def test_coyote_time_lasts_its_frames(self) -> None:
        # It walks off in frame 2, and presses in frame 5.
        presses = [{"frames": 5, "run": 2}, {"frames": 1, "jump": 8}]
        actors = [{"at": [0, 0], "coyote": coyote, "input": presses} for coyote in (0, 2, 3)]
        paths = self.paths(*actors, frames=6, terrain=[ground(-50, 0, 50, 9)])
        self.assertEqual([path[-1][1] for path in paths], [3, 3, -6.5])

    def test_a_buffered_press_keeps_its_speed(self) -> None:
        # It lands in frame 9, and presses in frame 7.
        presses = [{"frames": 7}, {"frames": 1, "jump": 5}, {"frames": 9}]
        actors = [{"at": [0, -27], "jump_buffer": frames, "input": presses} for frames in (0, 2, 3)]
        self.assertEqual([path[-1][1] for path in self.paths(*actors, frames=11)], [0, 0, -5])

    def test_a_head_slips_past_a_corner(self) -> None:
        actors = [{"at": [0, 0], "corner_correction": px, "input": [{"frames": 1, "jump": 8}]} for px in (0, 1.5, 2)]
        paths = self.paths(*actors, frames=4, terrain=[*FLOOR, ground(4, -90, 50, 50)])
        self.assertEqual([path[-1] for path in paths], [[0, -15.5], [0, -15.5], [-2, -29]])

    def test_a_preset_is_changed_by_other_keys_and_a_jump_is_held(self) -> None:
        actors = [
            {
                "at": [0, 0],
                "preset": "platformer",
                "jump_speed": 6,
                "input": [{"frames": 30, "jump": True, "hold": hold}],
            }
            for hold in (True, False)
        ]
        self.assertEqual([min(y for _, y in path) for path in self.paths(*actors, frames=30)], [-39, -16.5])

    def test_surfaces_a_throw_and_the_view_from_above(self) -> None:
        paths = self.paths(
            {"at": [0, 0], "surfaces": [{"material": "soil", "run_percent": 50}], "input": [{"frames": 4, "run": 2}]},
            {"at": [0, -100], "surfaces": [{"platform": "belt", "conveyor": -3}]},
            {"at": [0, 0], "round": True, "input": [{"frames": 4, "throw": [5, -8]}]},
            {"at": [0, -50], "top_down": True, "input": [{"frames": 4, "run_y": 2}]},
            frames=4,
            platforms=[{"name": "belt", "shape": rect(-50, -100, 100, 4)}],
        )
        self.assertEqual([path[-1] for path in paths], [[4, 0], [-12, -100], [20, -27], [0, -42]])

    def test_a_crate_is_pushed(self) -> None:
        pusher = {"at": [0, 0], "push_speed": 1, "input": [{"frames": 11, "run": 3}]}
        paths = self.paths(pusher, {"at": [16, 0], "size": [20, 20], "crate": True}, frames=11)
        self.assertEqual([path[-1] for path in paths], [[10, 0], [26, 0]])

    def test_a_stack_rides_a_lift_in_any_order_until_a_ceiling_crushes_the_top(self) -> None:
        stack = [
            {"at": [0, 0], "size": [30, 10], "crate": True},
            {"at": [0, -10], "round": True},
            {"at": [0, -34], "size": [8, 16], "crate": True},
        ]
        lift = {"shape": rect(-50, 0, 100, 8), "velocity": [0, -2]}
        for order in (1, -1):
            scene = {"terrain": [ground(-50, -100, 100, 10)], "platforms": [lift], "actors": stack[::order]}
            actors = self.result({**scene, "frames": 21})["actors"][::order]
            self.assertEqual([actor["path"][19] for actor in actors], [[0, -40], [0, -50], [0, -74]])
            self.assertEqual([actor["events"] for actor in actors], [[], [], [{"frame": 20, "type": "crushed"}]])

    def test_an_option_out_of_range_is_refused_by_name(self) -> None:
        for key, value in {
            "coyote": -1,
            "jump_buffer": 1.5,
            "slip_lock": 10001,
            "corner_correction": 5000,
            "wall_jump_speed": -1,
            "friction": 1e30,
            "max_turn": 61,
            "preset": "sonic",
            "keep_momentum": "yes",
        }.items():
            self.assert_refused({"actors": [{"at": [0, 0], key: value}]}, f"actors[0].{key}", "")
        both = {"at": [0, 0], "preset": "runner", "top_down": True}
        self.assert_refused({"actors": [both]}, "actors[0].top_down", "follow_surface")
        unknown = {"at": [0, 0], "surfaces": [{"platform": "belt"}]}
        self.assert_refused({"actors": [unknown]}, "actors[0].surfaces[0].platform", "belt")


if __name__ == "__main__":
    unittest.main()
