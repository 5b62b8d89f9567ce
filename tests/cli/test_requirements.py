"""Requirements as the commands find and report them. Their rules have tests of their own."""

from policies import GUARD
from sandbox import Sandbox, edited

EARS = GUARD + "    hearing: {range: 3, acquires: true}\n"
SHOT = """\
policy: guard.yaml
duration: 2s
golden: none
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [-5.5, 0]}}
noises: [{t: 1s, source: thief, loudness: 2}]
expect: [{t: 1s, becomes: detected}]
"""
FAIR = "never_detects_under: 0.5s, beyond: 5m"


class Requirements(Sandbox):
    def promise(self, policy, promise):
        self.write("guard.yaml", policy)
        self.write("guard.requirements.yaml", f"requirements:\n  it: {{{promise}}}\n")

    def certify(self, status):
        results = self.results(
            "certify", "guard.yaml", "--emit", "out", "--fps", "30", status=status)
        (judged,) = [result for result in results if result["requirement"]]
        return judged

    def places(self, *arguments, status):
        return [(problem["file"], problem["line"])
                for result in self.results(*arguments, "--fps", "30", status=status)
                for problem in result["problems"]]

    def test_a_kept_requirement_states_its_bounds(self):
        self.promise(EARS, FAIR)
        judged = self.certify(0)
        self.assertEqual(judged["outcome"], "passed")
        self.assertEqual(judged["requirement"]["loudness"], "1")
        self.assertIsNone(judged["requirement"]["counterexample"])
        # Among the saved scenarios is one with a louder noise.
        self.assertEqual(self.places("test", "out", status=0), [])

    def test_a_broken_one_is_saved_as_a_scenario_that_fails_until_it_is_mended(self):
        self.promise(EARS, FAIR + ", loudness: 2")
        judged = self.certify(1)
        self.assertEqual(judged["outcome"], "failed")
        self.assertEqual(
            [(problem["file"], problem["line"]) for problem in judged["problems"]],
            [("guard.requirements.yaml", 2)])
        shown = "out/broken.it.guard.yaml"
        self.assertIn(judged["requirement"]["counterexample"], self.read(shown))
        self.assertEqual(self.outcomes("test", shown, status=1), ["failed"])
        self.promise(edited(EARS, "range: 3", "range: 2.5"), FAIR + ", loudness: 2")
        self.assertEqual(self.outcomes("test", shown), ["passed"])
        self.certify(0)
        self.assertFalse((self.folder / shown).exists())

    def test_a_scenario_is_held_to_its_policys_requirements(self):
        broken = [("guard.requirements.yaml", 2)]
        self.promise(EARS, FAIR)
        self.write("shot.yaml", SHOT)
        self.assertEqual(self.places("test", "shot.yaml", status=1), broken)
        self.write("shot.yaml", SHOT + "past_bounds: true\n")
        self.assertEqual(self.places("test", "shot.yaml", status=0), [])
        self.promise(EARS, FAIR + ", loudness: 2")
        self.assertEqual(self.places("test", "shot.yaml", status=1), broken)

    def test_a_run_that_breaks_one_gets_no_golden(self):
        self.promise(EARS, FAIR)
        self.write("scenarios/shot.yaml",
                   edited(edited(SHOT, "golden: none\n", ""), "guard.yaml", "../guard.yaml"))
        self.sightline("test", "--update", status=1)
        self.assertEqual(list(self.folder.rglob("*.jsonl")), [])

    def test_a_bad_file_is_refused_by_both_commands(self):
        self.promise(EARS, "calm_whithin: 1")
        self.write("shot.yaml", SHOT)
        for command in [("certify", "guard.yaml"), ("test", "shot.yaml")]:
            self.assertEqual(self.places(*command, status=2), [("guard.requirements.yaml", 2)])

    def test_against_tells_each_change_and_its_difficulty(self):
        self.write("guard.yaml", edited(GUARD, "fov: 90", "fov: 20"))
        self.write("old.yaml", edited(GUARD, "lost: 4s", "lost: 3s"))
        command = ["certify", "guard.yaml", "--fps", "30", "--against"]
        self.assertEqual(self.json(*command, "old.yaml")["changes"], [
            {"archetype": "guard", "key": key, "figure": figure, "before": before, "after": after,
             "difficulty": difficulty}
            for key, figure, before, after, difficulty in [
                ("sight.main.fov", None, "90deg", "20deg", "easier"),
                ("memory.lost", None, "3s", "4s", "harder"),
                (None, "time to calm", "4.200 s", "5.200 s", "harder")]])
        self.assertEqual(self.json(*command, "guard.yaml")["changes"], [])
