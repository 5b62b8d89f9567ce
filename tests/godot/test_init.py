"""`sightline init --godot`, as a new user meets it."""

import shutil

from godot_sandbox import ADDON, GodotSandbox
from sandbox import REPOSITORY


class Init(GodotSandbox):
    def test_the_first_scenario_passes_and_can_fail(self):
        shutil.rmtree(self.folder / "addons")
        for name in "sightline.yaml", "sightline_adapter.gd":
            (self.folder / name).unlink()
        self.sightline("init", "--godot")
        self.godot("--import")
        self.sightline("test", "--update")
        self.sightline("test")
        self.edit("sightline_adapter.gd", "[1]", "[2]")
        self.sightline("test", status=1)

    def test_it_writes_the_whole_addon_and_replaces_nothing(self):
        source = REPOSITORY / "engines/godot" / ADDON
        for path in source.rglob("*.gd"):
            self.assertEqual(self.read(ADDON / path.relative_to(source)), path.read_text())
        self.append(ADDON + "npc.gd", "# Ours.\n")
        self.assertIn("there already", self.sightline("init", "--godot", status=2))
        self.assertIn("# Ours.", self.read(ADDON + "npc.gd"))
        self.assertIn("project.godot", self.sightline("init", "--godot", "flat", status=2))
