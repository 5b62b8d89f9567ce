"""sightline explain. Its figures are tested in harness/commands/explain."""

from sandbox import GLIMPSE, REPOSITORY, Sandbox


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

    def test_a_noise_names_the_doors_and_links_on_its_way(self):
        for name, case, wanted in (
                ("round_a_door", "round", "round: the door 'store_door', as less arrives"),
                ("round_a_door", "through", "muffled: x 0.2 by the door 'store_door'"),
                ("over_a_link", "in_range", "over: the link 'ladder', between [20.000, ")):
            self.assertIn(wanted, self.sightline(
                "explain", f"scenarios/hearing/{name}.yaml", "--case", case, "--at", "0.5s",
                folder=REPOSITORY))

    def test_the_first_line_is_the_answer_with_its_cause(self):
        sight = "sight: {main: {range: 10, fov: 90}}"
        wall = "level: {boxes: {wall: {min: [2, 0, -9], max: [3, 3, 9]}}}"
        noise = "noises: [{t: 0.5s, source: thief}]"
        for guard, at, more, wanted in [
                (sight, "[5, 0]", "", "has detected thief .*sees it 5.000 m away$"),
                (sight, "[12, 0]", "", "does not know of thief .* 2.000 m beyond its range$"),
                (sight, "[0, 5]", "", " 45.000 degrees outside its cone$"),
                (sight, "[12, 0]", wall, "beyond its range and blocked by 'wall'"),
                (sight + ", acquire: {delay: 2s}", "[5, 0]", "", "delay runs until 2.000 s$"),
                ("sight: {a: {range: 3, fov: 90}, b: {range: 10, fov: 90}}", "[12, 0]", "",
                 "b is nearest, 2.000 m beyond"),
                ("hearing: {range: 9, amount: 100}", "[5, 0]", noise, "by hearing at 0.500 s")]:
            with self.subTest(wanted):
                self.write("scene.yaml", scene(guard, f"thief: {{at: {at}}}", more))
                answer = self.sightline("explain", "scene.yaml", "--at", "1s").splitlines()[0]
                self.assertRegex(answer, wanted)

    def test_json(self):
        self.write("scene.yaml", GLIMPSE)
        whole = self.json("explain", "scene.yaml", "--at", "1.5s")
        self.assertEqual(whole["model"]["pair"], {
            "state": "detected", "since": 1, "seen": True, "meter": 100,
            "sights": [{"name": "main", "sees": True, "why": None, "distance": 5, "angle": 0}],
            "last_known": {"at": [5, 0, 0], "t": 1.5, "sense": "sight"},
            "next_change": {"t": 2, "to": "lost"}})

        def as_text(lines, indent=""):
            return [text for line in lines
                    for text in [indent + line["text"], *as_text(line["lines"], indent + "  ")]]
        self.assertEqual([whole["answer"], *as_text(whole["model"]["account"])],
                         self.sightline("explain", "scene.yaml", "--at", "1.5s").splitlines())

    def test_a_failed_span_is_explained_where_it_turns(self):
        self.write("scene.yaml", GLIMPSE + "golden: none\nexpect: [{changes: 1}]")
        problem, = self.results("test", "scene.yaml", status=1)[0]["problems"]
        answer, _reason, *account = problem["explanation"]
        self.assertEqual([answer, *account],
                         self.sightline("explain", "scene.yaml", "--at", "2s").splitlines())

    def test_an_observer_that_only_later_watches_for_the_target_needs_no_flag(self):
        waking = scene("extends: awake, detects: [neutral]}, awake: {touch: true, behavior: {}",
                       "thief: {at: [0.1, 0]}",
                       "behavior: {cues: [{t: 0.2s, actor: guard, become: awake}]}")
        self.assert_says(waking, "--at 0.1s", "detected at 0.250")  # The tick after the swap.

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
