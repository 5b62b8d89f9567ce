"""sightline test."""

import shlex

from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

LATER = edited(GLIMPSE, "t: 1s", "t: 1.1s")
# Only the tick at 1.05 s lies in this glimpse.
FLASH = edited(edited(GLIMPSE, "t: 1s", "t: 1.02s"), "t: 2s", "t: 1.06s") + "golden: states\n"


class Goldens(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("scenarios/sub/a.yaml", GLIMPSE)
        self.assertIn("the golden is missing", self.sightline("test", status=1))
        self.assertIn("wrote golden/sub/a.jsonl: new", self.sightline("test", "--update"))
        self.golden = self.folder / "golden/sub/a.jsonl"

    def test_the_golden_is_found_from_any_folder(self):
        self.sightline("test", "a.yaml", folder="scenarios/sub")
        self.sightline("test", self.folder / "scenarios", folder="golden")

    def test_a_change_is_told_by_pair_and_time(self):
        self.write("scenarios/sub/a.yaml", LATER)
        output = self.sightline("test", status=1)
        self.assertIn("first differs from the golden at 1.000 s (tick 20)", output)
        self.assertIn("guard detects thief 0.100 s later", output)
        self.assertIn("same states, largest shift 0.100 s", self.sightline("test", "--update"))
        self.sightline("test")

    def test_another_detail_or_end_or_damage_fails(self):
        for text, cause in [(GLIMPSE + "golden: full", "the detail is full, not events"),
                            (edited(GLIMPSE, "3s", "4s"), "ends at 4.000 s, not 3.000 s")]:
            self.write("scenarios/sub/a.yaml", text)
            self.assertIn(cause, self.sightline("test", status=1))
        self.golden.write_bytes(self.golden.read_bytes().rsplit(b"{", 1)[0])
        self.assertIn("cut short", self.sightline("test", status=1))

    def test_update_leaves_an_equal_golden_alone_whatever_its_line_ends(self):
        saved_on_windows = b"\xef\xbb\xbf" + self.golden.read_bytes().replace(b"\n", b"\r\n")
        self.golden.write_bytes(saved_on_windows)
        self.assertNotIn("wrote", self.sightline("test", "--update"))
        self.assertEqual(self.golden.read_bytes(), saved_on_windows)

    def test_update_writes_nothing_for_a_failing_run_or_a_read_only_golden(self):
        before = self.golden.read_bytes()
        self.write("scenarios/sub/a.yaml", LATER + "expect: [{never: detected}]")
        self.sightline("test", "--update", status=1)
        self.write("scenarios/sub/a.yaml", LATER)
        self.golden.chmod(0o444)
        output = self.sightline("test", "--update", status=2)
        self.assertIn("a.jsonl: the file is read-only", output)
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

    def test_two_runs_may_not_share_a_golden(self):
        self.write("scenarios/sub/a.yml", LATER)
        self.assertIn("is also that of", self.sightline("test", "--update", status=2))


class Checks(Sandbox):
    def test_every_kind_of_expectation_can_pass_and_fail(self):
        for when, right, wrong in [
                ("t: 1s", "state: detected", "state: [lost, unknown]"),
                ("t: 0.99s", "never: detected", "never: unknown"),
                ("during: [1s, 3s]", "at_least: lost", "at_least: detected"),
                ("during: [0.96s, 1.99s]", "visible: true", "visible: false"),
                ("t: 0s", "why: angle", "why: range"),
                ("t: 1s", "alerted: false", "alerted: true"),
                ("t: 1s", "meter: [100, 100]", "meter: [0, 99.999]"),
                ("t: 1s", "primary: thief", "primary: none"),
                ("t: 3s", "last_known: [5.001, 0]", "last_known: [5.002, 0]"),
                ("t: 3s", "last_known: [6, 0], within: 1", "last_known: none"),
                ("t: 3s", "sense: sight", "sense: alert"),
                ("during: [1.05s, 2s]", "becomes: lost", "becomes: detected"),
                ("during: [0s, 3s]", "changes: 2", "changes: 1"),
                ("during: [0s, 3s]", "sequence: [detected, lost]", "sequence: [detected]"),
                ("during: [0s, 3s]", "heard: 0", "heard: 1")]:
            for check, status in [(right, 0), (wrong, 1)]:
                self.write("a.yaml", f"{GLIMPSE}golden: none\nexpect: [{{{when}, {check}}}]")
                self.sightline("test", "a.yaml", "--fps", "30", status=status)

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
        self.assertIn("0 passed, 1 failed", self.sightline(*command[1:], status=1))

    def test_it_goes_on_after_a_bad_file_and_passes_over_policies(self):
        self.write("s/a.yaml", "duration: [")
        self.write("s/b.yaml", GLIMPSE + "golden: none\nexpect: [{becomes: lost}]")
        self.write("s/c.yaml", GLIMPSE + "golden: none\n")
        self.write("s/policy.yaml", "archetypes: {}")
        output = self.sightline("test", "s", status=2)
        self.assertIn("s/c.yaml:13:9: golden: with none", output)
        self.assertTrue(output.endswith("1 passed, 0 failed, 2 bad\n"), output)

    def test_finding_no_scenario_is_an_error(self):
        self.write("s/policy.yaml", "archetypes: {}")
        self.assertIn("no scenario", self.sightline("test", "s", status=2))

    def test_poses_by_frame_miss_a_flash_at_a_low_rate(self):
        self.write("a.yaml", FLASH)
        self.sightline("test", "a.yaml", "--update")
        self.write("a.yaml", FLASH + "loop: {poses: frame}")
        # At 15 fps, frames fall at 1.000 s and 1.067 s.
        output = self.sightline("test", "a.yaml", "--fps", "15,240", status=1)
        self.assertIn("missing: guard detects thief at 1.050 s", output)
        self.assertIn("a.yaml --fps 15\n", output)

    def test_drift_is_held_to_the_tolerance_of_the_state_entered(self):
        # At 2 fps the frame at 1 s runs the ticks from 0.55 s on, so each change is 0.45 s early.
        for tolerance, status in [("auto", 0), ("450ms", 0), ("449ms", 1), ("{lost: 449ms}", 1),
                                  ("{forgotten: 0}", 0)]:
            self.write("a.yaml", f"{GLIMPSE}golden: none\nexpect: [{{changes: 2}}]\n"
                       f"loop: {{poses: frame, fps: [2], tolerance: {tolerance}}}")
            self.sightline("test", "a.yaml", status=status)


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
