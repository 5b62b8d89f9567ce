"""Archetypes that extend others, half angles, and what the keys refuse."""

import json

from sandbox import Sandbox

BASE = """\
policy:
  archetypes:
    base:
      team: watch
      sight: {main: {range: 10, fov: 90, ignores: [glass]}, back: {range: 2, fov: 360}}
      hearing: {range: 5, amount: 40}
      alerts: {range: 9, expiry: 1s, channel: radio}
"""
SCENE = """\
duration: 1s
level: {boxes: {pane: {min: [50, 0, 0], max: [51, 1, 1], layer: glass}}}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [5, 0]}
"""


def with_sight(keys):
    return "{sight: {main: {range: 10, %s}}}" % keys


class Policies(Sandbox):
    def write_guard(self, guard, more=""):
        self.write("a.yaml", f"{BASE}    guard: {guard}\n{more}{SCENE}")

    def guard(self, guard, more=""):
        self.write_guard(guard, more)
        return json.loads(self.sightline("export", "a.yaml"))["policy"]["archetypes"]["guard"]

    def test_a_child_is_the_same_as_the_archetype_written_out(self):
        self.assertEqual(
            self.guard("{extends: middle, sight: {main: {range: 20, ignores: []}}, alerts: none}",
                       "    middle: {extends: base, sight: {back: none, main: {half_angle: 30}},"
                       " hearing: {rings: [{range: 7}]}}\n"),
            self.guard("{team: watch, sight: {main: {range: 20, fov: 60}}, hearing: {range: 7}}"))

    def test_an_archetype_listens_to_its_own_channel_unless_it_says_otherwise(self):
        self.assertNotIn("listens", self.guard("{extends: base}"))
        self.assertEqual(self.guard("{extends: base, listens: [default]}")["listens"], ["default"])

    def test_an_exported_policy_reads_back_as_itself(self):
        first = self.guard("""{extends: base, meter: {decay: 5},
          body: {stances: {crouch: {eye: 1}}},
          sight: {main: {gain: 9, vertical_fov: 20, point: 2, when: [lost], apex_behind: 1,
                         by_stance: {crouch: {factor: 0.5}},
                         gain_by_speed: [{speed: 1, factor: 2}]}},
          hearing: {kinds: [shot], scatter: 2}, alerts: {windup: 1s, from: suspicious}}""")
        self.assertEqual(first["sight"]["main"]["point"], 2)
        self.assertEqual(self.guard(json.dumps(first)), first)

    def test_lint_sees_inherited_keys_and_half_angles(self):
        self.write_guard("{extends: base, sight: {main: {half_angle: 30, range: 3000}}}")
        self.assertIn("3000cm", self.sightline("lint", "a.yaml", status=1))

    def test_mistakes_are_refused_where_they_stand(self):
        knots = "fov: 9, fov_by_distance: [{distance: 2, factor: %s}, {distance: %s, factor: 1}]"
        for guard, cause in [
            ("{extends: bass}", "unknown archetype 'bass'"),
            ("{extends: guard}", "'guard' would extend itself"),
            ("{extends: [base]}", "expected the name of an archetype"),
            ("{extends: base, sight: {main: {lose_range: 9}}}", "must not be below range"),
            (with_sight("fov: 90, half_angle: 45"), "not both"),
            (with_sight("half_angle: 181"), "180"),
            (with_sight("half_angle: 45, lose_half_angle: 44"), "below the half angle"),
            (with_sight("fov: 90, min_range: 11"), "must not be above range"),
            (with_sight(knots % (1, 2)), "above that of the knot before"),
            (with_sight(knots % (1.5, 3)), "must not be above 1"),
            (with_sight("fov: 9, gain_by_light: [[0, 1]]"), "a map of 'light' and 'factor'"),
            (with_sight("fov: 9, by_stance: {crouch: 0.5}"), "a stance takes a map"),
            ("{body: {stances: {stand: {eye: 1}}}}", "the body's own"),
            ("{hearing: {rings: [{range: 1, kinds: [a, b]}, {range: 1, kinds: [b]}]}}",
             "two rings have this range"),
        ]:
            with self.subTest(guard):
                self.write_guard(guard)
                output = self.sightline("run", "a.yaml", status=2)
                self.assertIn("a.yaml:8:", output)
                self.assertIn(cause, output)

    def test_inheritance_cannot_multiply_a_small_file_without_end(self):
        sights = ", ".join(f"s{index}: {{range: 1, fov: 1}}" for index in range(250))
        children = "".join(f"    h{index}: {{extends: guard}}\n" for index in range(700))
        self.write_guard("{sight: {%s}}" % sights, children)
        self.assertIn("inherit more than the limit", self.sightline("run", "a.yaml", status=2))
