"""What explore finds, and that its files show it."""

import json
import re
import shutil

from sandbox import REPOSITORY, Sandbox, edited

NERVOUS = """\
archetypes:
  guard:
    sight: {main: {range: 12, fov: 90}}
    alerts: {range: 10, expiry: 2s, hops: 2}
    memory: {lost: 4s}
"""
STEADY = """\
archetypes:
  guard:
    sight: {main: {range: 12, fov: 90}}
    acquire: {delay: 0.5s}
    release: {delay: 1s}
    alerts: {range: 10, expiry: 2s}
    memory: {suspicious: 1s, lost: 1s}
"""
PROMISES = """\
requirements:
  fair: {never_detects_under: 0.4s, beyond: 5}
  cover: {survives_cover: 0.5s}
  calm: {calm_within: 3s}
  local: {alerts_stay_within: 12}
"""

# As it stands, nobody is ever seen: the thief waits behind the hut.
YARD = """\
policy: ../guard.yaml
duration: 4s
level:
  boxes:
    floor: {min: [-20, -1, -20], max: [20, 0, 20]}
    hut: {min: [5, 0, -1], max: [6, 3, 1]}
    far shed: {min: [-19, 0, 15], max: [-18, 3, 16], present: [[1s, never]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  post: {archetype: guard, at: [-8, 0], facing: 180}
  rear: {archetype: guard, at: [-16, 0], facing: 180}
  "the thief": {at: [$x, 0], body: {points: [1.6, 0.9]}}
noises: [{t: 1s, source: the thief, every: 1s}]
cases: {only: {x: 8}}
"""

CURIOUS = """\
archetypes:
  guard: {hearing: {range: 12, amount: 50}, behavior: {graph: g}}
behavior:
  graphs:
    g:
      start: idle
      modes: {idle: {transitions: [{when: {meter: 1}, to: look}]}, look: {tasks: investigate}}
"""


class Explore(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", NERVOUS)
        self.write("scenarios/yard.yaml", YARD)

    def explore(self, *flags, status=1, scenario="scenarios/yard.yaml", runs=200):
        results = self.results("explore", scenario, "--runs", runs, *flags, status=status)
        return [result["name"] for result in results if result["outcome"] == "failed"]

    def files(self, folder="finds"):
        return {path.name: path.read_text() for path in (self.folder / folder).iterdir()}

    def assert_each_fails_an_expectation(self, folder="finds"):
        for name in self.files(folder):
            result, = self.results("test", name, status=1, folder=folder)
            line = self.files(folder)[name].splitlines().index("expect:") + 2
            self.assertIn(line, [problem["line"] for problem in result["problems"]])

    def test_the_scenario_as_it_stands_is_the_first_run(self):
        self.sightline("explore", "scenarios/yard.yaml", "--runs", 1)
        self.assertFalse((self.folder / "finds").exists())
        self.sightline("explore", REPOSITORY / "scenarios/hysteresis/edge_flicker.yaml",
                       "--case", "flickers", "--runs", 1, status=1)

    def test_flicker_is_shrunk_and_passes_once_the_policy_is_mended(self):
        self.assertEqual(self.explore(), ["flicker-guard"])
        self.assert_each_fails_an_expectation()
        text = self.read("finds/yard-flicker-guard.yaml")
        for needless in ("floor", "shed", "noises", "rear"):
            self.assertNotIn(needless, text)
        self.assertLess(len(text.splitlines()), 25, text)
        self.assertLessEqual(float(re.search("duration: (.*)s", text)[1]), 1.5)
        self.write("guard.yaml", NERVOUS + "    release: {delay: 1s}\n")
        self.sightline("test", "finds")

    def test_an_npc_is_lured_until_it_is_stuck(self):
        self.write("guard.yaml", CURIOUS)
        quiet = edited(YARD, "noises: [{t: 1s, source: the thief, every: 1s}]", "behavior: {}")
        self.write("scenarios/yard.yaml", edited(quiet, "min: [5, 0, -1]", "min: [1, 0, -3]"))
        self.explore(status=0, runs=1)
        self.assertEqual(self.explore(runs=100), ["npc-stuck-guard"])
        result, = self.results("test", "finds", status=1)
        self.assertIn("is stuck", str(result["problems"]))
        self.write("guard.yaml", edited(CURIOUS, "graph: g", "graph: g, movement: {speed: 0}"))
        self.sightline("test", "finds")

    def test_each_kind_of_requirement(self):
        self.write("guard.requirements.yaml", PROMISES)
        self.assertEqual(self.explore("--out", "deep/er"), [
            "flicker-guard", "requirement-calm", "requirement-cover", "requirement-fair",
            "requirement-local"])
        self.assert_each_fails_an_expectation("deep/er")
        self.write("guard.yaml", STEADY)
        self.sightline("test", "deep/er")
        self.assertEqual(self.explore(status=0), [])

    def test_requirements_by_flag_for_a_policy_in_the_scenario(self):
        inline = "policy: {archetypes: {guard: {sight: {main: {range: $r, fov: 90}}}}}"
        text = edited(YARD, "policy: ../guard.yaml", inline)
        self.write("scenarios/yard.yaml", edited(text, "x: 8", "x: 8, r: 12"))
        self.write("promises.yaml", PROMISES)
        self.assertIn("requirement-fair", self.explore("--requirements", "promises.yaml"))
        self.assert_each_fails_an_expectation()

    def test_an_edited_policy_keeps_its_own_space_in_a_find(self):
        for scenario, policy, per_metre, value in [("unreal", "", 100, 5),
                                                   ("unity", "space: unreal\n", 1, 500)]:
            with self.subTest(scenario):
                self.write("guard.yaml", policy + NERVOUS)
                self.write("scenarios/yard.yaml",
                           f"space: {scenario}\npolicy: ../guard.yaml\nduration: 4s\nactors:\n"
                           "  guard: {archetype: guard, at: [0, 0], facing: 45}\n"
                           f"  thief: {{at: [{4 * per_metre}, {4 * per_metre}]}}\n")
                found = self.explore("--set", f"archetypes.guard.sight.main.range={value}",
                                     "--out", scenario)
                self.assertEqual(found, ["flicker-guard"])
                self.assert_each_fails_an_expectation(scenario)
                job = json.loads(self.sightline("export", f"{scenario}/yard-flicker-guard.yaml"))
                self.assertEqual(job["policy"]["archetypes"]["guard"]["sight"]["main"]["range"], 5)

    def test_primary_flicker(self):
        self.assertIn("primary-flicker-guard", self.explore(
            "--case", "without", scenario=REPOSITORY / "scenarios/primary/ping_pong.yaml"))
        self.assert_each_fails_an_expectation()

    def test_a_seed_finds_the_same_on_any_threads(self):
        self.write("guard.requirements.yaml", PROMISES)
        for folder, seed, jobs in (("a", 5, 1), ("b", 5, 3), ("c", 6, 3)):
            self.explore("--out", folder, "--seed", seed, "--jobs", jobs)
        self.assertEqual(self.files("a"), self.files("b"))
        self.assertNotEqual(self.files("a"), self.files("c"))

    def test_no_file_is_overwritten(self):
        self.write("finds/yard-flicker-guard.yaml", "mine")
        for _ in range(2):
            self.explore()
            self.assertEqual(sorted(self.files()),
                             ["yard-flicker-guard-2.yaml", "yard-flicker-guard.yaml"])
            self.assertEqual(self.read("finds/yard-flicker-guard.yaml"), "mine")

    def test_a_target_does_not_walk_through_walls_or_off_its_floor(self):
        walls = """\
    west: {min: [6.9, 0, -1], max: [7, 3, 1]}
    east: {min: [9, 0, -1], max: [9.1, 3, 1]}
    north: {min: [6.9, 0, 1], max: [9.1, 3, 1.1]}
    south: {min: [6.9, 0, -1.1], max: [9.1, 3, -1]}
"""
        self.write("scenarios/yard.yaml", edited(YARD, "    hut", walls + "    hut"))
        self.explore(status=0)
        self.write("scenarios/yard.yaml", edited(
            YARD, "[-20, -1, -20], max: [20, 0, 20]", "[7, -1, -0.5], max: [9, 0, 0.5]"))
        self.explore(status=0)

    def test_finds_keep_to_the_navmesh(self):
        shutil.copytree(REPOSITORY / "scenarios/levels", self.folder / "levels")
        self.write("keep.yaml", """\
            policy: guard.yaml
            duration: 4s
            level: {mesh: levels/keep.obj, navmesh: levels/keep.navmesh}
            actors: {guard: {archetype: guard, at: [6, 13.5]}, thief: {at: [16, 9.5]}}
            """)
        for seed in range(5):
            self.explore("--seed", seed, scenario="keep.yaml")
        self.assert_each_fails_an_expectation()
        self.sightline("lint", "finds", "--allow", "no-hysteresis")

    def test_bad_input(self):
        self.assertIn("--seed", self.sightline(
            "explore", "scenarios/yard.yaml", "--seed", "x", status=2))
        self.explore("--requirements", "absent.yaml", status=2)
        self.explore("--out", "guard.yaml", status=2)
        self.assertEqual(self.read("guard.yaml"), NERVOUS)
        self.write("scenarios/yard.yaml", edited(YARD, "{at: [$x", "{team: npc, at: [$x"))
        self.assertEqual(self.outcomes("explore", "scenarios/yard.yaml", status=2), ["bad_input"])
