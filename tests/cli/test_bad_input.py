"""Bad input gets exit status 2, the place and the cause."""

from sandbox import GLIMPSE, Sandbox, edited


class BadInput(Sandbox):
    def refuses(self, text, marker, cause):
        """The error stands at the last `marker` in the text."""
        with self.subTest(cause):
            self.write("a.yaml", text)
            before = text[:text.rindex(marker)].split("\n")
            output = self.sightline("run", "a.yaml", status=2)
            self.assertIn(f"a.yaml:{len(before)}:{len(before[-1]) + 1}: ", output)
            self.assertIn(cause, output)

    def trace(self, content):
        self.write("a.yaml", content)
        return self.sightline("run", "a.yaml", "--trace", "-")

    def test_a_fault_is_told_with_its_place(self):
        self.refuses(edited(GLIMPSE, "range", "rnage"), "rnage", "did you mean 'range'?")

    def test_keys_that_have_no_effect_are_no_error(self):
        self.assertEqual(self.trace(GLIMPSE), self.trace(
            GLIMPSE + "noises: [{t: 1, source: guard, until: 2}]\n"
            "level: {boxes: {door: {min: [2, 0, -1], max: [3, 3, 1], present: [[1.5, 1.5]]}}}"))

    def test_other_spellings_give_the_same_trace(self):
        wanted = self.trace(GLIMPSE)
        self.assertIn('"to":"detected"', wanted)
        for content in [
                edited(edited(GLIMPSE, "[-5, 0]", "&home [-5, 0]"), "[-5, 0], j", "*home, j"),
                "---\n" + GLIMPSE + "...\n",
                GLIMPSE.replace("\n", "\r\n").encode("utf-8-sig"),
                GLIMPSE.encode("utf-16")]:
            self.assertEqual(self.trace(content), wanted)
        self.assertEqual(self.trace(GLIMPSE.replace("thief", "no")), wanted.replace("thief", "no"))

    def test_files_that_a_scenario_names(self):
        self.refuses(GLIMPSE + "level: {mesh: gone.obj}", "gone.obj", "mesh: gone.obj: cannot read")
        self.write("cut.navmesh", "TESM")
        self.refuses(GLIMPSE + "level: {navmesh: cut.navmesh}", "cut.navmesh", "navmesh: ")
        self.write("bad.obj", "v 0 0 0\nv 1 abc 0\n")
        self.write("a.yaml", GLIMPSE + "level: {mesh: bad.obj}")
        self.assertIn("bad.obj:2:5: ", self.sightline("run", "a.yaml", status=2))

    def test_usage(self):
        self.write("b.yaml", GLIMPSE + "cases: {a: {x: 1}, b: {x: 1}}")
        self.write("a.yaml", GLIMPSE)
        for arguments, cause in [
                ([], "name a command"),
                (["tset"], "did you mean 'test'?"),
                (["test", "--updaet"], "did you mean '--update'?"),
                (["run", "a.yaml", "--fps", "29.97"], "--fps: '29.97' is not a whole number"),
                (["test", "a.yaml", "--fps", "30,"], "--fps"),
                (["test", "a.yaml", "--shard", "3/2"], "--shard"),
                (["test", "a.yaml", "--case", "x"], "unknown case 'x'"),
                (["run", "b.yaml", "--case", "b", "--set", "cases.a.x=2"], "is not run"),
                (["run", "a.yaml", "--trace", "a.yaml"], "this is the input too"),
                (["test"], "scenarios: there is no such file or folder")]:
            self.assertIn(cause, self.sightline(*arguments, status=2))
        self.assertEqual(self.read("a.yaml"), GLIMPSE)
