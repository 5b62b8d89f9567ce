"""The keys and values of --set. Their effect is read back from exported jobs."""

import json

from sandbox import GLIMPSE, Sandbox

POLICY = """\
archetypes:
  guard: &guard
    sight: {main: {range: 10, fov: 90}}
    hearing: {rings: [{range: 5}, {range: 9}]}
  twin: *guard
  sniper: {extends: guard}
"""
SCENE = """\
policy: policy.yaml
duration: 1s
actors:
  guard: {archetype: guard, at: $post}
  v1.2: {at: $post}
noises: [{t: 0, source: v1.2}, {t: 1, source: guard}]
cases: {a: {post: [1, 2]}, b: {post: [3, 4]}}
"""


class Overrides(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("policy.yaml", POLICY)
        self.write("a.yaml", SCENE)

    def export(self, *edits, case="a", status=0):
        flags = [word for edit in edits for word in ("--set", edit)]
        output = self.sightline("export", "a.yaml", "--case", case, *flags, status=status)
        return output if status else json.loads(output)

    def ranges(self, *edits):
        archetypes = self.export(*edits)["policy"]["archetypes"]
        return [archetypes[name]["sight"]["main"]["range"] for name in ("guard", "sniper", "twin")]

    def test_a_policy_file_is_edited_in_one_place_and_before_inheritance(self):
        self.assertEqual(self.ranges("policy.archetypes.guard.sight.main.range=12m"), [12, 12, 10])
        self.assertEqual(self.ranges("archetypes.sniper.sight.main.range=60"), [10, 60, 10])
        self.assertEqual(self.ranges("policy.space=unreal"), [0.1, 0.1, 0.1])
        self.assertEqual(self.read("policy.yaml"), POLICY)

    def test_an_inherited_list_is_edited_as_a_copy(self):
        job = self.export("archetypes.sniper.hearing.rings.1.range=7")
        archetypes = job["policy"]["archetypes"]
        self.assertEqual([[ring["range"] for ring in archetypes[name]["hearing"]["rings"]]
                          for name in ("guard", "sniper")], [[5, 9], [5, 7]])

    def test_an_inline_policy_gains_keys_and_the_later_edit_wins(self):
        self.write("a.yaml", GLIMPSE + "cases: {a: {}}\n")
        key = "policy.archetypes.guard.release.delay"
        guard = self.export(key + "=1s", key + "=2s")["policy"]["archetypes"]["guard"]
        self.assertEqual(guard["release"]["delay"], 2)

    def test_items_cases_and_names_with_dots(self):
        def places(*edits, case):
            return [pose[1:4] for pose in self.export(*edits, case=case)["ticks"][0]["poses"]]

        self.assertEqual(places("actors.v1.2.at[0]=7", case="b"), [[3, 0, 4], [7, 0, 4]])
        self.assertEqual(places("cases.a.post=[5, 6]", case="a"), [[5, 0, 6], [5, 0, 6]])
        self.assertIn("is not run", self.export("cases.a.post=[5, 6]", case="b", status=2))
        noises = self.export("noises.1.loudness=2", "noises.0=null")["noises"]
        self.assertEqual([(noise["t"], noise["loudness"]) for noise in noises], [(1, 2)])

    def test_a_wrong_edit_is_refused(self):
        for edit, message in [
            ("duration", "write KEY=VALUE"),
            ("duration=", "the value is missing"),
            ("duration=[1", "--set duration: the '[' on line 1 is not closed"),
            ("duration=soon", "a.yaml:2:11: duration: 'soon' is not a time"),
            ("actors..at=1", "write the key as a path"),
            ("durration=1", "did you mean 'duration'?"),
            ("duration.x=1", "'duration' is the single value '1s'"),
            ("actors.gaurd.facing=1", "unknown name 'gaurd'; did you mean 'guard'?"),
            ("actors.guard.facng=1", "did you mean 'facing'? (given by --set)"),
            ("actors.guard.facing=null", "unknown name 'facing'"),
            ("noises.2.t=1", "'noises' is a list of 2 items"),
            ("cases.a.psot=1", "did you mean 'post'?"),
            ("archetypes.guard.sight.mian.range=1", "policy.yaml:3:12: --set"),
            ("archetypes.sniper.sight.mian.range=1", "did you mean 'main'?"),
            ("archetypes.guard.body.stances.low.eye=1", "unknown name 'low'"),
            ("archetypes.guard.relese.delay=1", "did you mean 'release'?"),
            ("archetypes.sniper.hearing=null", "'hearing' is inherited"),
        ]:
            with self.subTest(edit):
                self.assertIn(message, self.export(edit, status=2))
        self.assertIn("a later --set replaces the whole policy",
                      self.export("tick_rate=5", "policy=policy.yaml", status=2))
