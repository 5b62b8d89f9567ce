"""The demo passes while healthy, and each of its faults is named."""

import shutil

from godot_sandbox import ADDON, GodotSandbox
from sandbox import REPOSITORY

TESTS = REPOSITORY / "tests/godot"


class Demo(GodotSandbox):
    source = "engines/godot/demo"

    def switch_on(self, fault):
        self.set_variable("NIGHT_YARD_FAULT", fault)


class Scripts(Demo):
    def test_all_are_typed_and_raise_no_warning(self):
        warnings = """untyped_declaration unused_variable unused_parameter unused_local_constant
            unused_private_class_variable shadowed_variable shadowed_variable_base_class
            shadowed_global_identifier unreachable_code standalone_expression
            integer_division narrowing_conversion redundant_await
            confusable_local_declaration confusable_capture_reassignment""".split()
        self.append("project.godot", "\n[debug]\n\ngdscript/warnings/directory_rules={}\n"
                    + "".join(f"gdscript/warnings/{name}=2\n" for name in warnings))
        shutil.copy(TESTS / "load_all.gd", self.folder)
        self.assertCountEqual(self.godot("-s", "load_all.gd").split(), [
            f"res://{path.relative_to(self.folder)}" for path in self.folder.rglob("*.gd")])
        self.append(ADDON + "npc.gd", "var untyped\n")
        with self.assertRaisesRegex(AssertionError, "has no static type"):
            self.godot("-s", "load_all.gd")

    def test_the_adapter_is_short(self):
        lines = self.read("sightline_adapter.gd").splitlines()
        self.assertLessEqual(sum(map(bool, lines)), 15)


class Scenarios(Demo):
    def failures(self, fault, *flags):
        self.switch_on(fault)
        return {(result["name"], problem["verdict"])
                for result in self.results("test", *flags, status=1)
                for problem in result["problems"]}

    def test_healthy(self):
        self.sightline("test", "--update", "--fps", "60")
        for result in self.results("test"):
            self.assertEqual(result["game"]["judged"],
                             dict.fromkeys(["rates", "golden", "promises"], "passed"))

    def test_frame_count(self):
        self.assertIn(("scenarios/door.yaml", "rates"), self.failures("frame_count"))

    def test_the_other_faults(self):
        for fault, scenarios in [("local_cone", ["cover", "door"]), ("door_mask", ["door"]),
                                 ("no_recheck", ["cover"]), ("forgets_save", ["reload"])]:
            self.assertEqual(self.failures(fault, "--fps", "30"),
                             {(f"scenarios/{name}.yaml", "promises") for name in scenarios}, fault)


class Audit(Demo):
    def audit(self, fault, status):
        self.switch_on(fault)
        shutil.copy(TESTS / "bot.gd", self.folder)
        self.edit("project.godot", "Faults=", 'Bot="res://bot.gd"\nFaults=')
        self.godot("-s", ADDON + "record.gd", "--", "playtests/yard.csv")
        results = self.results("audit", "playtests/yard.csv", "--level", "playtests/yard.obj",
                               status=status)
        return {(one["finding"]["kind"], one["finding"]["object"])
                for one in results if one.get("finding")}

    def test_healthy(self):
        self.assertEqual(self.audit("", 0), set())
        # He was seen through the open door, and later through the window.
        self.assertRegex(self.read("playtests/yard.csv"),
                         r"(?s)Door,+0\n.*,1,ALERT.*Door,+1\n.*,0,PATROL.*,1,ALERT")

    def test_door_mask(self):
        self.assertEqual(self.audit("door_mask", 1), {("seen_through", "Door")})

    def test_no_recheck(self):
        self.assertEqual(self.audit("no_recheck", 1), {("seen_through", "Door")})
