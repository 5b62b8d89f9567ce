"""The policies in policies/: each keeps its promises, and its certification notices changes."""

import re

from sandbox import REPOSITORY, Sandbox

NAMES = ["blacklist", "soulslike", "thief", "unreal"]


class ReadyMade(Sandbox):
    def test_the_folder_holds_these_and_their_requirements(self):
        wanted = [name + ending for name in NAMES for ending in [".requirements.yaml", ".yaml"]]
        self.assertEqual(sorted(path.name for path in (REPOSITORY / "policies").iterdir()), wanted)

    def test_each_is_certified_and_scores_at_least_95(self):
        for name in NAMES:
            with self.subTest(name):
                output = self.sightline("certify", REPOSITORY / f"policies/{name}.yaml",
                                        "--emit", name)
                self.assertIn("\n  kept   ", output)
                self.assertNotIn("other values decide", output)
                output = self.sightline("mutate", name, "--min-score", 95)
                self.assertGreater(int(re.search(r"(\d+) noticed", output)[1]), 20)
