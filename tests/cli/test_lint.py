"""sightline lint: its flags and its output. Each warning is tested in harness/commands/lint."""

import re

from sandbox import REPOSITORY, Sandbox

POLICY = """\
archetypes:
  guard:
    sight: {main: {range: 20, fov: 45}}
    release: {delay: 0.12s}
"""


class Lint(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", POLICY)

    def test_a_warning_has_its_place_its_name_and_a_fix(self):
        self.assertRegex(self.sightline("lint", "guard.yaml", status=1),
                         r"^guard.yaml:3:36: warning: .* \[half-angle\]\n  fix: .*write 90")
        self.sightline("lint", REPOSITORY / "scenarios/keep/break_in.yaml")

    def test_allow(self):
        result, = self.results("lint", "--allow", "half-angle", "guard.yaml", status=1)
        self.assertEqual(result["name"], "guard.yaml:4:22")
        self.sightline("lint", "--allow", "half-angle", "--allow", "partial-tick", ".")
        self.assertIn("half-angle", self.sightline("lint", "--allow", "half-angel", status=2))

    def test_bad_input_hides_no_warning(self):
        self.write("bad.yaml", "duration: [")
        self.assertEqual(self.outcomes("lint", ".", status=2), ["failed", "failed", "bad_input"])
        (self.folder / "empty").mkdir()
        self.sightline("lint", "empty", status=2)
        self.sightline("lint", "absent", status=2)

    def test_the_manual_names_the_warnings_that_exist(self):
        names = re.findall(r"^\| `([a-z-]+)` \|", (REPOSITORY / "docs/lint.md").read_text(), re.M)
        self.assertEqual(len(set(names)), 20)
        self.sightline("lint", ".", *(f"--allow={name}" for name in names))
