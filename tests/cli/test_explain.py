"""sightline explain. Its figures are tested in harness/commands/explain."""

from sandbox import GLIMPSE, Sandbox


def scene(guard, actors, more="", duration="4s"):
    return (f"policy: {{archetypes: {{guard: {{{guard}}}}}}}\nduration: {duration}\n"
            f"actors: {{guard: {{archetype: guard, at: [0, 0]}}, {actors}}}\n{more}\n")


class Explain(Sandbox):
    def assert_says(self, scenario, flags, *wanted):
        self.write("scene.yaml", scenario)
        output = self.sightline("explain", "scene.yaml", *flags.split())
        for text in wanted:
            self.assertIn(text, output)

    def test_margins(self):
        self.assert_says(
            scene("sight: {main: {range: 15, fov: 90}}",
                  "thief: {at: {from: guard, bearing: 51, distance: 10.2}}"), "--at 1s",
            "guard and thief at 1.000 s (tick 20): unknown, not seen\n",
            "sight main: does not see (angle)\n",
            "distance: 10.200 m, 4.800 m inside the range of 15.000 m\n",
            "angle: 51.000 degrees, 6.000 outside the cone's half angle of 45.000\n")

    def test_a_failed_span_is_explained_where_it_turns(self):
        self.write("scene.yaml", GLIMPSE + "golden: none\nexpect: [{changes: 1}]")
        problem, = self.results("test", "scene.yaml", status=1)[0]["problems"]
        self.assertEqual(problem["explanation"][1:],
                         self.sightline("explain", "scene.yaml", "--at", "2s").splitlines())

    def test_an_observer_that_only_later_watches_for_the_target_needs_no_flag(self):
        waking = scene("extends: awake, detects: [neutral]}, awake: {touch: true, behavior: {}",
                       "thief: {at: [0.1, 0]}",
                       "behavior: {cues: [{t: 0.2s, actor: guard, become: awake}]}")
        self.assert_says(waking, "", "0.250")  # The tick after the swap.

    def test_a_friend_is_not_a_target(self):
        self.assert_says(
            scene("sight: {main: {range: 10, fov: 90}}", "cook: {at: [5, 0], team: npc}"),
            "--observer guard --target cook", "the team npc is friendly to the team npc")

    def test_set(self):
        self.assert_says(GLIMPSE, "--at 1s --set archetypes.guard.sight.main.range=4",
                         "4.000 m")

    def test_bad_input(self):
        self.write("scene.yaml", GLIMPSE + "  rat: {at: [1, 1]}\n")
        for flags, cause in [("", "name one with --target: rat or thief"),
                             ("--target theif", "did you mean 'thief'"),
                             ("--observer rat", "it has no archetype"),
                             ("--observer guard --target guard", "the observer itself"),
                             ("--target rat --at 4s", "ends at 3.000 s")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("explain", "scene.yaml", *flags.split(),
                                                    status=2))
