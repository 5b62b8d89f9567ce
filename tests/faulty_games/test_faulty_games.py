"""Holds the table of docs/faulty-games.md against real runs. FAULTY_GAME names the game."""

import os
import re
from pathlib import Path

from mock_game import READ_JOB
from sandbox import REPOSITORY, Sandbox

GAME = os.environ["FAULTY_GAME"]
POLICY = Path(__file__).with_name("guard.yaml")
RATES = "30,120"


def table():
    page = (REPOSITORY / "docs/faulty-games.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.*?)` \| .*? \| `(.*?)` \| `(.*?)` \| (.*)\|$", page, re.M)
    return [(fault, scenario, generated, re.findall("`(.*?)`", invariants))
            for fault, scenario, generated, invariants in rows]


class FaultyGames(Sandbox):
    def play(self, command, subject, fault, status, rates=RATES):
        return self.sightline(command, subject, "--fps", rates, "--game",
                              f"'{GAME}' {fault} {{job}} {{trace}}", status=status)

    def caught_by(self, command, subject, fault):
        """The names of the scenarios in which the game, and not the scenario, is at fault."""
        output = self.play(command, subject, fault, status=1)
        self.assertNotIn("fails without the game", output)
        return output, set(re.findall(r"([^/\s]*)\.yaml: at fps .*: the game departs", output))

    def test_without_a_fault_the_game_passes(self):
        self.sightline("test", REPOSITORY / "scenarios", "--accept", "behavior", "--fps",
                       "30,hitch", "--game", f"'{GAME}' healthy {{job}} {{trace}}")

    def test_healthy_games_in_floats_are_certified(self):
        for variant, tolerance in (("healthy-float", "0"), ("healthy-frames", "0.084s")):
            with self.subTest(variant):
                self.sightline("certify", POLICY, "--fps", "30", "--tolerance", tolerance,
                               "--game", f"'{GAME}' {variant} {{job}} {{trace}}")

    def test_a_game_that_sees_from_its_spawn_point_is_not_certified(self):
        self.assertTrue(self.caught_by("certify", POLICY, "spawn-eye")[1])

    def test_the_library_catches_each(self):
        for fault, scenario, _, invariants in table():
            with self.subTest(fault):
                file = REPOSITORY / f"scenarios/{scenario}.yaml"
                output, catchers = self.caught_by("test", file, fault)
                self.assertEqual(catchers, {file.stem}, output)
                self.assertEqual(set(re.findall("invariant '(.*?)' is broken", output)),
                                 set(invariants), output)

    def test_random_play_writes_a_small_scenario_that_shows_the_fault(self):
        # The boundary scenes would catch it first.
        self.write("game.sh", READ_JOB + f"""
            case $scenario in *random*) fault=boxed-slopes;; *) fault=healthy;; esac
            exec '{GAME}' $fault "$1" "$2"
            """)
        game = "sh game.sh {job} {trace}"
        results = self.results("certify", POLICY, "--fps", "30", "--game", game, "--emit", "out",
                               status=1)
        (file,) = [result["file"] for result in results if result["outcome"] == "failed"]
        self.assertEqual(len(re.findall(r"^  n\d+_", self.read(file), re.M)), 2)
        self.play("test", file, "boxed-slopes", status=1)
        self.play("test", file, "healthy", status=0)

    def test_certify_catches_each(self):
        for fault, _, generated, _ in table():
            with self.subTest(fault):
                self.assertIn(generated, self.caught_by("certify", POLICY, fault)[1])
