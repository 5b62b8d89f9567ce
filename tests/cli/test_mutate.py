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

    def test_half_angles_and_inherited_values_are_changed(self):
        self.write("guard.yaml", edited(POLICY, "fov: 90", "half_angle: 40")
                   + "  heir: {extends: guard}\n")
        output = self.sightline("mutate", "edge.yaml")
        self.assertIn("guard.sight.main.half_angle: 40deg -> 44deg\n    add a target", output)
        self.assertIn("guard.yaml:4:21: heir.sight.main.range: 10m -> 9m", output)
        self.assertIn("8 mutants: 2 noticed, 6 survived", output)

    def test_a_policy_inside_a_scenario_keeps_its_space(self):
        inline = "{archetypes: {guard: {sight: {main: {range: 1000, fov: 90}}}}}"
        scenario = edited(edited(EDGE, "[10, 0]", "[1000, 0]"), "[10.5, 0]", "[1200, 0]")
        self.write("edge.yaml", "space: unreal\n" + edited(scenario, "guard.yaml", inline))
        output = self.sightline("mutate", "edge.yaml")
        self.assertIn("range: 1000cm -> 1100cm", output)
        self.assertIn("4 mutants: 1 noticed, 3 survived", output)

    def test_rings_of_one_range_are_told_apart(self):
        rings = "[{range: 5, amount: 20, kinds: [coin]}, {range: 5, amount: 50}]"
        self.write("guard.yaml", POLICY + f"    hearing: {{rings: {rings}}}\n")
        output = self.sightline("mutate", "edge.yaml")
        for change in ["1.amount: 50 -> 55", "2.amount: 20 -> 22", "2.kinds: [coin] -> []"]:
            self.assertEqual(output.count("guard.hearing.rings." + change), 1)
        self.assertIn("13 mutants", output)

    def test_behaviour_is_said_not_to_be_varied(self):
        self.write("guard.yaml", POLICY + "    behavior: {movement: {speed: 2}}\n")
        output = self.sightline("mutate", "edge.yaml")
        self.assertIn("Keys under `behavior` are not varied", output)
        self.assertIn("4 mutants: 2 noticed, 2 survived, 0 left out", output)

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
