"""Each game of `karst play`, played with real pointer and key events."""

import json
import math
import unittest

from driver import HANG_SECONDS, Player, PlayTest, Position, State

BRUSH_RADIUS = 50
CRATER_RADIUS = 32


class Dig(PlayTest):
    def test_the_left_button_digs_and_the_right_one_fills(self) -> None:
        player = self.play("--game", "dig")
        start = player.state()
        dug = player.drag((150, 120), (170, 230), (480, 370))
        self.assertLess(dug["area"], start["area"] - 20_000)
        filled = player.drag((300, 290), button=3)
        self.assertAlmostEqual(filled["area"] - dug["area"], math.pi * BRUSH_RADIUS**2, delta=300)

    def test_balls_roll_through_a_tunnel_to_the_goal(self) -> None:
        player = self.play("--game", "dig")
        dug = player.drag((150, 120), (170, 230), (480, 370), (800, 470))
        self.assertEqual(dug["scored"], 0)
        with player.holding("space"):
            won = player.until("enough balls are in the goal", lambda state: state["won"], ticks=3600)
        self.assertGreater(won["scored"], 0)
        self.assertGreaterEqual(won["poured"], won["scored"])


class Artillery(PlayTest):
    def test_the_keys_walk(self) -> None:
        player = self.play("--game", "artillery")
        x = player.state()["hero"][0]
        with player.holding("Right"):
            player.until("it has walked right", lambda state: state["hero"][0] > x + 10)

    def fire_at(self, player: Player, mark: Position) -> State:
        """Points where the shell's flight leads through the mark, and waits for the crater."""
        gravity, ticks, pointer_per_speed = 0.25, 36, 300 / 18
        before = player.until("it stands", lambda state: state["grounded"])
        x, y = before["hero"][0], before["hero"][1] - 12
        velocity = ((mark[0] - x) / ticks, (mark[1] - y) / ticks - gravity * ticks / 2)
        player.drag((x + velocity[0] * pointer_per_speed, y + velocity[1] * pointer_per_speed))
        return player.until("the shell bursts", lambda state: state["craters"] > before["craters"])

    def test_a_shot_leaves_a_crater_and_undo_fills_it(self) -> None:
        player = self.play("--game", "artillery")
        start = player.state()
        hit = self.fire_at(player, (350, 470))
        self.assertEqual((hit["shots"], hit["craters"], hit["islands"]), (1, 1, 0))
        self.assertAlmostEqual(start["area"] - hit["area"], math.pi * CRATER_RADIUS**2 / 2, delta=500)
        player.tap("z")
        self.assertEqual(player.settle()["checksum"], start["checksum"])

    def test_a_shot_through_a_neck_drops_what_it_carried(self) -> None:
        player = self.play("--game", "artillery")
        start = player.state()
        self.assertEqual(self.fire_at(player, (478, 352))["islands"], 1)
        rested = player.until("the island has fallen and come to rest", lambda state: state["settled"] == 1)
        self.assertEqual(rested["falling"], 0)
        self.assertGreater(rested["fallen"], 30)
        # All but the crater, and what the island sinks in, is ground again.
        self.assertAlmostEqual(rested["area"], start["area"], delta=math.pi * CRATER_RADIUS**2)


class Runner(PlayTest):
    def run_into_wall(self, player: Player, foot: Position) -> State:
        radius = 18
        rest = [foot[0] - radius, foot[1] - radius]
        player.until("it is at the wall", lambda state: state["hero"] == rest)
        stopped = player.run(20)
        self.assertEqual(stopped["hero"], rest)
        return stopped

    def test_the_loop_both_ways_thin_walls_and_spikes(self) -> None:
        player = self.play("--game", "runner")
        with player.holding("Right"):
            beyond = self.run_into_wall(player, (1940, 460))
            self.assertEqual((beyond["loops"], beyond["deaths"]), (1, 0))
            self.assertGreaterEqual(beyond["gems"], 9)
            with player.holding("space"):  # A tap would only hop.
                self.assertEqual(self.run_into_wall(player, (2480, 400))["deaths"], 0)
        # The way back leads into the spikes that it jumped, and on from the flag before them.
        with player.holding("Left"):
            back = player.until("it is before the loop again", lambda state: state["hero"][0] < 1400)
        self.assertEqual((back["loops"], back["deaths"]), (2, 1))


class Fighter(PlayTest):
    def two_players(self) -> Player:
        player = self.play("--game", "fighter")
        player.tap("Return")
        player.until("there are two players", lambda state: state["two_players"])
        return player

    def corner_the_hare(self, player: Player) -> None:
        with player.holding("d"):
            pinned = player.until("the fox has pushed the hare to the wall", lambda state: state["hare"][0] >= 686)
        self.assertEqual(pinned["hare"][0] - pinned["fox"][0], 88)

    def attack(self, player: Player, key: str) -> State:
        player.tap(key)
        player.settle()
        return player.until("both have recovered", lambda state: state["fox_free"] and state["hare_free"])

    def test_a_blow_lands_once_and_only_within_reach(self) -> None:
        player = self.two_players()
        self.assertEqual(self.attack(player, "f")["hare_health"], 100)
        self.corner_the_hare(player)
        hit = self.attack(player, "f")
        self.assertEqual((hit["fox_hits"], hit["hare_health"], hit["fox_health"]), (1, 94, 100))
        mirrored = self.attack(player, "l")
        self.assertEqual((mirrored["hare_hits"], mirrored["fox_health"]), (1, 88))
        player.tap("z")
        undone = player.settle()
        self.assertEqual((undone["hare_health"], undone["fox_health"]), (94, 100))

    def test_holding_back_blocks_a_kick_but_not_a_sweep(self) -> None:
        player = self.two_players()
        self.corner_the_hare(player)
        with player.holding("Right"):
            blocked = self.attack(player, "g")
            self.assertEqual((blocked["hare_blocks"], blocked["hare_health"]), (1, 100))
            with player.holding("s"):
                self.assertEqual(self.attack(player, "g")["hare_health"], 91)

    def test_the_computer_fights_back(self) -> None:
        player = self.play("--game", "fighter")
        player.tap("f")
        player.until("the hare lands a blow", lambda state: state["fox_health"] < 100)


class OpenedFile(PlayTest):
    def test_it_has_the_brush_the_balls_and_a_character(self) -> None:
        level = self.folder / "level.json"
        level.write_text(json.dumps({"terrain": [{"shape": {"rect": [0, 300, 960, 270]}}]}))
        player = self.play(str(level))
        start = player.run(60)
        self.assertEqual((start["area"], start["hero"][1]), (960 * 270, 300))

        with player.holding("Right"):
            player.until("the character walks", lambda state: state["hero"][0] > start["hero"][0] + 10)
        dug = player.drag((200, 400), (260, 400))
        self.assertLess(dug["area"], start["area"] - 5000)
        self.assertGreater(player.drag((230, 400), button=3)["area"], dug["area"] + 2500)
        player.xdotool("mousemove", 480, 60)
        with player.holding("b"):
            player.until("balls pour", lambda state: state["balls"] >= 3)


class Shell(PlayTest):
    def test_pause_holds_and_step_takes_one_tick(self) -> None:
        player = self.play("--game", "runner")
        player.run(10)
        paused = player.pause()
        with player.holding("Right"):
            held = player.settle()
            self.assertEqual((held["tick"], held["hero"]), (paused["tick"], paused["hero"]))
            steps = [player.step() for _ in range(3)]
        self.assertEqual([state["tick"] - paused["tick"] for state in steps], [1, 2, 3])
        self.assertGreater(steps[-1]["hero"][0], paused["hero"][0])
        player.tap("p")
        player.run(10)

    def test_a_slider_changes_the_game(self) -> None:
        player = self.play("--game", "artillery")
        start = player.until("it stands", lambda state: state["grounded"])
        player.xdotool("mousemove", 1110, 332, "mousedown", 1)
        player.settle()
        player.xdotool("mouseup", 1)
        player.settle()
        # That was the far end of the crater's radius. A weak shot comes down near by.
        player.drag((start["hero"][0] + 60, start["hero"][1] - 60))
        hit = player.until("the shell bursts", lambda state: state["craters"] == 1)
        self.assertEqual(hit["shots"], 1)
        self.assertGreater(start["area"] - hit["area"], 2 * math.pi * CRATER_RADIUS**2)

    def test_a_press_acts_on_the_field_or_on_a_slider_and_never_on_both(self) -> None:
        player = self.play("--game", "dig")
        widest, narrowest = (1110, 332), (980, 332)

        def brush_radius() -> float:
            before = player.state()["area"]
            dug = before - player.drag((480, 370))["area"]
            player.tap("z")
            player.settle()
            return math.sqrt(dug / math.pi)

        # Each drag is sent at once, so that it ends within the frame in which it began.
        player.drag((900, 200), widest)
        self.assertAlmostEqual(brush_radius(), BRUSH_RADIUS, delta=1)
        ground = player.state()["checksum"]
        self.assertEqual(player.drag(narrowest, (700, 332))["checksum"], ground)
        self.assertLess(brush_radius(), BRUSH_RADIUS / 2)

    def test_undo_takes_back_one_stroke_at_a_time(self) -> None:
        player = self.play("--game", "dig")
        states = [player.state(), player.drag((150, 200), (300, 260)), player.drag((480, 370), (600, 400))]
        self.assertEqual(len({state["checksum"] for state in states}), 3)
        for earlier in (states[1], states[0]):
            player.tap("z")
            self.assertEqual(player.settle()["checksum"], earlier["checksum"])

    def test_rewind_goes_back_to_the_ground_as_it_was(self) -> None:
        player = self.play("--game", "dig")
        # Paused, so that the dig cannot grow too old to rewind to.
        before = player.pause()
        player.xdotool("mousemove", 300, 290, "mousedown", 1)
        self.assertLess(player.step()["area"], before["area"])
        player.xdotool("mouseup", 1)
        with player.holding("BackSpace"):
            back = player.until("time has run back", lambda state: state["tick"] <= before["tick"])
        self.assertEqual((back["checksum"], back["area"]), (before["checksum"], before["area"]))

    def test_the_digits_choose_a_game_and_escape_quits(self) -> None:
        player = self.play()
        player.tap("F2", "F3")
        for key, game in (("4", "fighter"), ("3", "runner"), ("2", "artillery"), ("1", "dig")):
            player.tap(key)
            state = player.settle()
            self.assertEqual((state["game"], state["show_triangles"], state["show_colliders"]), (game, True, True))
        player.tap("Escape")
        self.assertEqual(player.process.wait(HANG_SECONDS), 0)


if __name__ == "__main__":
    unittest.main()
