"""`measure` finds in the healthy demo the figures of its guard.gd, and nothing wrong."""

from godot_sandbox import GodotSandbox


class Healthy(GodotSandbox):
    source = "engines/godot/demo"

    def test_the_figures(self):
        measured = self.json("measure", "guard", "--fps", "30,60")
        for figures in measured["datasheet"]["fps"].values():
            # His area's radius is 12 m, and the player's 0.3 m.
            for name, value, within in [("range", 12.3, 0.1), ("fov", 100, 1), ("up", 50, 1),
                                        ("hearing", 8, 0.1), ("detect", 1, 0.1), ("lose", 1, 0.1),
                                        ("calm", 4, 0.1)]:
                self.assertAlmostEqual(figures[name]["value"], value, delta=within, msg=name)
        findings = [result["finding"] for result in measured["results"] if result["finding"]]
        self.assertEqual([one["kind"] for one in findings if one["status"] != "holds"], ["stall"])
