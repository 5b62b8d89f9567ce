"""Each warning comes from one edit of files that are clean, and points at that edit."""

import re
import textwrap

from sandbox import REPOSITORY, Sandbox, edited

POLICY = """\
archetypes:
  guard:
    body: {eye: 1.7, points: [1.6, [0, 0.9, 0.2]]}
    sight:
      main: {range: 20, fov: 90, interval: 0.2s, gain: 100}
    hearing: {range: 12, amount: 40, cap: 80}
    meter: {suspicious: 20, decay: 10}
    acquire: {threshold: 100, delay: 0.1s}
    release: {delay: 1s}
    alerts: {range: 15, delay: 0.5s, expiry: 5s}
"""

SCENE = """\
policy: guard.yaml
duration: 4s
level:
  boxes:
    wall: {min: [4, 0, 2], max: [5, 3, 6]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, 0]
    path:
      - {t: 1s, facing: 90}
      - {t: 1.05s, at: [$x, 0], jump: true}
      - {t: 1.25s, at: [-5, 0], jump: true}
noises: [{t: 4s, source: thief}]
damage: [{t: 3s, source: thief, victim: guard}]
cases:
  near: {x: 5}
  far: {x: 9}
"""

CONDUCT = """\
    behavior: {graph: round, tags: armed}
behavior:
  graphs:
    round:
      start: idle
      transitions: [{when: {tags: {any: armed}, world_tags: {all: night}}, to: hunt}]
      modes:
        idle: {transitions: [{when: {any: [{of: thief, sees: true}]}, to: stare}]}
        stare: {transitions: [{when: {tags: {none: tired}}, to: rest}]}
        rest: {effects: {add_tags: tired}}
        hunt: {graph: chase}
    chase: {start: run, modes: {run: {tasks: engage}}}
"""


class Lint(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", POLICY)
        self.write("scene.yaml", SCENE)

    def assert_warns(self, name, at, saying=""):
        """The only warning, with a fix, is `name` at the place where the text `at` starts."""
        output = self.sightline("lint", ".", status=1)
        found = re.findall(r"^(.*):(\d+):(\d+): warning: .* \[(.*)\]\n  fix: .+", output, re.M)
        self.assertEqual([warning[3] for warning in found], [name], output)
        file, line, column, _ = found[0]
        there = self.read(file).splitlines()[int(line) - 1][int(column) - 1:]
        self.assertTrue(there.startswith(at), output)
        self.assertIn(saying, output)

    def change(self, name, text, *edits):
        for old, new in zip(edits[::2], edits[1::2]):
            text = edited(text, old, new)
        self.write(name, text)

    def policy(self, *edits):
        self.change("guard.yaml", POLICY, *edits)

    def scene(self, *edits):
        self.change("scene.yaml", SCENE, *edits)

    def assert_clean(self):
        self.assertEqual(self.sightline("lint", "."), "0 warnings in 2 files\n")

    def test_sensible_files_are_clean(self):
        self.assert_clean()
        self.sightline("lint", REPOSITORY / "scenarios/keep/break_in.yaml")

    def test_no_hysteresis(self):
        self.policy("{delay: 1s}", "{delay: 0}")
        self.assert_warns("no-hysteresis", "20,", "lose_range and lose_fov")
        self.policy("{delay: 1s}", "{}", "fov: 90", "fov: 90, lose_range: 22")
        self.assert_warns("no-hysteresis", "90,", "a wider lose_fov")
        self.policy("{delay: 1s}", "{}", "fov: 90", "fov: 90, lose_range: 22, lose_fov: 100")
        self.assert_clean()
        self.policy("{delay: 1s}", "{threshold: 50}")
        self.assert_clean()

    def test_lucky_sample(self):
        self.policy("gain: 100", "gain: instant")
        self.assert_warns("lucky-sample", "0.2s")
        for cure in ("delay: 0.2s", "delay: 0.1s, samples: 2"):
            self.policy("gain: 100", "gain: instant", "delay: 0.1s", cure)
            self.assert_clean()

    def test_partial_tick(self):
        self.policy("delay: 0.1s", "delay: 0.12s")
        self.assert_warns("partial-tick", "0.12s", "write 0.1s or 0.15s")
        self.policy("delay: 0.1s", "delay: 0.133s", "archetypes", "tick_rate: 30\narchetypes")
        self.assert_clean()

    def test_unreachable_thresholds(self):
        for edits, at, saying in (
                (("gain: 100", "gain: 0", "delay: 0.1s", "delay: 0"), "0}", "no sight"),
                (("cap: 80", "cap: 19"), "20,", "hearing.cap of 19"),
                (("amount: 40", "amount: 19", "decay: 10", "decay: instant"), "20,", "add up"),
                (("threshold: 100, delay: 0.1s", "threshold: 19"), "20,", "detected at 19")):
            with self.subTest(saying):
                self.policy(*edits)
                self.assert_warns("unreachable-threshold", at, saying)
        self.policy("amount: 40", "amount: 1", "cap: 80", "cap: 20")
        self.assert_clean()

    def test_stale_alert(self):
        self.policy("expiry: 5s", "expiry: 0.5s")
        self.assert_warns("stale-alert", "0.5s}")
        self.policy("expiry: 5s", "expiry: 0.55s")
        self.assert_clean()

    def test_numbers_in_the_wrong_unit(self):
        for name, key, old, new, fix, unit in (
                ("centimetres", "range: ", "20", "2000", "2000cm", "m"),
                ("centimetres", "range: ", "12", "1200", "1200cm", "m"),
                ("centimetres", "range: ", "15", "1500", "1500cm", "m"),
                ("centimetres", "[0, ", "0.9", "90", "90cm", "m"),
                ("milliseconds", "{delay: ", "1s", "250", "250ms", "s"),
                ("half-angle", "fov: ", "90", "45", "write 90,", "deg"),
                ("radians", "fov: ", "90", "1.57", "write 90,", "deg")):
            with self.subTest(new):
                self.policy(key + old, key + new)
                self.assert_warns(name, new, fix)
                self.policy(key + old, key + new + unit)
                self.assert_clean()

    def test_a_scenario_in_centimetres(self):
        self.scene("  thief:\n", "  thief:\n    body: {radius: 34}\n")
        self.assert_warns("centimetres", "34")
        self.write("scene.yaml", """\
            policy: guard.yaml
            duration: 1s
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [800, 0]}}
            """)
        self.assert_warns("centimetres", "{archetype", "positions")

    def test_missed_glimpse(self):
        self.scene("t: 1.25s", "t: 1.2s")
        self.assert_warns("missed-glimpse", "at: [-5, 0]", "from 1.050 s to 1.200 s")

    def test_no_targets(self):
        self.scene("  thief:\n", "  thief:\n    team: npc\n")
        self.assert_warns("no-targets", "{archetype", "'npc' is friendly to team 'npc'")

    def test_inside_a_wall_in_one_case(self):
        self.scene("[4, 0, 2], max: [5,", "[8, 0, -2], max: [10,")
        self.assert_warns("inside-wall", "[$x, 0]", "inside 'wall'")
        self.assertIn("(in case 'far')", self.sightline("lint", "scene.yaml", status=1))

    def test_what_is_not_a_wall(self):
        for box in ("[8, 0, -2], max: [10, 1, 6]", "[9, 0, -2], max: [10, 3, 6]",
                    "[8, 0, -2], max: [10, 3, 6], present: [[2s, 3s]]"):
            self.scene("[4, 0, 2], max: [5, 3, 6]", box)
            self.assert_clean()
        self.scene("[4, 0, 2], max: [5, 3, 6]", "[8, 0, -2], max: [10, 3, 6], layer: bush")
        self.policy("cap: 80", "cap: 80, ignores: [bush]")
        self.assert_clean()

    def test_a_pillar_of_a_mesh_encloses_and_a_room_does_not(self):
        corners = "".join(f"v {x} {y} {z}\n" for y in (0, 3)
                          for x, z in ((-6, -1), (-6, 1), (-4, 1), (-4, -1)))
        outwards = [(1, 2, 6, 5), (2, 3, 7, 6), (3, 4, 8, 7), (4, 1, 5, 8)]
        inwards = [face[::-1] for face in outwards]
        self.scene("level:", "level:\n  mesh: pillar.obj")
        for faces in (inwards, outwards + inwards, outwards):
            lines = "".join("f {} {} {} {}\n".format(*face) for face in faces)
            self.write("pillar.obj", "o pillar\n" + corners + lines)
            if faces != outwards:
                self.assert_clean()
        self.assert_warns("inside-wall", "[-5, 0]", "inside 'pillar'")

    def test_off_the_navmesh(self):
        self.write("pit.navmesh", (REPOSITORY / "scenarios/levels/pit.navmesh").read_bytes())
        self.write("scene.yaml", """\
            policy: guard.yaml
            duration: 1s
            level: {navmesh: pit.navmesh}
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [10, 3, 0]}}
            """)
        self.assert_warns("off-navmesh", "[10, 3, 0]")

    def test_after_the_end(self):
        self.scene("duration: 4s", "duration: 4.04s", "t: 4s", "t: 4.01s")
        self.assert_warns("after-end", "4.01s", "noise")
        self.scene("t: 3s", "t: 30s")
        self.assert_warns("after-end", "30s", "damage")

    def test_unused_case_value(self):
        self.scene("x: 9", "x: 9, y: 7")
        self.assert_warns("unused-value", "7}", "$y")

    def test_a_policy_is_linted_once_however_it_is_reached(self):
        self.policy("fov: 90", "fov: 45")
        self.write("more/scene.yaml", edited(SCENE, "guard.yaml", "../guard.yaml"))
        self.assert_warns("half-angle", "45")
        self.assertIn("guard.yaml:5:30:", self.sightline("lint", "more", status=1))

    def test_behaviour_that_can_never_happen(self):
        acting = SCENE + "behavior: {world_tags: night}\n"
        self.write("scene.yaml", acting)
        self.write("guard.yaml", POLICY + CONDUCT)
        self.assert_clean()
        self.assertIn("'night' [unknown-tag]", self.sightline("lint", "guard.yaml", status=1))
        for old, new, name, at in [("to: rest", "to: idle", "unreachable-mode", "{effects"),
                                   ("{graph: chase}", "{}", "unreachable-mode", "{start: run"),
                                   ("any: armed", "any: amred", "unknown-tag", "amred"),
                                   ("add_tags: tired", "add_tags: tried", "unknown-tag", "tired"),
                                   ("of: thief", "of: theif", "unknown-actor", "guard:")]:
            with self.subTest(new):
                self.change("guard.yaml", POLICY + CONDUCT, old, new)
                self.assert_warns(name, at)

    def test_behaviour_that_a_scenario_does_not_run(self):
        self.write("guard.yaml", POLICY + CONDUCT.replace("all: night", "all: armed"))
        self.assert_clean()
        inline = textwrap.indent(self.read("guard.yaml"), "  ")
        self.scene("policy: guard.yaml\n", "policy:\n" + inline)
        self.assert_warns("idle-behavior", "archetypes")

    def test_bare_lengths_are_centimetres_in_unreal(self):
        unreal = "space: unreal\n" + POLICY
        edits = ["range: 12", "range: 60000", "range: 15", "range: 1500", "1.7", "170"]
        self.change("guard.yaml", unreal, *edits, "range: 20", "range: 2000")
        self.assert_clean()
        self.change("guard.yaml", unreal, *edits)
        self.assert_warns("metres", "20", "write 20m, or 20cm")

    def test_allow(self):
        self.policy("fov: 90", "fov: 45", "delay: 0.1s", "delay: 0.12s")
        self.sightline("lint", "--allow", "half-angle", ".", status=1)
        self.assertIn("2 allowed", self.sightline(
            "lint", "--allow", "half-angle", "--allow", "partial-tick", "."))
        self.assertIn("half-angle", self.sightline("lint", "--allow", "half-angel", status=2))

    def test_bad_input_hides_no_warning(self):
        self.policy("fov: 90", "fov: 45")
        self.write("bad.yaml", "duration: [")
        output = self.sightline("lint", ".", status=2)
        self.assertIn("bad.yaml:", output)
        self.assertIn("[half-angle]", output)
        (self.folder / "empty").mkdir()
        self.sightline("lint", "empty", status=2)
        self.sightline("lint", "absent", status=2)

    def test_the_manual_names_the_warnings_that_exist(self):
        names = re.findall(r"^\| `([a-z-]+)` \|", (REPOSITORY / "docs/lint.md").read_text(), re.M)
        self.assertEqual(len(set(names)), 20)
        self.sightline("lint", ".", *(f"--allow={name}" for name in names))
