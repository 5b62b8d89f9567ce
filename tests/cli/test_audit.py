"""`audit` from end to end. Its rules are tested in tests/harness/commands/audit."""

import unittest
from xml.etree import ElementTree

from sandbox import Sandbox
from test_report import report_in

HEADER = "t,actor,x,y,z,yaw,target,sees,state,cause\n"


def boxes(**corners):
    """An OBJ file with an object for each (min, max)."""
    text = ""
    for name, (low, high) in corners.items():
        text += f"o {name}\n"
        for corner in range(8):
            at = [(high if corner >> axis & 1 else low)[axis] for axis in range(3)]
            text += "v {} {} {}\n".format(*at)
        for face in ["1265", "3784", "1342", "5687", "1573", "2486"]:
            text += "f " + " ".join(str(int(corner) - 9) for corner in face) + "\n"
    return text


# The wall and the door part x < 4 from x > 4, where z < 2.
KEEP = boxes(floor=((-2, -0.2, -12), (20, 0, 12)), wall=((4, 0, -12), (4.2, 3, 0)),
             door=((4, 0, 0), (4.2, 3, 2)))
HIDDEN, OPEN = (8, 0, -4), (8, 0, 9)


def log(at, sees, start=300, seconds=10, yaw=0):
    """Ten rows a second of a guard at the origin. `at` and `sees` take the tenths since `start`."""
    text = HEADER
    for tenth in range(seconds * 10 + 1):
        time = f"{start + tenth / 10:.2f}"
        senses = "1,Alert,sight" if sees(tenth) else "0,Idle,"
        text += f"{time},guard,0,0,0,{yaw},thief,{senses}\n"
        text += "{},thief,{},{},{},180,,,,\n".format(time, *at(tenth))
    return text


X_RAY = log(lambda _: HIDDEN, lambda tenth: 12 <= tenth <= 47)
HEALTHY = log(lambda tenth: OPEN if tenth < 50 else HIDDEN, lambda tenth: 10 <= tenth < 55)
POLICY = "archetypes: {guard: {sight: {main: {range: 20, fov: 140}}}}\n"


class Audit(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("keep.obj", KEEP)

    def findings(self, text, *flags, status=1):
        self.write("play.csv", text)
        results = self.results("audit", "play.csv", "--level", "keep.obj", *flags, status=status)
        return [one["finding"] for one in results if one["finding"]]

    def test_names_who_saw_through_which_wall_and_when(self):
        self.assertEqual(self.findings(X_RAY, "--junit", "out.xml"), [
            {"kind": "seen_through", "observer": "guard", "target": "thief", "from": "301.2",
             "to": "304.7", "object": "wall", "requirement": None}])
        failure = ElementTree.parse(self.folder / "out.xml").find(".//failure")
        self.assertIn("guard saw thief for 3.5 s from 5:01.2 while 'wall' hid", failure.text)
        self.assertIn("play.csv:26: guard saw thief",
                      self.sightline("audit", "play.csv", "--level", "keep.obj", status=1))

    def test_a_healthy_log_passes(self):
        self.assertEqual(self.findings(HEALTHY, status=0), [])

    def test_the_grace_and_what_is_left_out_of_the_mesh(self):
        self.findings(X_RAY, "--grace", "4s", status=0)
        self.findings(X_RAY, "--leave-out", "wa*", status=0)
        self.assertEqual(len(self.findings(HEALTHY, "--grace", "0.2s")), 1)

    def test_the_project_gives_level_space_states_and_requirements(self):
        self.write("sightline.yaml", """\
            space: unity
            level: keep.obj
            states: {detected: Alert, unknown: Idle}
            requirements: promises.yaml
            """)
        self.write("promises.yaml", "requirements: {fair: {never_detects_under: 0.5s}}")
        self.write("logs/play.csv", log(lambda _: (-8, 0, -4), lambda tenth: 12 <= tenth <= 47))
        results = self.results("audit", "play.csv", folder="logs", status=1)
        self.assertEqual([(one["finding"]["kind"], one["finding"]["from"]) for one in results[:2]],
                         [("seen_through", "301.2"), ("requirement", "301.2")])

    def test_the_project_accepts_a_finding_by_name(self):
        self.write("sightline.yaml", "findings: {seen_through.dog: it smells}")
        self.findings(X_RAY)
        self.write("sightline.yaml", "findings: {seen_through.guard: he has goggles}")
        self.findings(X_RAY, status=0)

    def test_a_log_with_nothing_to_judge_or_in_another_space_fails(self):
        for text, flags, name in [(log(lambda _: HIDDEN, lambda _: False), [], "sight"),
                                  (HEALTHY.replace(",thief,8", ",Thief,8"), [], "positions"),
                                  (HEALTHY, ["--space", "unreal"], "fit")]:
            self.write("play.csv", text)
            arguments = ["audit", "play.csv", "--level", "keep.obj", *flags]
            self.assertEqual(self.unchecked(*arguments, status=1), [name])

    def test_a_policy_tells_where_the_game_should_have_seen(self):
        self.write("guard.yaml", POLICY)
        self.findings(log(lambda _: OPEN, lambda _: True), "--policy", "guard.yaml", status=0)
        blind = log(lambda _: OPEN, lambda tenth: tenth >= 41)
        (missed,) = self.findings(blind, "--policy", "guard.yaml")
        self.assertEqual((missed["kind"], missed["from"], missed["to"]), ("not_seen", "300", "304"))
        self.findings(log(lambda _: OPEN, lambda tenth: tenth >= 41, yaw=180),
                      "--policy", "guard.yaml", status=0)

    def test_requirements_beside_the_policy_count(self):
        self.write("guard.yaml", POLICY)
        self.write("sightline.yaml", "states: {detected: Alert, unknown: Idle}")
        self.write("guard.requirements.yaml", "requirements: {fair: {never_detects_under: 0.5s}}")
        (finding,) = self.findings(HEALTHY, "--policy", "guard.yaml", "--emit", "scenarios")
        self.assertEqual((finding["requirement"], finding["to"]), ("fair", "301"))
        # The policy detects at once too.
        (result,) = self.results("test", "--update", status=1)
        self.assertIn("fair", result["problems"][0]["message"])

    def test_a_door_that_is_not_logged_is_pointed_out(self):
        self.write("play.csv", log(lambda tenth: (min(2.05 + tenth / 10, 8), 0, 1), lambda _: True))
        self.assertIn("actors also walk through door",
                      self.sightline("audit", "play.csv", "--level", "keep.obj", status=1))

    def test_a_cut_scenario_expects_what_a_sound_game_would_do(self):
        self.write("guard.yaml", POLICY)
        # The door shuts at 303 s, and the guard goes on seeing.
        text = log(lambda _: (8, 0, 2), lambda _: True).replace("\n", ",\n")
        text = text.replace("cause,", "cause,present") + "300,door,,,,,,,,,0\n303,door,,,,,,,,,1\n"
        (finding,) = self.findings(text, "--policy", "guard.yaml", "--emit", "cuts")
        self.assertEqual((finding["object"], finding["from"]), ("door", "303"))
        name = "cuts/seen_through.guard.thief.303.yaml"
        self.assertEqual(self.outcomes("test", name), ["passed"])
        self.sightline("test", name, "--set", "level.boxes.door.present=[[9s, 10s]]", status=1)
        self.write(name, "edited")
        self.findings(text, "--emit", "cuts")
        self.assertEqual(self.read(name), "edited")

    def test_a_cut_keeps_a_mesh_s_own_door_with_the_times_of_the_log(self):
        self.write("guard.yaml", POLICY)
        self.write("level.yaml", "duration: 1s\nactors: {a: {archetype: guard, at: [0, 0]}}\n"
                   "level: {mesh: {file: keep.obj, "
                   "objects: {door: {path: [{t: 0s, at: [0, 9, 0]}]}}}}")
        text = log(lambda _: (8, 0, 2), lambda _: True).replace("\n", ",\n")
        self.write("play.csv", text.replace("cause,", "cause,present")
                   + "300,door,,,,,,,,,0\n303,door,,,,,,,,,1\n")
        self.sightline("audit", "play.csv", "--level", "level.yaml", "--policy", "guard.yaml",
                       "--emit", "cuts", status=1)
        name = "cuts/seen_through.guard.thief.303.yaml"
        self.assertEqual(self.outcomes("test", name), ["passed"])
        self.sightline("test", name, "--set", "level.mesh.objects.door.present=[]", status=1)

    def test_the_page_opens_at_the_finding_with_what_hid_the_target(self):
        self.findings(X_RAY, "-o", "audit.html")
        (run,) = report_in(self.read("audit.html"))["runs"]
        replay = run["replay"]
        self.assertEqual((replay["clock"], replay["opening"]["tick"]), (300, 24))
        self.assertEqual(replay["playbacks"][1]["pairs"][0]["seen"],
                         [[0, False], [24, True], [96, False]])
        # From the eye at 1.7 m to the middle at 0.9 m, the wall is half way.
        self.assertEqual(replay["cover"], [[0, ["wall", [4000, 1300, -2000]]]])

    def test_a_bad_log_gets_the_place_and_the_cause(self):
        for text, line, cause in [
                (X_RAY.replace("300.20,thief,8", "300.20,thief,NaN"), 7, "x: 'NaN' is not"),
                (X_RAY.replace("t,actor", "t,who"), None, "--read 'columns:"),
                (X_RAY + "1,guard,0,0,0,0,thief,0,Idle,\n", 204, "time goes back"),
                (HEADER, None, "has no rows")]:
            self.write("play.csv", text)
            (result,) = self.results("audit", "play.csv", "--level", "keep.obj", status=2)
            problem = result["problems"][0]
            self.assertEqual((problem["file"], problem["line"]), ("play.csv", line))
            self.assertIn(cause, problem["message"])
        renamed = X_RAY.replace("t,actor", "t,who")
        self.assertEqual(len(self.findings(renamed, "--read", "columns: {actor: who}")), 1)


if __name__ == "__main__":
    unittest.main()
