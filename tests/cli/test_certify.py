"""sightline certify. CERTIFY_SEEDS sets how many random policies are tried."""

import os
import re

from mock_game import GAME, OURSELVES, READ_JOB, event, trace
from policies import EVERY_KEY, GUARD
from random_policies import random_policy
from sandbox import REPOSITORY, Sandbox, edited

SEEDS = int(os.environ.get("CERTIFY_SEEDS", 12))
PLAIN = "archetypes: {guard: {sight: {main: {range: 15, fov: 110}}}}"
SEES_EVERYONE = """\
import json, sys
job = json.load(open(sys.argv[1]))
lines = [{"format": "sightline-game-trace", "version": 1, "reports": ["sight"]}]
lines += [{"t": 0, "event": "sight", "observer": actor["name"], "visible": True,
           "target": job["actors"][target]["name"]}
          for actor in job["actors"] for target in actor["targets"]]
lines.append({"event": "end", "t": job["frames"][-1]["t"]})
open(sys.argv[2], "w").writelines(json.dumps(line) + "\\n" for line in lines)
"""


class Certify(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", GUARD)

    def assert_row(self, output, name, value):
        self.assertRegex(output, f"\n    {re.escape(name)} +{re.escape(value)}\n")

    def not_exercised(self, *arguments):
        listed = self.json("certify", *arguments, "--fps", "30")["not_exercised"]
        return {one["archetype"] + "." + one["key"] for one in listed}

    def test_figures_follow_from_the_numbers(self):
        output = self.sightline("certify", "guard.yaml")
        # 25 points take ten ticks, the first of which is at 0 s. A late target waits three more.
        self.assert_row(output, "time to suspicious (main)", "0.450 s to 0.600 s")
        # Full on tick 39, and held for two more.
        self.assert_row(output, "time to detected (main)", "2.050 s to 2.200 s")
        # It takes the sample on tick 40, which a stay of 40 ticks can never include.
        self.assert_row(output, "longest glimpse unpunished (main)", "2.000 s")
        # Lost on the 21st unseen tick, and the sample after 20 comes in time.
        self.assert_row(output, "longest occlusion survived", "1.000 s")
        # 3 ticks of held verdict, 21 to be lost, 80 to be forgotten.
        self.assert_row(output, "time to calm", "5.200 s")
        # A third hop would arrive at 3 s, after the expiry.
        self.assert_row(output, "reach of one alert", "30.000 m in 2 hops")
        self.assertIn("guard.alerts.hops", self.not_exercised("guard.yaml"))

    def test_scenes_lie_on_the_edges_of_ranges_from_the_apex(self):
        # The blind zone ends behind the eye, and then ahead of it.
        for near in [1, 5]:
            self.write("guard.yaml", "archetypes: {guard: {sight: {main: {range: 8, lose_range: 9, "
                       f"fov: 120, apex_behind: 3, min_range: {near}, range_from: apex}}}}}}}}\n")
            self.sightline("certify", "guard.yaml", "--emit", f"near{near}")
            self.sightline("test", f"near{near}")
            for key, edge in [("range", 8), ("lose_range", 9), ("min_range", near)]:
                for step in [-0.001, 0.001]:
                    change = f"archetypes.guard.sight.main.{key}={edge + step:.3f}"
                    with self.subTest(change):
                        self.sightline("test", f"near{near}", "--set", change, status=1)

    def test_what_lies_past_the_limits_is_listed(self):
        self.write("guard.yaml", """\
            tick_rate: 1000
            archetypes:
              giant:
                sight: {main: {range: 70000, fov: 90, los: navmesh}}
                alerts: {range: 10, expiry: 1s}
              elephant: {memory: {lost: 86400s}, primary: {hold: 0s}}
              statue: {detects: []}
            """)
        self.assertLessEqual({"elephant.memory.lost", "giant.sight.main.range", "giant.damage",
                              "statue.everything"}, self.not_exercised("guard.yaml"))

    def test_an_ordinary_policy_is_exercised_in_full(self):
        self.assertFalse(self.not_exercised(REPOSITORY / "scenarios/policies/stealth.yaml"))

    def test_emitted_scenarios_fail_when_a_boundary_moves_by_the_least_step(self):
        self.sightline("certify", "guard.yaml", "--emit", "out/deep")
        self.assertIn("policy: ../../guard.yaml\n", self.read("out/deep/guard.crowd.yaml"))
        self.sightline("test", "out")
        for old, new in [
                ("range: 10,", "range: 10.001,"), ("range: 10,", "range: 9.999,"),
                ("fov: 90", "fov: 90.002"), ("fov: 90", "fov: 89.998"),
                ("lose_range: 12", "lose_range: 12.001"), ("interval: 0.2s", "interval: 0.15s"),
                ("delay: 0.1s", "delay: 0.15s"), ("{delay: 1s}", "{delay: 0.95s}"),
                ("suspicious: 3s", "suspicious: 3.05s"), ("lost: 4s", "lost: 3.95s"),
                ("range: 15", "range: 14.999"), ("expiry: 2.5s", "expiry: 2.55s")]:
            with self.subTest(new):
                self.write("guard.yaml", edited(GUARD, old, new))
                self.sightline("test", "out", "--fps", "30", status=1)

    def test_every_key_is_exercised(self):
        self.write("guard.yaml", EVERY_KEY)
        self.assertFalse(self.not_exercised("guard.yaml", "--emit", "out"))
        self.sightline("mutate", "out", "--min-score", 100)
        for old, new in [
                ("half_angle: 50", "half_angle: 50.002"), ("min_range: 1", "min_range: 1.001"),
                ("vertical_fov: 60", "vertical_fov: 59.998"), ("scatter: 2", "scatter: 2.001"),
                ("behind: 0.5", "behind: 0.501"), ("windup: 1s", "windup: 1.05s"),
                ("muffle: 0.25", "muffle: 0.2501"), ("eye: 0.9", "eye: 0.899")]:
            with self.subTest(new):
                self.write("guard.yaml", edited(EVERY_KEY, old, new))
                self.sightline("test", "out", "--fps", "30", status=1)

    def test_keys_that_cannot_be_tried_are_listed(self):
        self.write("guard.yaml", """\
            archetypes:
              guard:
                sight: {main: {range: 10, fov: 90, when: [lost]}}
                release: {delay: never}
                listens: [radio]
                behavior: {movement: {speed: 2}}
            """)
        self.assertLessEqual({"guard.sight.main.when.lost", "guard.listens.radio",
                              "guard.behavior"},
                             self.not_exercised("guard.yaml", "--accept", "behavior"))
        self.assertEqual(self.unchecked("certify", "guard.yaml", "--fps", "30", status=1),
                         ["behavior"])

    def test_a_certification_suite_scores_at_least_90(self):
        self.sightline("certify", REPOSITORY / "tests/cli/garrison.yaml", "--emit", "out")
        output = self.sightline("mutate", "out", "--min-score", 90)
        self.assertGreater(int(re.search(r"(\d+) noticed", output)[1]), 150)

    def mutate_emitted(self, *keys, score=100):
        self.write("guard.yaml", f"archetypes: {{guard: {{{', '.join(keys)}}}}}\n")
        self.sightline("certify", "guard.yaml", "--emit", "out", "--fps", "30")
        return self.sightline("mutate", "out", "--min-score", score)

    def test_bodies_leaning_and_the_fallen_are_held_to_their_values(self):
        output = self.mutate_emitted(
            "body: {radius: 0.4, stances: {peer: {eye: [0.1, 1.5, 0.35]}}}",
            "notices_disabled: [friendly]",
            "sight: {main: {range: 15, fov: 180, blocked_by: [friendly, hostile]}}")
        # Two ways for each of six numbers, and three items to drop.
        self.assertIn("15 noticed", output)
        self.assertEqual(self.not_exercised("guard.yaml"), set())

    def test_muffled_hearing_tells_the_height_of_the_eye(self):
        for propagation in ["direct", "navmesh"]:
            hearing = f"hearing: {{range: 10, muffle: 0.5, propagation: {propagation}}}"
            self.assertNotIn("body.eye", self.mutate_emitted("body: {eye: 1.6}", hearing))

    def test_a_cone_tells_the_heights_of_points_that_no_box_hides(self):
        for sight in ["fov: 110, los: navmesh", "fov: 220, los: none"]:
            output = self.mutate_emitted(
                "body: {points: [1.6, 0.9]}", f"sight: {{main: {{range: 15, {sight}}}}}", score=90)
            self.assertNotIn("body.points", output)

    def test_suspicion_is_left_out_only_where_it_must_end_in_detection(self):
        keys = "sight: {main: {range: 15, fov: 110, interval: 0.5}}, memory: {suspicious: 2}"
        reason = "2s -> 2.2s\n    whatever it sees, it detects before the next sample"
        # A verdict is held for ten ticks, and the last of them is 0.45 s after the first.
        self.assertIn(reason, self.mutate_emitted(keys, "acquire: {delay: 0.45}", score=90))
        for other in ["acquire: {delay: 0.5}", "acquire: {samples: 2}",
                      "acquire: {delay: 0.45}, hearing: {range: 5}"]:
            self.assertNotIn("memory.suspicious", self.mutate_emitted(keys, other, score=90))

    def test_emit_replaces_only_its_own_unedited_files(self):
        self.write("out/mine.yaml", "mine")
        self.sightline("certify", "guard.yaml", "--emit", "out")
        self.write("guard.yaml", edited(GUARD, "main:", "front:"))
        self.sightline("certify", "guard.yaml", "--emit", "out")
        names = sorted(path.name for path in (self.folder / "out").iterdir())
        self.assertIn("guard.sight_front_range.yaml", names)
        self.assertNotIn("guard.sight_main_range.yaml", names)

        self.write("other.yaml", GUARD)
        self.sightline("certify", "other.yaml", "--emit", "out", status=2)
        changed = self.read("out/guard.teams.yaml") + "# mine now\n"
        self.write("out/guard.teams.yaml", changed)
        self.write("guard.yaml", GUARD)
        output = self.sightline("certify", "guard.yaml", "--emit", "out", status=2)
        self.assertIn("out/guard.teams.yaml: this was edited", output)
        self.assertEqual(self.read("out/guard.teams.yaml"), changed)
        self.assertEqual(self.read("out/mine.yaml"), "mine")
        self.assertEqual(sorted(path.name for path in (self.folder / "out").iterdir()), names)

    def certify_game(self, script, *flags, status=0):
        """Returns the results. The scenarios are saved, so that the game can be ourselves."""
        self.write("plain.yaml", PLAIN)
        self.write("silent.jsonl", trace([], [], end=9000))
        self.write("game.sh", READ_JOB + script)
        return self.results("certify", "plain.yaml", "--emit", "out", "--fps", "2", "--game", GAME,
                            *flags, status=status)

    def test_a_game_that_sees_everyone_fails_each_edge_whatever_the_tolerance(self):
        self.write("plain.yaml", "tick_rate: 60\n" + PLAIN)
        self.write("game.py", SEES_EVERYONE)
        flags = ["--fps", "30", "--game", "python3 game.py {job} {trace}", "--tolerance"]
        results = self.results("certify", "plain.yaml", *flags, "0.05s", status=1)
        failed = {one["name"]: one["reproduce"] for one in results if one["outcome"] == "failed"}
        for topic in ("range", "fov", "vertical", "wall", "low_cover"):
            self.assertIn(" certify plain.yaml --emit certified --fps 30 --game ",
                          failed[f"guard.sight_main_{topic}.yaml"])
        self.assertEqual(self.outcomes("certify", "plain.yaml", *flags, "3s", status=2),
                         ["bad_input"])

    def test_what_a_game_skips_fails_until_it_is_accepted(self):
        skip = 'case $scenario in *.damage.*) ;; *) exec cp silent.jsonl "$2";; esac\n'
        results = self.certify_game(skip + OURSELVES + "--detail states", status=1)
        self.assertEqual({one["outcome"] for one in results}, {"passed", "not_checked"})
        self.assertIn(["last_known"], [one["accept"] for one in results])
        self.assertIn(["out/guard.walked_1.yaml"], [one["accept"] for one in results])

    def test_a_game_that_shows_nothing_of_a_sight_is_not_certified(self):
        self.write("hurt.jsonl", trace([event(0.05, "damage", observer="npc", target="attacker")],
                                       ["damage"]))
        script = 'case $scenario in *.damage.*) cp hurt.jsonl "$2";; *) cp silent.jsonl "$2";; esac'
        results = self.certify_game(script, status=1)
        self.assertEqual([one["name"] for one in results if one["outcome"] == "failed"],
                         ["plain.yaml"])

    def test_a_game_is_not_certified_past_the_limits_of_a_scenario(self):
        self.write("long.yaml", "archetypes: {guard: {memory: {lost: 86400s}}}")
        results = self.results("certify", "long.yaml", "--game", "false {job} {trace}", status=3)
        self.assertIn(["guard.memory.lost"], [one["accept"] for one in results])

    def test_a_folder_leaves_no_policy_out(self):
        self.write("all/deep/plain.yaml", PLAIN)
        self.write("all/still.yml", "archetypes: {statue: {}}")
        self.write("all/scenario.yaml", "policy: still.yml\nduration: 1s\n")
        self.assertEqual({one["file"] for one in self.results("certify", "all", "--fps", "30")},
                         {"all/deep/plain.yaml", "all/still.yml"})
        self.sightline("certify", "all", "--emit", "out", status=2)
        self.write("all/gone.requirements.yaml", "requirements: {calm: {calm_within: 1s}}")
        self.assertEqual(self.unchecked("certify", "all", "--fps", "30", status=1),
                         ["all/gone.requirements.yaml"])
        self.write("all/a_typo.yaml", "archetype: {guard: {}}")
        outcomes = self.outcomes("certify", "all", "--fps", "30", status=2)
        self.assertEqual(outcomes[:2], ["bad_input", "passed"])

    def test_bad_input(self):
        self.write("scenario.yaml", "duration: 1s\n")
        self.assertIn("not a policy", self.sightline("certify", "scenario.yaml", status=2))
        self.sightline("certify", "absent.yaml", status=2)
        self.sightline("certify", "guard.yaml", "--against", "absent.yaml", status=2)
        self.sightline("certify", "guard.yaml", "--requirements", "absent.yaml", status=2)
        self.sightline("certify", "guard.yaml", "--emit", "scenario.yaml", status=2)

    def test_random_policies_certify(self):
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                policy = random_policy(seed, [0, 0.03, 0.2][seed % 3], rarity=[0, 0.25][seed % 2])
                self.write("random.yaml", policy)
                self.sightline("certify", "random.yaml", "--fps", "hitch")
