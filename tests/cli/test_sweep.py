"""sightline sweep. Each edge is worked out from the model's rules."""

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
# The flail's ball passes 2 m from the knight at 0.25 s. Its radius and the body's add 0.4 m.
FLAIL = """\
policy:
  behavior:
    graphs:
      stand:
        start: rest
        modes:
          rest: {transitions: [{to: swing, when: {state: detected}}]}
          swing: {tasks: act}
    action_sets:
      flail:
        actions:
          whirl:
            cooldown: never
            strike: {from: 0.2s, to: 0.3s, shape: sphere, start_angle: -90, end_angle: 90}
  archetypes:
    knight: {sight: {main: {range: 3, fov: 120}}, behavior: {graph: stand, actions: flail}}
duration: 1s
behavior: {}
actors:
  knight: {archetype: knight, at: [0, 0]}
  thief: {at: [2, 0]}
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
        self.assertIn("unknown throughout", output)
        self.assertIn("0 flips in 2 runs. Looked every 120.000", output)
        self.assertIn("comes and goes within 120.000 can be missed", output)

    def test_finds_a_third_outcome_between_two_looks(self):
        # In sight from 1 s to 1.95 s, and lost on the tick at which the release delay ends.
        self.assertEqual(self.spans("glimpse", "duration=0..3s", "--step", 3), [
            "unknown up to duration 0.999s", "detected from duration 1.000s to 1.999s",
            "detected then lost from duration 2.000s"])

    def test_varies_a_policy_in_its_own_file_in_any_unit(self):
        self.assertEqual(self.spans("bearing", RANGE + "=100cm..900cm", "--resolution", 0.1),
                         ["unknown up to main.range 499.9cm", "detected from main.range 500.0cm"])

    def test_a_key_of_whole_numbers_is_swept_in_whole_numbers(self):
        # The glimpse lasts 20 ticks.
        output = self.sightline("sweep", "in/glimpse.yaml", "--vary",
                                "archetypes.guard.acquire.samples=1..30")
        self.assertIn("suspicious then detected then lost from acquire.samples 2 to 20\n"
                      "  suspicious from acquire.samples 21", output)
        self.assertIn("Tried every multiple of 1.", output)

    def test_at_asks_for_one_ticks_state_and_set_applies_first(self):
        # Lost at 2 s, and forgotten once the memory has passed.
        self.assertEqual(
            self.spans("glimpse", "archetypes.guard.memory.lost=0.1..2", "--at", "2.5s"),
            ["forgotten up to memory.lost 0.500", "lost from memory.lost 0.501"])
        spans = self.spans("bearing", "bearing=0..90",
                           "--set", "archetypes.guard.sight.main.fov=60")
        self.assertEqual(spans[0], "detected up to bearing 30.000")

    def test_the_written_cases_pass_and_pin_the_edge(self):
        self.write("in/wall.obj", "v 2 0 -9\nv 2 3 -9\nv 2 0 -8\nf 1 2 3\n")
        self.write("in/bearing.yaml", BEARING + "level: {mesh: wall.obj}\n")
        self.spans("bearing", "bearing=-100..100", "-o", "out/deep/edges.yaml")
        self.assertIn("4 passed, 0 failed", self.sightline("test", "out"))
        for fov in ("89.998", "90.002"):
            self.write("in/guard.yaml", edited(POLICY, "90", fov))
            self.assertIn("2 passed, 2 failed", self.sightline("test", "out", status=1))

    def test_a_swept_policy_keeps_its_own_units_in_the_written_file(self):
        self.write("in/unreal.yaml", "space: unreal\n" + edited(BEARING, "distance: 5",
                                                                "distance: 500"))
        self.assertEqual(self.spans("unreal", RANGE + "=1..9", "-o", "edge.yaml"),
                         ["unknown up to main.range 4.999", "detected from main.range 5.000"])
        self.assertIn("2 passed", self.sightline("test", "edge.yaml"))

    def test_names_the_pair_that_changes(self):
        self.write("in/two.yaml", edited(BEARING, "cases:", "  rat: {at: [8, 0]}\ncases:").replace(
            "expect: [{state: detected}]\n", ""))
        self.assertEqual(self.spans("two", RANGE + "=1..9", "-o", "edge.yaml"), [
            "guard and rat: unknown; guard and thief: unknown up to main.range 4.999",
            "guard and thief: detected from main.range 5.000 to 7.999",
            "guard and rat: detected from main.range 8.000"])
        self.assertIn("4 passed", self.sightline("test", "edge.yaml"))
        self.assertEqual(len(self.spans("two", RANGE + "=1..9", "--target", "rat")), 2)

    def test_modes_actions_and_hits(self):
        self.write("in/flail.yaml", FLAIL)
        for flags, below, above, edge in [
                ("hits", "1 hit", "0 hits", "2.4"),
                ("hits --target thief --at 0.9s", "1 hit", "0 hits", "2.4"),
                ("actions", "whirl", "none", "3.0"),
                ("actions --at 0.2s", "whirl", "none", "3.0"),
                ("modes", "rest then swing", "rest", "3.0"),
                ("modes --at 1s", "swing", "rest", "3.0")]:
            with self.subTest(flags):
                self.assertEqual(
                    self.spans("flail", "actors.thief.at.0=2..4", "--step", 1, "-o", "edge.yaml",
                               "--outcome", *flags.split()),
                    [f"{below} up to thief.at.0 {edge}00", f"{above} from thief.at.0 {edge}01"])
                self.assertIn("2 passed", self.sightline("test", "edge.yaml", "--fps", 30))

    def test_a_value_that_no_run_reads_is_refused(self):
        self.write("in/two.yaml", edited(BEARING, "{bearing: 0}", "{bearing: 0, unused: 1}\n"
                                                                  "  aside: {bearing: 9}"))
        for key in ["unused", "cases.aside.bearing", "loop.tolerance"]:
            self.assertIn("the run does not read " + key, self.sightline(
                "sweep", "in/two.yaml", "--case", "ahead", "--vary", key + "=0..1", status=2))

    def test_without_an_edge_nothing_is_written(self):
        self.sightline("sweep", "in/bearing.yaml", "--vary", "bearing=0..10", "-o", "edge.yaml",
                       status=1)
        self.assertFalse((self.folder / "edge.yaml").exists())

    def test_bad_input(self):
        for flags, cause in [
                (["bearing"], "write KEY=FROM..TO"),
                (["bearing=0...5"], "write KEY=FROM..TO"),
                (["bearing=a..b"], "'a' is not a number"),
                (["bearing=1..1"], "the same"),
                (["duration=1s..500ms"], "same unit"),
                (["baering=0..9"], "baering"),
                ([RANGE + "=-1..5"], "at -1"),
                (["bearing=0..9", "--step", "0"], "above 0"),
                (["bearing=0..9", "--resolution", "2"], "multiples"),
                (["bearing=0..9000", "--step", "0.001"], "the limit is"),
                (["bearing=0..9", "--at", "9s"], "past the end"),
                (["bearing=0..9", "--outcome", "mode"], "did you mean 'modes'"),
                (["bearing=0..9", "--outcome", "hits"], "no actor that fits has behaviour"),
                (["bearing=0..9", "--outcome", "modes", "--target", "thief"], "leave it out"),
                (["bearing=0..90", "-o", "in/guard.yaml"], "does not replace it"),
                (["bearing=0..90", "-o", "in/glimpse.yaml"], "does not replace it"),
                (["bearing=0..90", "-o", "in/bearing.yaml"], "this is the input too")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("sweep", "in/bearing.yaml", "--vary", *flags,
                                                    status=2))
