"""`sightline init --godot`, as a new user meets it."""

import shutil

from godot_sandbox import ADDON, GodotSandbox
from sandbox import REPOSITORY


class Init(GodotSandbox):
    def start_afresh(self):
        shutil.rmtree(self.folder / "addons")
        for name in "sightline.yaml", "sightline_adapter.gd":
            (self.folder / name).unlink()
        self.sightline("init", "--godot")

    def test_the_first_scenario_passes_and_can_fail(self):
        self.start_afresh()
        self.godot("--import")
        self.sightline("test", "--update")
        self.sightline("test")
        self.edit("sightline_adapter.gd", "[1]", "[2]")
        self.sightline("test", status=1)

    def test_in_2d_with_files_as_windows_saves_them(self):
        self.start_afresh()
        self.use_2d()
        self.append("sightline_adapter.gd", "\tnpc.sight_from(func(): return guard.is_seeing)\n")
        for name in "sightline.yaml", "sightline_adapter.gd":
            self.write(name, ("\ufeff" + self.read(name).replace("\n", "\r\n")).encode())
        self.sightline("test", "--fps", "30,60")

    def test_it_writes_the_whole_addon_and_replaces_nothing(self):
        source = REPOSITORY / "engines/godot" / ADDON
        for path in source.rglob("*.gd"):
            self.assertEqual(self.read(ADDON / path.relative_to(source)), path.read_text())
        self.append(ADDON + "npc.gd", "# Ours.\n")
        self.assertIn("there already", self.sightline("init", "--godot", status=2))
        self.assertIn("# Ours.", self.read(ADDON + "npc.gd"))
        self.assertIn("project.godot", self.sightline("init", "--godot", "flat", status=2))
