"""sightline run, diff and bake."""

from sandbox import GLIMPSE, Sandbox, edited

PAIR = '"observer":"guard","target":"thief"'


class Run(Sandbox):
    def test_the_trace_has_the_bytes_that_the_model_gives(self):
        self.write("a.yaml", GLIMPSE)
        start, stop = '{"tick":20,"t":1.000,"event":', '{"tick":40,"t":2.000,"event":'
        known = '"last_known":{"at":[5.000,0.000,0.000],"tick":%d,"sense":"sight"}}'
        self.assertEqual(self.sightline("run", "a.yaml", "--trace", "-").splitlines(), [
            '{"format":"sightline-trace","version":1,"tick_rate":20,"detail":"full"}',
            f'{start}"sight",{PAIR},"sight":"main","visible":true,"distance":5.000,"angle":0.000}}',
            f'{start}"state",{PAIR},"from":"unknown","to":"detected","meter":100.000,{known % 20}',
            f'{start}"primary",{PAIR}}}',
            f'{stop}"sight",{PAIR},"sight":"main","visible":false,"distance":5.000,'
            '"angle":180.000,"why":"angle"}',
            f'{stop}"state",{PAIR},"from":"detected","to":"lost","meter":0.000,{known % 39}',
            '{"event":"end","tick":60}'])

    def test_a_coordinate_just_below_zero_prints_as_zero_and_names_are_escaped(self):
        self.write("a.yaml", edited(GLIMPSE, "[5, 0]", "[5, -0.0005]").replace("thief", r'a"\é'))
        output = self.sightline("run", "a.yaml", "--trace", "-")
        self.assertIn('"at":[5.000,0.000,0.000]', output)
        self.assertIn(r'"target":"a\"\\é"', output)

    def test_the_timeline_is_in_words_and_judges_nothing(self):
        self.write("a.yaml", GLIMPSE + "expect: [{never: detected}]")
        self.assertIn("1.000 s  guard detects thief", self.sightline("run", "a.yaml"))

    def test_a_trace_needs_one_case_and_bad_input_leaves_the_old_one(self):
        self.write("a.yaml", GLIMPSE + "cases: {one: {}, two: {}}")
        self.write("out.jsonl", "old")
        output = self.sightline("run", "a.yaml", "--trace", "out.jsonl", status=2)
        self.assertIn("--case: one or two", output)
        self.assertEqual(self.read("out.jsonl"), "old")


class Diff(Sandbox):
    def diff(self, scenario, *flags, status, detail="full"):
        for name, text, its_detail in [("a", GLIMPSE, "full"), ("b", scenario, detail)]:
            self.write(f"{name}.yaml", text)
            self.sightline("run", f"{name}.yaml", "--trace", name, "--detail", its_detail)
        return self.sightline("diff", "a", "b", *flags, status=status)

    def test_a_shift_is_told_and_tolerated_up_to_the_span(self):
        later = edited(GLIMPSE, "t: 1s", "t: 1.15s")
        self.assertIn("guard detects thief 0.150 s later", self.diff(later, status=1))
        self.diff(later, "--tolerance", "150ms", status=0)
        self.diff(later, "--tolerance", "149ms", status=1)

    def test_a_detection_that_the_tolerance_hides_is_not_checked(self):
        self.diff(edited(GLIMPSE, "range: 10", "range: 1"), "--tolerance", "3s", status=1)
        self.assertEqual(self.unchecked("diff", "a", "b", "--tolerance", "3s", status=1),
                         ["run-end"] * 2)
        self.sightline("diff", "a", "b", "--tolerance", "3s", "--accept", "run-end")
        self.assertEqual(
            self.outcomes("diff", "a", "b", "--tolerance", "1.5s", "--accept", "run-end", status=1),
            ["failed", "not_checked"])

    def test_a_shorter_run_differs(self):
        self.diff(edited(GLIMPSE, "3s", "2.5s"), status=1)

    def test_a_whole_number_may_be_written_as_a_float(self):
        self.diff(GLIMPSE, status=0)
        self.write("b", edited(self.read("a"), '"tick":20', '"tick":20.0'))
        self.sightline("diff", "a", "b")

    def test_what_is_not_a_whole_trace_is_refused(self):
        self.diff(GLIMPSE, status=0)
        good = self.read("a")
        for text, cause in [("", "b:1:1: the file is empty"),
                            (good[:good.rindex("{")], "cut short"),
                            (good[:100], "b:2:"),
                            (good + good, "b:8:1: a line follows the end"),
                            (edited(good, '"version":1', '"version":2'), "newer Sightline"),
                            (edited(good, '"t":1.000', '"t":1.050'), "not the time of tick 20"),
                            (edited(good, '"visible":true', '"visible":true,"x":1'), "'x'")]:
            self.write("b", text)
            self.assertIn(cause, self.sightline("diff", "a", "b", status=2))


class Bake(Sandbox):
    def test_a_stored_navmesh_gives_the_trace_of_a_baked_one(self):
        # The pit blocks the navmesh's line, and a door that comes and goes is no part of it.
        level = edited(GLIMPSE, "90", "90, los: navmesh") + (
            "golden: none\nexpect: [{t: 1s, why: occluded}, {t: 2s, why: angle}]\n"
            "level:\n  boxes:\n    near: {min: [-9, -1, -9], max: [2, 0, 9]}\n"
            "    far: {min: [3.5, -1, -9], max: [12, 0, 9]}\n"
            "    bridge: {min: [1, -1, -9], max: [5, 0, 9], present: [[0s, never]]}\n")
        self.write("baked.yaml", level + "  navmesh: {}")
        self.write("stored.yaml", level + "  navmesh: pit.navmesh")
        self.sightline("bake", "baked.yaml", "-o", "pit.navmesh")
        self.sightline("test", "baked.yaml", "stored.yaml")
        self.sightline("bake", "stored.yaml", "-o", "pit.navmesh", "--agent-radius", "2.5")
        self.assertIn("off_navmesh", self.sightline("test", "stored.yaml", status=1))
