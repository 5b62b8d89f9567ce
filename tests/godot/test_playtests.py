"""The recorder, beyond what the demo shows."""

import csv

from godot_sandbox import ADDON, GodotSandbox


class Recording(GodotSandbox):
    def record(self, frames=180):
        self.godot("--quit-after", frames, "-s", ADDON + "record.gd", "--", "logs/play.csv",
                   "flat/level.tscn")

    def rows(self, name):
        return list(csv.DictReader(self.read(f"logs/{name}.csv").splitlines()))

    def test_in_2d(self):
        self.use_2d()
        self.record()
        last = {row["actor"]: row for row in self.rows("play") if row["x"]}
        self.assertEqual([float(last["Player"][axis]) for axis in "xyz"], [20, 100, 0])
        self.assertEqual((float(last["Guard"]["yaw"]), last["Guard"]["state"]),
                         (90, "detected"))
        self.assertTrue((self.folder / "logs/.gdignore").exists())

    def test_a_2d_log_fits_its_level(self):
        self.use_2d()
        self.append("sightline_adapter.gd", "\tnpc.sight_from(func(): return guard.is_seeing)\n")
        self.edit("flat/level.tscn", "Vector2(-100, 0)\nrotation = 1.5707963", "Vector2(0, 50)")
        self.edit("flat/guard.gd", "global_position, 1)", "global_position, 4)")
        self.record()
        results = self.results("audit", "logs/play.csv", "--level", "logs/play.obj", status=1)
        self.assertEqual([one["finding"]["object"] for one in results if one["finding"]], ["Wall"])

    def test_as_an_autoload_it_follows_a_level_that_grows(self):
        self.use_2d()
        self.edit("project.godot", "Shared=", f'Log="res://{ADDON}playtest/recorder.gd"\nShared=')
        self.append("flat/level.gd", "\tawait get_tree().create_timer(6).timeout\n"
                    "\tadd_child($Wall.duplicate(), true)\n")
        self.launch("duration: 1s\nactors: {a: {archetype: guard, at: [0, 0]}, b: {at: [0, 1]}}")
        self.assertEqual(list(self.folder.rglob("playtest*.csv")), [])
        self.godot("--quit-after", 400, "flat/level.tscn")
        self.assertEqual({path.name: "o Wall2" in path.read_text()
                          for path in self.folder.rglob("playtest*.obj")},
                         {"playtest.obj": False, "playtest-2.obj": True})

    def test_each_scene_has_its_log_and_none_is_replaced(self):
        self.use_2d()
        self.write("logs/play.csv", "yesterday's")
        self.append("flat/level.gd", """
\tget_tree().create_timer(1).timeout.connect($Wall.queue_free)
\tget_tree().create_timer(2).timeout.connect(get_tree().reload_current_scene)
""")
        self.record(frames=210)
        self.assertEqual(self.read("logs/play.csv"), "yesterday's")
        for name in "play-2", "play-3":
            gone, = [row for row in self.rows(name) if row["actor"] == "Wall"]
            self.assertEqual(gone["present"], "0")
            self.assertAlmostEqual(float(gone["t"]), 1, delta=0.15)
            self.assertIn("o Wall\n", self.read(f"logs/{name}.obj"))
