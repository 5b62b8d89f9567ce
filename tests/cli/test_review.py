"""Reviewing a change: the summary of test and diff, and diff of folders and of a git revision."""

import subprocess

from sandbox import Sandbox, edited

POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}, acquire: {delay: 0.5s}}}\n"
# He walks up at 2 m/s, and so is in a range of 10 m at 5 s, and in one of 12 m at 4 s.
APPROACH = """\
policy: ../policies/guard.yaml
duration: 7s
loop: {fps: [30]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [20, 0], path: [{t: 7s, at: [6, 0]}]}
"""
GHOST = APPROACH + "expect: [{observer: every, during: [0s, 5s], never: detected}]\n"
STORY = ["guard sees thief (sight main) 1.000 s earlier (at 4.000 s, not 5.000 s)",
         "fails: guard detects thief at 4.500 s, but wanted never detected",
         "why: sight main sees it 11.000 m away"]


class Review(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("policies/guard.yaml", POLICY)
        self.write("scenarios/a.yaml", APPROACH + "cases: {one: {}, two: {}}\n")
        self.write("scenarios/behind.yaml", edited(APPROACH, "[0, 0]", "[0, 0], facing: 180"))
        self.write("scenarios/ghost.yaml", GHOST)
        self.sightline("test", "--update")

    def retune(self):
        self.write("policies/guard.yaml", edited(POLICY, "10", "12"))

    def git(self, *words):
        return subprocess.run(
            ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c",
             "commit.gpgsign=false", *words],
            cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def commit(self):
        self.git("init")
        self.git("add", "-A")
        self.git("commit", "-m", "Start")

    def summary(self, *arguments, status=1, **keys):
        return self.json(*arguments, status=status, **keys)["summary"]

    def test_one_line_of_policy_is_one_group_in_test_and_in_diff(self):
        self.commit()
        self.assertEqual(self.summary("test", status=0), [])
        self.assertEqual(self.outcomes("diff", "--rev", "HEAD"), ["passed"] * 4)
        wanted = [{"runs": ["scenarios/ghost.yaml", "scenarios/a.yaml [one]",
                            "scenarios/a.yaml [two]"], "lines": STORY}]
        self.assertEqual(self.summary("diff", "--set", "archetypes.guard.sight.main.range=12"),
                         wanted)
        self.retune()
        status = self.git("status", "--porcelain")
        for command in (["test"], ["diff", "--rev", "HEAD"]):
            self.assertEqual(self.summary(*command), wanted)
            self.assertIn(STORY[0], self.sightline(*command, status=1).splitlines()[1])
        self.assertEqual(self.git("status", "--porcelain"), status)
        self.assertEqual(self.summary("diff", "ghost.yaml", "--rev", "HEAD",
                                      folder="scenarios")[0]["lines"], STORY)

    def test_the_earliest_cause_comes_first(self):
        self.write("scenarios/a.yaml",
                   edited(self.read("scenarios/a.yaml"), "[0, 0]", "[-2, 0]"))  # Sees at 6 s.
        self.write("scenarios/ghost.yaml", edited(GHOST, "[0, 0]", "[2, 0]"))  # Sees at 4 s.
        first, second = self.summary("test")
        self.assertEqual(first["runs"], ["scenarios/ghost.yaml"])
        self.assertEqual(second["lines"][1],
                         "then guard detects thief 1.000 s later (at 6.500 s, not 5.500 s)")

    def test_without_a_golden_the_failed_moment_gives_the_cause(self):
        self.write("scenarios/ghost.yaml", GHOST + "golden: none\n")
        self.retune()
        group, = self.summary("test", "scenarios/ghost.yaml")
        self.assertEqual(group["lines"][1:], STORY[2:])

    def test_a_detection_that_a_new_suspicion_precedes_is_told_as_moved(self):
        self.write("policies/guard.yaml", edited(POLICY, "0.5s", "0s"))
        group, = self.summary("diff", "scenarios/a.yaml", "--set",
                              "archetypes.guard.acquire.delay=1s")
        self.assertIn("guard detects thief 1.000 s later (at 6.000 s, not 5.000 s)",
                      " ".join(group["lines"]))

    def test_a_mended_check_is_told(self):
        self.retune()
        self.commit()
        self.write("policies/guard.yaml", POLICY)
        group, = self.summary("diff", "scenarios/ghost.yaml", "--rev", "HEAD")
        self.assertRegex(group["lines"][-1], "^no longer fails: guard detects thief at 4.500 s")

    def test_folders_of_traces(self):
        self.commit()
        for name in ("a.one", "a.two", "behind", "ghost"):
            self.write(f"old/{name}.jsonl", self.read(f"golden/{name}.jsonl"))
        self.assertEqual(self.outcomes("diff", "old", "golden"), ["passed"] * 4)
        self.retune()
        self.sightline("test", "--update", status=1)  # Ghost's golden stays.
        (self.folder / "golden/behind.jsonl").rename(self.folder / "golden/moved.jsonl")
        for command in (["old", "golden"], ["golden", "--rev", "HEAD"]):
            self.assertEqual(self.outcomes("diff", *command, status=1),
                             ["failed", "failed", "failed", "passed", "failed"])
        self.write("golden/ghost.jsonl", "<<<<<<< HEAD\n")
        self.write("old/ghost.jsonl", "<<<<<<< HEAD\n")
        self.assertIn("bad_input", self.outcomes("diff", "old", "golden", status=2))

    def test_the_old_level_is_played_and_one_that_git_lacks_is_not_checked(self):
        wall = "v 3 0 -5\nv 3 9 0\nv 3 0 5\nf 1 2 3\n"
        self.write("scenarios/walled.yaml", APPROACH + "level: {mesh: ../art/wall.obj}\n")
        self.commit()
        self.write("art/wall.obj", wall)
        self.assertEqual(self.unchecked("diff", "--rev", "HEAD", status=1), ["untracked"])
        self.sightline("diff", "--rev", "HEAD", "--accept", "untracked")
        self.commit()
        self.write("art/wall.obj", wall.replace("v 3", "v -3"))
        group, = self.summary("diff", "--rev", "HEAD")
        self.assertEqual(group["lines"], ["guard now sees thief (sight main) at 5.000 s",
                                          "then guard now detects thief at 5.500 s"])

    def test_a_file_that_is_extended_is_read_from_the_revision(self):
        self.write("policies/base.yaml", POLICY)
        self.write("policies/guard.yaml", "extends: base.yaml\n")
        self.commit()
        self.write("policies/base.yaml", edited(POLICY, "10", "12"))
        self.assertEqual(self.summary("diff", "--rev", "HEAD")[0]["lines"], STORY)

    def test_a_closed_route_is_a_group_of_its_own(self):
        # The goal lies 11 m ahead of the guard.
        self.write("scenarios/route.yaml", edited(APPROACH, ", path: [{t: 7s, at: [6, 0]}]", "")
                   + "golden: none\n"
                   "expect: [{route: way, to: [11, 0], speed: 2, never: noticed}]\n")
        self.commit()
        self.retune()
        for command in (["test"], ["diff", "--rev", "HEAD"]):
            group, = [one for one in self.summary(*command) if "route" in one["runs"][0]]
            self.assertEqual(group["runs"], ["scenarios/route.yaml"])
            self.assertRegex(group["lines"][0], "^way route closed: guard notices")

    def test_a_route_is_told_though_its_expectation_changed_with_it(self):
        standing = edited(APPROACH, ", path: [{t: 7s, at: [6, 0]}]", "") + "golden: none\n"
        route = "expect: [{route: way, to: [11, 0], speed: 2, never: noticed}]\n"
        self.write("scenarios/route.yaml", standing + route)
        self.commit()
        self.retune()
        for expect, told in ((edited(route, "}", ", exists: false}"), "way route closed"),
                             ("expect: [{never: lost}]\n", "way route is no longer checked")):
            self.write("scenarios/route.yaml", standing + expect)
            group, = self.summary("diff", "scenarios/route.yaml", "--rev", "HEAD")
            self.assertIn(told, group["lines"][0])

    def test_markdown_keeps_a_name_as_text_and_replaces_only_its_own(self):
        self.write("scenarios/ghost.yaml",
                   edited(GHOST, "thief:", "'`@all` <b>':") + "golden: none\n")
        self.retune()
        command = ["test", "scenarios/ghost.yaml", "--markdown"]
        for _ in range(2):
            self.sightline(*command, "out.md", status=1)
        self.assertIn("  - `` guard detects `@all` <b> at 4.500 s, but wanted never detected ``\n",
                      self.read("out.md"))
        self.assertEqual(self.sightline(*command, "-", status=1), self.read("out.md"))
        self.write("README.md", "# Mine\n")
        self.sightline(*command, "README.md", status=2)
        self.assertEqual(self.read("README.md"), "# Mine\n")

    def test_bad_input(self):
        self.commit()
        self.write("empty/notes.txt", "")
        for flags, cause in [("", "name two"), ("scenarios", "name two"),
                             ("--rev nowhere", "'nowhere' is no commit"),
                             ("--rev=--all", "name a git revision"),
                             ("golden golden --rev HEAD", "leave out the second"),
                             ("golden golden/ghost.jsonl", "two of a kind"),
                             ("golden missing", "no such file"), ("empty empty", "neither side"),
                             ("golden --set duration=1s", "only a scenario")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("diff", *flags.split(), status=2))
        self.write("policies/guard.yaml", edited(POLICY, "range", "rnage"))
        self.commit()
        self.write("policies/guard.yaml", POLICY)
        group, = self.summary("diff", "--rev", "HEAD", status=2)
        self.assertRegex(group["lines"][0], r"^HEAD:\S*policies/guard.yaml:1:")
