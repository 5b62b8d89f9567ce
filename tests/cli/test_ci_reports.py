"""--junit, --json, GitHub's annotations, colour and help."""

import json
import os
import pty
import re
import shlex
import subprocess
from xml.etree import ElementTree

from sandbox import GLIMPSE, PROGRAM, Sandbox

# The expectation stands on line 15, from column 5.
CASES = GLIMPSE + """golden: none
expect:
  - {t: 1.5s, state: $state}
cases: {right: {state: detected}, "50%, & wröng": {state: lost}}
"""
POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n"


class Reports(Sandbox):
    def report(self, *arguments, status, folder="."):
        """Returns the JSON, the JUnit suite and the annotations of one call."""
        junit = self.folder / "out/results.xml"
        github = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(self.folder),
                  "GITHUB_STEP_SUMMARY": str(self.folder / "summary.md")}
        done = subprocess.run([PROGRAM, *arguments, "--json", "--junit", junit], check=False,
                              cwd=self.folder / folder, env=os.environ | github,
                              capture_output=True, timeout=600)
        self.assertEqual(done.returncode, status, done.stderr)
        data = json.loads(done.stdout)
        self.assertEqual([data[key] for key in ("format", "version", "command", "exit_status")],
                         ["sightline-results", 1, arguments[0], status])
        suite = ElementTree.parse(junit).find("testsuite")
        for total, element in [("tests", "."), ("failures", "failure"), ("errors", "error")]:
            self.assertEqual(int(suite.get(total)), len(suite.findall("testcase/" + element)))
        self.assertEqual(len({case.get("name") for case in suite}), len(data["results"]))
        lines = done.stderr.decode(errors="replace").splitlines()
        return data, suite, [line for line in lines if line.startswith("::")]

    def test_each_command_adds_to_the_summary_of_the_step(self):
        self.write("a.yaml", CASES)
        self.write("p.yaml", POLICY)
        self.report("test", "a.yaml", status=1)
        self.report("lint", "p.yaml", "--allow", "no-hysteresis", status=0)
        self.assertRegex(self.read("summary.md"), "(?s)^### `sightline test` failed.*"
                         "1 passed, 1 failed.*a.yaml:15:5.*### `sightline lint` passed")

    def test_a_failure_is_told_with_its_line(self):
        self.write("game/scenarios/a,b.yaml", CASES)
        data, suite, marks = self.report("test", status=1, folder="game")
        self.assertEqual([(result["case"], result["outcome"]) for result in data["results"]],
                         [("right", "passed"), ("50%, & wröng", "failed")])
        problem, = data["results"][1]["problems"]
        self.assertEqual((problem["file"], problem["line"], problem["column"]),
                         ("scenarios/a,b.yaml", 15, 5))
        self.assertEqual(problem["details"], ["wanted state lost", "but the state was detected"])
        self.sightline(*shlex.split(data["results"][1]["reproduce"])[1:], status=1, folder="game")

        self.assertEqual(suite[1].get("name"), "scenarios/a,b.yaml [50%, & wröng]")
        self.assertEqual(suite[1].get("classname"), "sightline-test.scenarios/a,b_yaml")
        self.assertEqual((len(suite[0]), suite[1][0].tag), (0, "failure"))
        self.assertIn("wanted state lost", suite[1][0].text)

        mark, = marks
        self.assertTrue(mark.startswith(
            "::error file=game/scenarios/a%2Cb.yaml,line=15,col=5,"
            "title=scenarios/a%2Cb.yaml [50%25%2C & wröng]::expectation not met: guard -> thief, "
            "at 1.500 s (tick 30)%0Awanted state lost%0A"), mark)

    def test_each_failed_expectation_is_explained_at_its_own_tick(self):
        self.write("a.yaml", GLIMPSE + "golden: none\nexpect: [{never: detected}, "
                   "{during: [0s, 0.5s], becomes: lost}, {t: 2.5s, primary: none}]")
        data, suite, marks = self.report("test", "a.yaml", status=1)
        first, span, alone = (problem["explanation"] for problem in data["results"][0]["problems"])
        for lines, time in [(first, "1s"), (span, "0.5s")]:
            self.assertEqual(lines, self.sightline("explain", "a.yaml", "--at", time).splitlines())
        self.assertIn("tick 50", alone[1])
        for text in [self.sightline("test", "a.yaml", status=1), suite[0][0].text, marks[0]]:
            self.assertIn("| " + first[0], text)

    def test_a_failure_at_one_rate_is_explained_at_that_rate(self):
        # At 2 fps the frame at 1 s also runs the tick at 0.6 s, with the thief already in view.
        self.write("a.yaml", GLIMPSE + "golden: none\nloop: {poses: frame, fps: [2]}\n"
                   "expect: [{t: 0.6s, state: unknown}]")
        problem, = self.report("test", "a.yaml", status=1)[0]["results"][0]["problems"]
        self.assertEqual(problem["fps"], ["2"])
        self.assertIn("detected", problem["explanation"][0])

    def test_a_missing_golden_is_marked_on_its_scenario(self):
        self.write("scenarios/a.yaml", GLIMPSE)
        self.write("golden/gone.jsonl", "")
        data, _, marks = self.report("test", status=1)
        self.assertRegex(marks[0], "^::error file=scenarios/a.yaml,line=1,.*golden is missing")
        self.assertEqual(data["orphans"], ["golden/gone.jsonl"])

    def test_what_is_not_checked_is_a_failure_until_it_is_accepted(self):
        self.write("scenarios/a.yaml", GLIMPSE + "golden: none\nexpect: [{becomes: lost}]")
        self.write("golden/gone.jsonl", "")
        for flags, status, element, level in [([], 1, "failure", "::error"),
                                              (["--accept", "golden/gone.jsonl"], 0, "skipped",
                                               "::notice")]:
            data, suite, (mark,) = self.report("test", *flags, status=status)
            self.assertEqual([(one["outcome"], one["accepted"]) for one in data["results"]],
                             [("passed", False), ("not_checked", bool(flags))])
            self.assertEqual(suite[1][0].tag, element)
            self.assertTrue(mark.startswith(level), mark)
        self.report("test", "--accept", "golden/gone.json", status=2)

    def test_bad_input_of_every_kind_is_an_error(self):
        self.write("good/a.yaml", CASES)
        self.write("bad/a.yaml", "\nduraton: 3s")
        self.write("odd/" + os.fsdecode(b"\x01<\xff\xe2\x82.yaml"), "duraton: 3s")
        self.write("empty/notes.txt", "")
        for arguments, cause in [
                (["test", "bad"], "duraton"), (["test", "odd"], "duraton"),
                (["test", os.fsdecode(b"absent\xe2\x82")], "no such file"),
                (["test", "empty"], "no scenario"), (["test", "good", "--fps", "x"], "--fps"),
                (["test", "good", "--filter", "zz"], "zz"), (["test", "good", "--list"], "--list"),
                (["lint", "bad"], "duraton"), (["certify", "good/a.yaml"], "not a policy")]:
            data, suite, marks = self.report(*arguments, status=2)
            self.assertEqual([result["outcome"] for result in data["results"]], ["bad_input"])
            self.assertIn(cause, suite.find("testcase/error").get("message"))
            self.assertRegex(marks[0], "^::error .*" + cause)

    def test_a_game_that_crashes_is_an_error(self):
        self.write("a.yaml", CASES)
        data, suite, _ = self.report("test", "a.yaml", "--case", "right", "--fps", "30", "--game",
                                     r"""sh -c 'printf "\033<\377"; exit 7' {job} {trace}""",
                                     status=3)
        self.assertEqual(data["results"][0]["outcome"], "broke")
        self.assertIn("the game broke", suite.find("testcase/error").get("message"))

    def test_certify_tells_of_scenarios_and_requirements(self):
        self.write("p.yaml", POLICY)
        self.write("p.requirements.yaml", "requirements:\n  calm: {calm_within: 60s}\n"
                   "  fair: {never_detects_under: 1s}\n")
        data, suite, marks = self.report("certify", "p.yaml", "--fps", "30", status=1)
        self.assertEqual([(result["name"], result["outcome"]) for result in data["results"][-2:]],
                         [("requirement calm, guard", "passed"),
                          ("requirement fair, guard", "failed")])
        self.assertEqual((suite.get("failures"), suite[0].get("file")), ("1", "p.yaml"))
        self.assertRegex(marks[0], "^::error file=p.requirements.yaml,line=3,.*fair is broken")

    def test_lint_warns(self):
        self.write("p.yaml", POLICY)
        _, suite, marks = self.report("lint", "p.yaml", status=1)
        self.assertIn("[no-hysteresis]", suite.find("testcase/failure").get("message"))
        self.assertRegex(marks[0], "^::warning file=p.yaml,line=1,.*%0Afix: ")
        _, suite, marks = self.report("lint", "p.yaml", "--allow", "no-hysteresis", status=0)
        self.assertEqual((suite.get("tests"), marks), ("1", []))

    def test_junit_replaces_no_scenario_and_a_failure_to_write_it_fails(self):
        self.write("scenarios/a.yaml", CASES)
        self.assertIn("not an XML", self.sightline("test", "--junit", "scenarios/a.yaml", status=2))
        self.assertEqual(self.read("scenarios/a.yaml"), CASES)
        self.assertIn("cannot write", self.sightline("test", "--case", "right", "--junit",
                                                     "scenarios/a.yaml/r.xml", status=2))


class Terminals(Sandbox):
    def on_a_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with os.fdopen(theirs) as terminal:
            subprocess.run([PROGRAM, "test", "a.yaml", "--case", "right"], cwd=self.folder,
                           env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables,
                           stdout=terminal, stderr=terminal, timeout=600, check=True)
            shown = b""
            while b"failed" not in shown:
                shown += os.read(ours, 4096)
        return shown

    def test_progress_is_for_terminals(self):
        self.write("a.yaml", GLIMPSE.replace("duration: 3s", "duration: 86400s").replace(
            "policy:", "policy:\n  tick_rate: 1000"))
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        runs = []
        for errors in [subprocess.PIPE, theirs]:
            runs.append(self.enterContext(subprocess.Popen(
                [PROGRAM, "test", "a.yaml"], cwd=self.folder, stdout=subprocess.PIPE,
                stderr=errors)))
            self.addCleanup(runs[-1].kill)
        os.close(theirs)
        shown = b""
        while shown.count(b"runs done") < 2:
            shown += os.read(ours, 4096)
        self.assertRegex(shown, rb"^0 of 1 runs done; tick \d+ of 86400000\r +\r0 of 1")
        for run in runs:
            run.kill()
        self.assertEqual(runs[0].communicate(), (b"", b""))
        self.assertEqual(runs[1].communicate()[0], b"")

    def test_colour_is_for_terminals_that_want_it(self):
        self.write("a.yaml", CASES)
        self.assertIn(b"\x1b[32mok\x1b[0m   a.yaml", self.on_a_terminal())
        self.assertNotIn(b"\x1b", self.on_a_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_a_terminal(TERM="dumb"))
        self.assertNotRegex(self.sightline("test", "a.yaml", status=1), "[\x1b\r]|::error")

    def test_every_help_shows_an_example_of_its_own_flags(self):
        overview = self.sightline("--help")
        self.assertIn("Example:\n  sightline ", overview)
        commands = re.findall(r"^  (\w+)  ", overview.split("Subcommands:")[1], re.MULTILINE)
        self.assertLessEqual({"init", "run", "test", "export"}, set(commands))
        for command in commands:
            usage, example = self.sightline(command, "--help").split("Example:\n")
            words = shlex.split(example)
            self.assertEqual(words[:2], ["sightline", command])
            for flag in (word for word in words if re.match("--?[a-z]", word)):
                self.assertRegex(usage, f"[ ,]{flag}[ ,]")
