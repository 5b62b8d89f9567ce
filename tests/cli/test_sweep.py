"""sightline sweep: its output and its files. The search is tested in harness/commands/sweep."""

from sandbox import GLIMPSE, Sandbox, edited

POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n"
BEARING = """\
policy: guard.yaml
duration: 0.2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: 5}}
cases:
  ahead: {bearing: 0}
expect: [{state: detected}]
"""
RANGE = "archetypes.guard.sight.main.range"


class Sweep(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("in/guard.yaml", POLICY)
        self.write("in/bearing.yaml", BEARING)
        self.write("in/glimpse.yaml", GLIMPSE)

    def spans(self, name, vary, *flags):
        output = self.sightline("sweep", f"in/{name}.yaml", "--vary", vary, *flags)
        return [line.strip() for line in output.splitlines() if line.startswith("  ")]

    def test_finds_both_edges_of_a_cone(self):
        self.assertEqual(self.spans("bearing", "bearing=-100..100"), [
            "unknown up to bearing -45.001", "detected from bearing -45.000 to 45.000",
            "unknown from bearing 45.001"])

    def test_says_how_closely_it_looked(self):
        # -60 and 60 both lie outside, so this step misses the whole cone.
        output = self.sightline("sweep", "in/bearing.yaml", "--vary", "bearing=-60..60",
                                "--step", 120)
        self.assertIn("comes and goes within 120.000 can be missed", output)

    def test_the_written_cases_pass_and_pin_the_edge(self):
        self.write("in/wall.obj", "v 2 0 -9\nv 2 3 -9\nv 2 0 -8\nf 1 2 3\n")
        self.write("in/bearing.yaml", BEARING + "level: {mesh: wall.obj}\n")
        self.spans("bearing", "bearing=-100..100", "-o", "out/deep/edges.yaml")
        self.assertEqual(self.outcomes("test", "out"), ["passed"] * 4)
        for fov in ("89.998", "90.002"):
            self.write("in/guard.yaml", edited(POLICY, "90", fov))
            self.assertEqual(self.outcomes("test", "out", status=1).count("failed"), 2)

    def test_a_swept_policy_keeps_its_own_units_in_the_written_file(self):
        self.write("in/unreal.yaml", "space: unreal\n" + edited(BEARING, "distance: 5",
                                                                "distance: 500"))
        self.spans("unreal", RANGE + "=1..9", "-o", "edge.yaml")
        self.assertIn("{value: 4.999,", self.read("edge.yaml"))
        self.assertEqual(self.outcomes("test", "edge.yaml"), ["passed"] * 2)

    def test_names_the_pair_that_changes_and_those_that_still_notice(self):
        self.write("in/two.yaml", edited(BEARING, "cases:", "  rat: {at: [8, 0]}\ncases:").replace(
            "expect: [{state: detected}]\n", ""))
        self.assertEqual(self.spans("two", RANGE + "=1..9", "-o", "edge.yaml"), [
            "guard and rat: unknown; guard and thief: unknown up to main.range 4.999",
            "guard and thief: detected from main.range 5.000 to 7.999",
            "guard and rat: detected; guard and thief: still detected from main.range 8.000"])
        self.assertEqual(self.outcomes("test", "edge.yaml"), ["passed"] * 4)
        self.assertEqual(len(self.spans("two", RANGE + "=1..9", "--target", "rat")), 2)

    def test_detected_by_anyone_has_one_edge_however_many_guards_follow(self):
        more = "  near: {archetype: guard, at: [2, 0]}\n  last: {archetype: guard, at: [-2, 0]}\n"
        self.write("in/three.yaml", edited(BEARING, "cases:", more + "cases:").replace(
            "expect: [{state: detected}]\n", ""))
        for flags, edge, first in [([], 3, "near"), (["--at", "0.1s"], 3, "near"),
                                   (["--observer", "last"], 7, "last")]:
            self.assertEqual(
                self.spans("three", RANGE + "=1..9", "--outcome", "detected", "-o", "edge.yaml",
                           *flags),
                [f"not detected up to main.range {edge - 1}.999",
                 f"detected from main.range {edge}.000",
                 f"at {edge}.000, {first} detects thief first, at 0.000 s"])
            self.assertEqual(self.outcomes("test", "edge.yaml"), ["passed"] * 2)
            for value, outcomes in [(1, ["passed", "failed"]), (9, ["failed", "passed"])]:
                self.assertEqual(self.outcomes("test", "edge.yaml", "--set", f"{RANGE}={value}",
                                               status=1), outcomes)

    def test_without_an_edge_nothing_is_written(self):
        self.sightline("sweep", "in/bearing.yaml", "--vary", "bearing=0..10", "-o", "edge.yaml",
                       status=1)
        self.assertFalse((self.folder / "edge.yaml").exists())

    def test_bad_input(self):
        for flags, cause in [
                (["bearing"], "write KEY=FROM..TO"),
                (["baering=0..9"], "baering"),
                (["loop.tolerance=0..1"], "does not read loop.tolerance"),
                (["bearing=0..9", "--at", "9s"], "past the end"),
                (["bearing=0..9", "--outcome", "mode"], "did you mean 'modes'"),
                (["bearing=0..9", "--outcome", "hits"], "no actor that fits has behaviour"),
                (["bearing=0..9", "--outcome", "modes", "--target", "thief"], "leave it out"),
                (["bearing=0..90", "-o", "in/guard.yaml"], "this is the input too"),
                (["bearing=0..90", "-o", "in/glimpse.yaml"], "does not replace it"),
                (["bearing=0..90", "-o", "in/bearing.yaml"], "this is the input too")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("sweep", "in/bearing.yaml", "--vary", *flags,
                                                    status=2))
