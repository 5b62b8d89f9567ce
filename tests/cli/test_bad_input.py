"""Bad input gets exit status 2, the place and the cause."""

from sandbox import GLIMPSE, Sandbox, edited

SIGHT = "sight: {main: {range: 10, fov: 90}}"


def with_guard(keys):
    return edited(GLIMPSE, SIGHT, f"{SIGHT}\n      {keys}")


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

    def test_keys_and_names(self):
        self.refuses(edited(GLIMPSE, "range", "rnage"), "rnage", "did you mean 'range'?")
        self.refuses(GLIMPSE + "duration: 4s\n", "duration", "'duration' is repeated")
        self.refuses(edited(GLIMPSE, ", fov: 90", ""), "{range", "the key 'fov' is missing")
        self.refuses(edited(GLIMPSE, "archetype: guard", "archetype: gaurd"), "gaurd",
                     "unknown archetype 'gaurd'; did you mean 'guard'?")
        self.refuses(GLIMPSE + "noises: [{t: 1, source: theif}]", "theif", "did you mean 'thief'?")
        self.refuses(edited(GLIMPSE, "fov: 90", "fov: $wide"), "$wide", "needs 'cases'")
        self.refuses(edited(GLIMPSE, "fov: 90", "fov: $wide") + "cases: {a: {wdie: 1}}", "$wide",
                     "no value for $wide (in case 'a')")
        self.refuses(GLIMPSE + "cases: {../up: {}}", "../up", "names a file")

    def test_units_and_ranges(self):
        for old, new, cause in [
                ("10", "10s", "range: '10s' is not a length"),
                ("90", "360.5", "fov: 360.5 is out of range; it must be from 0deg to 360deg"),
                ("10", "-10", "range: -10 is out of range"),
                ("10", ".nan", "not a length"),
                ("10", ".inf", "not a length"),
                ("10", "0x10", "not a length"),
                ("3s", "86401s", "duration: 86401s is out of range"),
                ("-5", "100000.001", "at: 100000.001 is out of range")]:
            self.refuses(edited(GLIMPSE, old, new), new, cause)
        self.refuses(edited(GLIMPSE, "10", "10,7"), "7", "decimals with a point")
        self.refuses(with_guard("meter: {suspicious: 1.2345}"), "1.2345", "three decimals")
        self.refuses(with_guard("memory: {lost: 0ms}"), "0ms", "above 0")
        self.refuses(GLIMPSE + "noises: [{t: 0, source: thief, every: 1e-9}]", "1e-9", "limit")

    def test_rules_between_keys(self):
        self.refuses(edited(GLIMPSE, "90", "90, los: navmesh"), "guard, at", "needs a navmesh")
        self.refuses(edited(GLIMPSE, "t: 2s", "t: 1s"), "[-5, 0], jump", "must increase")
        self.refuses(edited(GLIMPSE, "[-5, 0]", "{from: thief, bearing: 0, distance: 1}"),
                     "thief, bearing", "in a circle")

    def test_expectations_that_could_not_fail(self):
        for expectation, marker, cause in [
                ("{t: 1s}", "{t: 1s}", "checks nothing"),
                ("{during: [1.01, 1.04], state: lost}", "[1.01", "no tick"),
                ("{t: 3.01s, state: lost}", "3.01s", "past the end"),
                ("{observer: thief, state: lost}", "{observer", "has no archetype"),
                ("{at_least: unknown}", "{at_least", "could not fail"),
                ("{meter: [0, 100]}", "{meter", "could not fail"),
                ("{never: []}", "[]", "at least one state")]:
            self.refuses(f"{GLIMPSE}expect: [{expectation}]", marker, cause)
        self.refuses(GLIMPSE + "  cat: {at: [1, 1]}\nexpect: [{never: lost}]", "{never",
                     "name the 'target'")

    def test_none_may_not_have_two_meanings(self):
        self.refuses(GLIMPSE.replace("thief", "none") + "expect: [{primary: none}]", "none",
                     "also an actor")

    def test_keys_that_have_no_effect_are_no_error(self):
        self.assertEqual(self.trace(GLIMPSE), self.trace(
            GLIMPSE + "noises: [{t: 1, source: guard, until: 2}]\n"
            "level: {boxes: {door: {min: [2, 0, -1], max: [3, 3, 1], present: [[1.5, 1.5]]}}}"))

    def test_a_guard_on_the_players_team_is_explained(self):
        text = edited(GLIMPSE, "archetype: guard", "archetype: guard, team: player")
        self.refuses(text + "expect: [{never: detected}]", "{never",
                     "team 'player' is friendly to team 'player'")

    def test_decimal_commas_and_backslashes(self):
        for position in ["[0,5, 0]", "[0, 2,5]", "[1,5, 0, 2,5]"]:
            self.refuses(edited(GLIMPSE, "[0, 0]", position), position, "looks like a decimal mark")
        for position in ["[0,0,0]", "[0,0, 0]"]:
            self.assertEqual(self.trace(edited(GLIMPSE, "[0, 0]", position)), self.trace(GLIMPSE))
        for path in [r"levels\keep.obj", r"C:\Users\a.obj", r"levels\north.obj"]:
            self.write("a.yaml", GLIMPSE + f'level: {{mesh: "{path}"}}')
            self.assertIn("single quotes", self.sightline("run", "a.yaml", status=2))

    def test_other_spellings_give_the_same_trace(self):
        wanted = self.trace(GLIMPSE)
        self.assertIn('"to":"detected"', wanted)
        for content in [
                edited(GLIMPSE, "range: 10", "range: 010"),
                edited(GLIMPSE, "range: 10", "range: '1e3 cm'"),
                edited(GLIMPSE, "range: 10,", "<<: [{range: 10, fov: 1}, {range: 1}],"),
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
        self.write("a.yaml", GLIMPSE)
        for arguments, cause in [
                ([], "name a command"),
                (["tset"], "did you mean 'test'?"),
                (["test", "--updaet"], "did you mean '--update'?"),
                (["run", "a.yaml", "--fps", "29.97"], "--fps: '29.97' is not a whole number"),
                (["test", "a.yaml", "--fps", "30,"], "--fps"),
                (["test", "a.yaml", "--shard", "3/2"], "--shard"),
                (["test", "a.yaml", "--case", "x"], "unknown case 'x'"),
                (["run", "a.yaml", "--trace", "a.yaml"], "this is the input too"),
                (["test"], "scenarios: there is no such file or folder")]:
            self.assertIn(cause, self.sightline(*arguments, status=2))
        self.assertEqual(self.read("a.yaml"), GLIMPSE)
