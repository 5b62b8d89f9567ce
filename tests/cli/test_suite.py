"""sightline test, as a whole. Its rules are tested in harness/suite."""

import shlex

from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

LATER = edited(GLIMPSE, "t: 1s", "t: 1.1s")


class Goldens(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("scenarios/sub/a.yaml", GLIMPSE)
        self.sightline("test", status=1)
        self.sightline("test", "--update")
        self.golden = self.folder / "golden/sub/a.jsonl"

    def test_the_golden_is_found_from_any_folder(self):
        self.sightline("test", "a.yaml", folder="scenarios/sub")
        self.sightline("test", self.folder / "scenarios", folder="golden")

    def test_a_change_is_told_by_pair_and_time(self):
        self.write("scenarios/sub/a.yaml", LATER)
        output = self.sightline("test", status=1)
        self.assertIn("guard detects thief 0.100 s later", output)
        self.assertIn("same states, largest shift 0.100 s", self.sightline("test", "--update"))
        self.sightline("test")

    def test_update_writes_nothing_for_a_failing_run_or_a_read_only_golden(self):
        before = self.golden.read_bytes()
        self.write("scenarios/sub/a.yaml", LATER + "expect: [{never: detected}]")
        self.sightline("test", "--update", status=1)
        self.write("scenarios/sub/a.yaml", LATER)
        self.golden.chmod(0o444)
        self.assertEqual(self.outcomes("test", "--update", status=2), ["bad_input"])
        self.assertEqual(self.golden.read_bytes(), before)
        self.assertEqual(list(self.golden.parent.iterdir()), [self.golden])

    def test_orphans_fail_until_accepted_and_are_kept(self):
        orphans = ["golden/gone/deep/b.jsonl", "golden/sub/a.old.jsonl"]
        for name in orphans:
            self.write(name, "")
        self.assertEqual(self.unchecked("test", "--update", status=1), orphans)
        self.assertEqual([self.read(name) for name in orphans], ["", ""])
        self.sightline("test", "--accept", orphans[0], status=1)
        self.sightline("test", "--accept", orphans[0], "--accept", orphans[1])


class Checks(Sandbox):
    def test_a_failure_names_all_and_ends_with_a_command_that_repeats_it(self):
        self.write("my scenarios/a.yaml", GLIMPSE + "golden: none\n"
                   "expect: [{t: 1.5s, state: $state}]\n"
                   "cases: {right: {state: detected}, it's wrong: {state: lost}}\n")
        output = self.sightline("test", "my scenarios", status=1)
        for part in ["FAIL my scenarios/a.yaml [it's wrong]", "a.yaml:14:10: ",
                     "guard -> thief, at 1.500 s (tick 30)", "wanted state lost",
                     "but the state was detected", "1 passed, 1 failed"]:
            self.assertIn(part, output)
        command = shlex.split(output.split("reproduce: ")[1].splitlines()[0])
        self.assertEqual(self.outcomes(*command[1:], status=1), ["failed"])

    def test_it_goes_on_after_a_bad_file_and_skips_policies(self):
        self.write("s/a.yaml", "duration: [")
        self.write("s/b.yaml", GLIMPSE + "golden: none\nexpect: [{becomes: lost}]")
        self.write("s/c.yaml", GLIMPSE + "golden: none\n")
        self.write("s/policy.yaml", "archetypes: {}")
        results = self.results("test", "s", status=2)
        self.assertEqual([one["outcome"] for one in results], ["bad_input", "passed", "bad_input"])
        self.assertEqual(results[2]["problems"][0]["line"], 13)

    def test_only_the_rates_that_fail_are_repeated(self):
        # At 15 fps, frames fall at 1.000 s and 1.067 s.
        self.write("a.yaml", edited(edited(GLIMPSE, "t: 1s", "t: 1.02s"), "t: 2s", "t: 1.06s")
                   + "golden: none\nloop: {poses: frame}\nexpect: [{t: 0, state: unknown}]")
        result, = self.results("test", "a.yaml", "--fps", "15,240", status=1)
        self.assertEqual(shlex.split(result["reproduce"])[-2:], ["--fps", "15"])

    def test_requirements_that_no_policy_owns_fail_each_command_that_would_skip_them(self):
        self.write("guard.yaml", "archetypes: {guard: {touch: true}}")
        self.write("guard_requirements.yaml", "requirements: {calm: {calm_within: 1s}}")
        self.write("a.yaml", """\
            policy: guard.yaml
            duration: 0s
            golden: none
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [9, 0]}}
            expect: [{state: unknown}]
            """)
        for command in (["test", "a.yaml"], ["lint", "."], ["explore", "a.yaml", "--runs", 1],
                        ["certify", "guard.yaml", "--fps", 30]):
            with self.subTest(command):
                self.assertEqual(self.unchecked(*command, status=1), ["guard_requirements.yaml"])
                self.sightline(*command, "--accept", "guard_requirements.yaml")


class Parallel(Sandbox):
    def test_jobs_threads_and_shards_change_nothing(self):
        def run(*flags):
            return self.sightline("test", "scenarios/alerts", "--fps", "30", *flags,
                                  folder=REPOSITORY)

        def runs(output):
            return [line for line in output.splitlines() if line.startswith("ok")]

        whole = run("--jobs", "1")
        self.assertGreater(len(runs(whole)), 3)
        self.assertEqual(run("--jobs", "3", "--threads", "2"), whole)
        sharded = [line for index in (1, 2, 3) for line in runs(run("--shard", f"{index}/3"))]
        self.assertCountEqual(sharded, runs(whole))
