"""init, --set, and test's --filter, --list and --watch."""

import json
import os
import re
import shlex
import struct
import subprocess
import threading

from sandbox import GLIMPSE, PROGRAM, Sandbox, edited

SEEN = GLIMPSE + "golden: none\nexpect: [{becomes: detected}]\n"


class Init(Sandbox):
    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def test_the_commands_of_its_ci_job_pass_at_once(self):
        self.sightline("init")
        self.assertEqual(self.outcomes("test"), ["passed"] * 4)
        commands = re.findall("run:.* sightline (.*)", self.read(".github/workflows/sightline.yml"))
        self.assertLessEqual({"test", "report"}, {command.split()[0] for command in commands})
        for command in commands:
            self.sightline(*command.split())

    def test_it_makes_a_named_folder(self):
        self.assertIn("test 'né w/deep/scenarios'", self.sightline("init", "né w/deep"))
        self.sightline("test", "né w/deep/scenarios")

    def test_anything_in_the_way_leaves_all_as_it_was(self):
        self.write("file/scenarios/footsteps.yaml", "mine")
        self.write("folder/scenarios", "a file, where the last folder belongs")
        (self.folder / "link/policies").mkdir(parents=True)
        (self.folder / "link/policies/guard.yaml").symlink_to("../../nowhere")
        before = self.contents()
        for name in ["file", "absent/../file", "folder", "link", "folder/scenarios"]:
            self.sightline("init", name, status=2)
            self.assertEqual(self.contents(), before)


class Outputs(Sandbox):
    def test_what_people_wrote_is_not_replaced(self):
        self.write("a.yaml", GLIMPSE + "level: {boxes: {b: {min: [0, -1, 0], max: [4, 0, 4]}}}")
        authored = {"policy.YML": "archetypes: {}", "wall.obj": "v 0 0 0", "play.csv": "t,x",
                    "play.jsonl": '{"t": 0}'}
        for command in ["run a.yaml --trace", "export a.yaml -o", "bake a.yaml -o"]:
            for name, text in authored.items():
                self.write(name, text)
                self.assertIn("is not replaced", self.sightline(*command.split(), name, status=2))
                self.assertEqual(self.read(name), text)
        for command in ["run a.yaml --trace", "export a.yaml -o"] * 2:
            self.sightline(*command.split(), "out.jsonl")


class Choosing(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("scenarios/sight/a.yaml", SEEN + "cases: {near: {}, far: {}}")
        self.write("scenarios/sound/far.yaml", GLIMPSE)

    def test_filters_pick_by_path_and_case(self):
        near, far = "scenarios/sight/a.yaml [near]", "scenarios/sight/a.yaml [far]"
        sound = "scenarios/sound/far.yaml"
        for filters, names in [([], [near, far, sound]), (["far"], [far, sound]),
                               (["sight*far"], [far]), ([near], [near]), (["[far]"], [far]),
                               (["sound", "near"], [near, sound])]:
            flags = [f"--filter={text}" for text in filters]
            self.assertEqual(self.sightline("test", "--list", *flags).splitlines(), names)
        self.assertEqual(self.outcomes("test", "--filter", "sight/"), ["passed"] * 2)
        self.assertEqual(self.outcomes("test", "--list"), ["not_checked"] * 3)

    def test_a_filter_that_matches_nothing_is_an_error(self):
        for flags in [["far*sight"], [""], ["near", "--filter", "typo"], ["typo", "--list"],
                      ["typo", "--watch"], ["sound", "--case", "near"]]:
            self.assertIn("--filter: ", self.sightline("test", "--filter", *flags, status=2))

    def test_a_file_whose_cases_are_unknown_is_not_filtered_away(self):
        self.write("scenarios/b.yaml", "cases: {near: [")
        for flags in [[], ["--list"]]:
            self.assertIn("b.yaml:", self.sightline("test", "--filter", "near", *flags, status=2))

    def test_flags_that_clash_are_refused(self):
        for flags in ["--watch --update", "--watch --json", "--list --update", "--list --watch"]:
            self.assertIn("leave out", self.sightline("test", *flags.split(), status=2))


class Watching(Sandbox):
    """Never sleeps: each step waits for the line that ends a round."""

    POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n"
    WALL = "v 2 0 -5\nv 2 0 5\nv 2 9 0\nf 1 2 3\n"

    def start(self, *arguments):
        self.process = self.enterContext(subprocess.Popen(
            [PROGRAM, "test", "--watch", "--fps", "30", *arguments], cwd=self.folder, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        self.addCleanup(self.process.kill)
        alarm = threading.Timer(300, self.process.kill)
        alarm.start()
        self.addCleanup(alarm.cancel)

    def next_round(self):
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if line.startswith("Watching"):
                return {name: mark for mark, name in
                        re.findall(r"^(ok|FAIL|BAD) +scenarios/(\w+)", self.output, re.MULTILINE)}
        return self.fail("the watch ended:\n" + self.output)

    def save(self, name, text):
        """As editors do that rename a finished copy."""
        os.replace(self.write(".draft", text), self.folder / name)
        return self.next_round()

    def test_a_save_of_an_extended_file_reruns_those_that_extend_it(self):
        self.write("normal.yaml", self.POLICY)
        self.write("hard.yaml", "extends: normal.yaml")
        cast = "shared: true\npolicy: ../hard.yaml\n" + SEEN[SEEN.index("duration"):]
        self.write("scenarios/a.yaml", "extends: cast.yaml")
        self.write("scenarios/b.yaml", SEEN)
        self.start()
        self.assertEqual(self.next_round(), {"a": "BAD", "b": "ok"})
        self.assertEqual(self.save("scenarios/cast.yaml", cast), {"a": "ok"})
        self.assertEqual(self.save("normal.yaml", edited(self.POLICY, "10", "1")), {"a": "FAIL"})
        self.assertEqual(self.sightline("export", "hard.yaml"),
                         self.sightline("export", "normal.yaml"))

    def test_each_save_reruns_what_it_affects(self):
        shared = "policy: ../policy.yaml\n" + SEEN[SEEN.index("duration"):]
        self.write("policy.yaml", self.POLICY)
        self.write("level.obj", self.WALL.replace("v 2", "v 7"))
        self.write("scenarios/a.yaml", shared)
        self.write("scenarios/b.yaml", shared + "level: {mesh: $m}\ncases: {x: {m: ../level.obj}}")
        self.write("scenarios/c.yaml", GLIMPSE)
        self.sightline("test", "--update")
        golden = self.read("golden/c.jsonl")
        self.start()
        self.assertEqual(self.next_round(), {"a": "ok", "b": "ok", "c": "ok"})

        self.assertEqual(self.save("level.obj", self.WALL), {"b": "FAIL"})
        self.assertEqual(self.save("golden/c.jsonl", golden[:-9]), {"c": "FAIL"})
        self.assertEqual(self.save("golden/c.jsonl", golden), {"c": "ok"})
        self.assertIn("failing: scenarios/b.yaml [x]\nWatching 3 runs, 1 failing", self.output)
        self.assertEqual(self.save("policy.yaml", "archetypes: ["), {"a": "BAD", "b": "BAD"})
        self.assertEqual(self.save("policy.yaml", self.POLICY), {"a": "ok", "b": "FAIL"})
        (self.folder / "scenarios/b.yaml").unlink()
        self.assertEqual(self.next_round(), {})
        self.assertIn("Watching 2 runs, none failing", self.output)

        self.assertEqual(self.save("scenarios/d.yaml", "duration: ["), {"d": "BAD"})
        self.assertEqual(self.save("scenarios/d.yaml", edited(shared, "policy.", "later.")),
                         {"d": "BAD"})
        self.assertEqual(self.save("later.yaml", self.POLICY), {"d": "ok"})

        # Written in place, a file may be caught while it is empty.
        self.write("later.yaml", edited(self.POLICY, "10", "1"))
        while (marks := self.next_round()) != {"d": "FAIL"}:
            self.assertEqual(marks, {"d": "BAD"})

    def test_it_watches_the_buffers_of_a_gltf_file(self):
        def wall(x):
            return struct.pack("<9f", x, 0, -5, x, 0, 5, x, 9, 0)

        self.write("level.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "wall.bin", "byteLength": 36}]}))
        self.write("wall.bin", wall(7))
        self.write("scenarios/a.yaml", SEEN + "level: {mesh: {file: ../level.gltf}}")
        self.start()
        self.assertEqual(self.next_round(), {"a": "ok"})
        self.assertEqual(self.save("wall.bin", wall(2)), {"a": "FAIL"})

    def test_it_watches_a_log(self):
        self.write("thief.csv", "t,x,y,z\n0,5,0,0\n")
        logged = re.sub("(?s)thief:.*(?=\ngolden)", "thief: {path: ../thief.csv}", SEEN)
        self.write("scenarios/a.yaml", logged)
        self.start()
        self.assertEqual(self.next_round(), {"a": "ok"})
        self.assertEqual(self.save("thief.csv", "t,x,y,z\n0,-5,0,0\n"), {"a": "FAIL"})

    def test_it_outlives_the_file_that_it_was_given(self):
        path = self.write("scenarios/a.yaml", SEEN)
        self.start("scenarios/a.yaml")
        self.assertEqual(self.next_round(), {"a": "ok"})
        path.rename(self.folder / "scenarios/a.yaml~")
        self.assertEqual(self.next_round(), {})
        self.assertIn("no such file", self.output)
        self.assertEqual(self.save("scenarios/a.yaml", SEEN), {"a": "ok"})


class Overriding(Sandbox):
    """In the starter's cone_edge.yaml, a thief stands 54 degrees off the guard's facing."""

    NARROW = ["--set", "archetypes.guard.sight.main.fov=100"]

    def setUp(self):
        super().setUp()
        self.sightline("init")

    def test_a_failure_is_reproduced_with_the_value_and_never_recorded(self):
        output = self.sightline("test", "--filter", "inside", *self.NARROW, status=1)
        self.sightline(*shlex.split(output.split("reproduce: ")[1].splitlines()[0])[1:], status=1)
        self.assertIn("--update: ", self.sightline("test", "--update", *self.NARROW, status=2))
        self.assertIn("--emit: ", self.sightline("certify", "policies/guard.yaml", "--emit", "out",
                                                 *self.NARROW, status=2))

    def test_it_must_fit_one_of_the_chosen_runs(self):
        lower = ["--set", "level.boxes.wall.max=[4.2, 1, 0]"]
        self.assertCountEqual(self.outcomes("test", *lower, status=1), ["failed"] + ["passed"] * 3)
        for command in ["test --filter cone", "lint policies", "mutate scenarios/cone_edge.yaml"]:
            self.assertIn("--set level", self.sightline(*command.split(), *lower, status=2))

    def test_it_must_not_be_for_a_case_that_is_not_run(self):
        for command in ["test", "run", "explain", "map", "export"]:
            self.assertIn("that case is not run", self.sightline(
                command, "scenarios/cone_edge.yaml", "--case", "inside", "--set",
                "cases.outside.bearing=3", status=2))
        self.sightline("test", "--filter", "outside", "--set", "cases.outside.bearing=3", status=1)

    def test_certify_lint_export_and_mutate_see_the_value(self):
        output = self.sightline("certify", "policies/guard.yaml", "--fps", "30", *self.NARROW)
        self.assertIn(f"guard.yaml with {' '.join(self.NARROW)} is certified", output)
        self.assertIn("BROKEN calms_down", self.sightline(
            "certify", "policies/guard.yaml", "--fps", "30", "--set",
            "archetypes.guard.memory.lost=20s", status=1))
        self.assertIn("[radians]", self.sightline(
            "lint", "--set", "archetypes.guard.sight.main.fov=1.571", status=1))
        self.assertIn("123.5", self.sightline("export", "scenarios/corner.yaml", "--set",
                                              "archetypes.guard.sight.main.fov=123.5"))
        # No scenario touches the guard, so only a policy with this key has this survivor.
        self.assertIn("body.radius", self.sightline(
            "mutate", "scenarios/corner.yaml", "--set", "archetypes.guard.touch=true", "--set",
            "archetypes.guard.body.radius=0.4"))

    def test_what_explore_finds_fails_without_the_flag(self):
        output = self.sightline("explore", "scenarios/corner.yaml", "--runs", "1", "--set",
                                "archetypes.guard.sight.main.gain=instant", status=1)
        self.assertIn("fair_warning", output)
        self.assertEqual(self.outcomes("test", "finds", status=1), ["failed"])
