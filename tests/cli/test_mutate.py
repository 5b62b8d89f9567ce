"""sightline mutate: its verdict. The mutants are tested in harness/commands/mutate."""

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
        self.assertIn("4 mutants: 2 noticed, 2 survived, 0 left out\nscore 50%\n", output)
        result, = self.results("mutate", ".", "--min-score", "50.001%", status=1)
        self.assertEqual([(one["line"], one["column"]) for one in result["problems"][1:]],
                         [(4, 30), (4, 30)])
        self.assertEqual(self.files(), before)

    def test_a_score_to_reach_needs_behaviour_to_be_accepted(self):
        self.write("guard.yaml", POLICY + "    behavior: {movement: {speed: 2}}\n")
        self.sightline("mutate", "edge.yaml")
        self.assertEqual(self.unchecked("mutate", "edge.yaml", "--min-score", 50, status=1),
                         ["behavior"])
        self.sightline("mutate", "edge.yaml", "--min-score", 50, "--accept", "behavior")

    def test_the_suite_must_pass_first(self):
        self.write("edge.yaml", edited(EDGE, "10.5", "9"))
        result, = self.results("mutate", "edge.yaml", status=1)
        self.assertEqual((result["name"], result["outcome"]), ("edge.yaml", "failed"))

    def test_bad_input(self):
        self.sightline("mutate", "edge.yaml", "--min-score", 101, status=2)
        self.write("bare.yaml", """\
            policy: {archetypes: {guard: {}}}
            duration: 0s
            golden: none
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [1, 0]}}
            expect: [{state: unknown}]
            """)
        self.assertEqual(self.outcomes("mutate", "bare.yaml", status=2), ["bad_input"])
