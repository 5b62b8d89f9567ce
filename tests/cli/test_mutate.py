"""sightline mutate."""

from sandbox import Sandbox, edited

POLICY = "archetypes:\n  guard:\n    sight:\n      main: {range: 10, fov: 90}\n"
# Pins the range both ways, and says nothing of the fov.
EDGE = """\
policy: guard.yaml
duration: 0s
golden: none
actors:
  guard: {archetype: guard, at: [0, 0]}
  near: {at: [10, 0]}
  far: {at: [10.5, 0]}
expect:
  - {target: near, visible: true}
  - {target: far, visible: false}
"""


class Mutate(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", POLICY)
        self.write("edge.yaml", EDGE)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_survivors_and_score(self):
        before = self.files()
        output = self.sightline("mutate", "edge.yaml", "--min-score", 50)
        self.assertIn("guard.yaml:4:30: guard.sight.main.fov: 90deg -> 99deg\n    add a", output)
        self.assertRegex(output, r"or take guard\.sight_main_fov\w*\.yaml from")
        self.assertNotIn("main.range", output)
        self.assertIn("4 mutants: 2 noticed, 2 survived, 0 left out\nscore 50%\n", output)
        self.assertIn("below", self.sightline("mutate", ".", "--min-score", "50.001%", status=1))
        self.assertEqual(self.files(), before)

    def test_a_golden_notices(self):
        scenario = edited(EDGE, "golden: none\n", "")
        sides = "  inside: {at: [5, 4.9]}\n  outside: {at: [5, 5.1]}\nexpect:"
        self.write("edge.yaml", edited(scenario, "expect:", sides))
        self.sightline("test", "edge.yaml", "--update")
        self.assertIn("score 100%", self.sightline("mutate", "edge.yaml", "--min-score", 100))

    def test_a_case_value_changes_only_within_the_policy(self):
        inline = "{archetypes: {guard: {sight: {main: {range: $reach, fov: 90}}}}}"
        scenario = edited(edited(EDGE, "guard.yaml", inline), "[10, 0]", "[$reach, 0]")
        self.write("edge.yaml", scenario + "cases: {long: {reach: 10}, short: {reach: 5}}\n")
        output = self.sightline("mutate", "edge.yaml")
        self.assertIn("range: 5m -> 5.5m", output)
        self.assertIn("6 mutants: 3 noticed, 3 survived", output)

    def test_an_alias_is_changed_in_one_place_at_a_time(self):
        self.write("guard.yaml", edited(POLICY, "guard:", "guard: &all") + "  unused: *all\n")
        output = self.sightline("mutate", "edge.yaml")
        self.assertIn("unused.sight.main.range: 10m -> 9m", output)
        self.assertIn("8 mutants: 2 noticed, 6 survived", output)

    def test_equivalent_and_invalid_mutants_are_left_out(self):
        policy = edited(POLICY, "fov: 90", "fov: 90, lose_fov: 90, lose_while: seen")
        self.write("guard.yaml", policy + "    memory: {suspicious: 2s}\n")
        left_out = self.sightline("mutate", "edge.yaml").split("Survivors")[0]
        self.assertIn("seen -> detected\n    the sight has no wider cone", left_out)
        self.assertIn("2s -> 2.2s\n    whatever it senses, it detects at once", left_out)
        self.assertIn("fov: 90deg -> 99deg\n    the policy would be refused: lose_fov", left_out)

    def test_the_suite_must_pass_first(self):
        self.write("edge.yaml", edited(EDGE, "10.5", "9"))
        output = self.sightline("mutate", "edge.yaml", status=1)
        self.assertIn("Nothing was mutated", output)
        self.assertNotIn("score", output)

    def test_bad_input(self):
        self.sightline("mutate", "edge.yaml", "--min-score", 101, status=2)
        self.write("bare.yaml", """\
            policy: {archetypes: {guard: {}}}
            duration: 0s
            golden: none
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [1, 0]}}
            expect: [{state: unknown}]
            """)
        self.assertIn("there is no score", self.sightline("mutate", "bare.yaml", status=2))
