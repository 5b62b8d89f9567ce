"""`measure` names the demo's faults, and none in 2D. Each takes about half a minute."""

from godot_sandbox import GodotSandbox


class Flat(GodotSandbox):
    def test_a_healthy_2d_guard_gives_no_finding(self):
        self.use_2d()
        figures = self.json("measure", "guard", "--fps", "30")["datasheet"]["fps"]["30"]
        # A triangle 200 pixels long and wide, at 20 pixels to the metre.
        self.assertAlmostEqual(figures["range"]["value"], 10, delta=0.1)
        self.assertAlmostEqual(figures["fov"]["value"], 53.1, delta=1)


class Faults(GodotSandbox):
    source = "engines/godot/demo"

    def found(self, fault, fps="30"):
        self.set_variable("NIGHT_YARD_FAULT", fault)
        results = self.results("measure", "guard", "--fps", fps, status=1)
        return [one["finding"]["kind"] for one in results
                if one["finding"] and one["finding"]["status"] == "found"]

    def test_frame_count(self):
        self.assertIn("frame_rate", self.found("frame_count", "30,60"))

    def test_local_cone(self):
        self.assertIn("turned", self.found("local_cone"))

    def test_no_recheck(self):
        self.assertIn("seen_after_cover", self.found("no_recheck"))

    def test_forgets_save(self):
        self.assertIn("save_load", self.found("forgets_save"))
