"""Archetypes that extend others, as `export` and `lint` see them."""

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


class Policies(Sandbox):
    def write_guard(self, guard):
        self.write("a.yaml", f"{BASE}    guard: {guard}\n{SCENE}")

    def guard(self, guard):
        self.write_guard(guard)
        return json.loads(self.sightline("export", "a.yaml"))["policy"]["archetypes"]["guard"]

    def test_a_job_leaves_out_listens_while_it_is_the_archetypes_own_channel(self):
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
