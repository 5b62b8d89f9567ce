"""A space of pixels, wherever a space can be given."""

import json

from mock_game import event, trace
from sandbox import Sandbox, edited

# The guard is 384 pixels from the player, which is 12 m.
DOOR = """\
space: 32px/m
policy: {archetypes: {guard: {sight: {main: {range: 520, fov: 70}}}}}
duration: 2s
golden: none
level:
  boxes:
    door: {min: [896, 384], max: [912, 512], present: [[0s, 1s]]}
actors:
  guard: {archetype: guard, at: [704, 448]}
  player: {at: "Vector2(1088, 448)"}
expect:
  - {during: [0s, 0.95s], why: occluded}
  - {during: [1s, 2s], visible: true}
"""
LOOK = """\
space: %s
policy: {archetypes: {guard: {sight: {main: {range: 50, fov: 10}}}}}
duration: 1s
golden: none
actors: {guard: {archetype: guard, %s}, thief: {at: [0, 50]}}
expect: [{visible: true}]
"""


class TopDown(Sandbox):
    def job(self, text):
        self.write("a.yaml", text)
        return json.loads(self.sightline("export", "a.yaml"))

    def test_two_number_corners_make_a_wall(self):
        self.write("a.yaml", DOOR)
        self.sightline("test", "a.yaml")
        self.sightline("lint", "a.yaml", "--allow", "no-hysteresis")
        corners = self.job(DOOR)["vertices"]
        self.assertEqual((min(corners), max(corners)), ([28, 0, 12], [28.5, 3, 16]))
        fence = "level:\n  sheets: {fence: {corners: [[800, 384], [864, 512]]}}\n"
        self.write("a.yaml", edited(edited(DOOR, "level:\n", fence), "visible: true",
                                    "why: occluded"))
        self.sightline("test", "a.yaml")

    def test_yaw_turns_from_x_to_y_and_a_range_includes_its_last_pixel(self):
        for space, z in [("32px/m", 1.5625), ("48 px/m", 1.041667), ("20px/m y-up", -2.5)]:
            job = self.job(LOOK % (space, "at: [0, 0], facing: 90"))
            self.assertEqual(job["ticks"][0]["poses"][1][1:4], [0, 0, z])
            self.sightline("test", "a.yaml")
            self.sightline("test", "a.yaml", "--set", "actors.thief.at.1=51px", status=1)

    def test_messages_answer_in_pixels(self):
        self.write("a.yaml", DOOR)
        self.assertIn("[896.0, 448.0, 54.4]", self.sightline("explain", "a.yaml", "--at", "0.5s"))
        self.assertIn("384.0 px", self.sightline("explain", "a.yaml", "--at", "1.5s"))
        for old, new, words in [("32px/m", "pixels", "as in '32px/m'"),
                                ("32px/m", "0.5px/m", "from 1 to 1000"),
                                ("  boxes:", "  navmesh: {}\n  boxes:", "no ground to bake"),
                                ("520", "-1", "12800000px")]:
            self.write("a.yaml", edited(DOOR, old, new))
            self.assertIn(words, self.sightline("test", "a.yaml", status=2))
        self.write("a.yaml", edited(LOOK % ("godot", "at: [0, 0]"), "50", "50px"))
        self.assertIn("needs a space with a scale", self.sightline("test", "a.yaml", status=2))

    def test_a_log_is_in_pixels(self):
        self.write("guard.csv", "t,x (px),y,yaw\n0,0,10,90\n1,0,20,90\n")
        poses = self.job(LOOK % ("20px/m", "path: guard.csv"))["ticks"][0]["poses"]
        self.assertEqual(poses[0], [0, 0, 0, 0.5, 90, 0])
        self.write("a.yaml", LOOK % ("unreal", "path: guard.csv"))
        self.assertIn("is in pixels", self.sightline("test", "a.yaml", status=2))

    def test_jobs_and_game_traces_are_in_the_projects_pixels(self):
        self.write("sightline.yaml", "space: 64px/m\n")
        job = self.job(DOOR)
        self.assertEqual(job["space"], "64px/m")
        self.assertEqual(job["ticks"][0]["poses"][0], [0, 1408, 896, 0, 0, 0])
        self.assertEqual(job["policy"]["archetypes"]["guard"]["sight"]["main"]["range"], 1040)
        self.write("a.yaml", DOOR.split("expect")[0].replace("golden: none\n", ""))
        self.sightline("test", "a.yaml", "--update")
        for x, status in [(2176, 0), (1088, 1)]:
            seen = event(1, "state", target="player", to="detected", last_known={"at": [x, 896, 0]})
            self.write("game.jsonl", trace([seen], reports=["state", "last_known"], end=2))
            self.sightline("test", "a.yaml", "--fps", "30", "--accept", "sight,primary",
                           "--game", "sh -c 'cp game.jsonl $1' {job} {trace}", status=status)

    def test_audit_finds_sight_through_a_wall(self):
        self.write("a.yaml", edited(DOOR, ", present: [[0s, 1s]]", ""))
        self.write("play.csv", "t,actor,x,y,yaw,target,sees\n" + "".join(
            f"{tenth / 10},guard,704,448,0,thief,1\n{tenth / 10},thief,1088,448,0,,\n"
            for tenth in range(40)))
        results = self.results("audit", "play.csv", "--level", "a.yaml", "--space", "32px/m",
                               "--emit", "found", status=1)
        findings = [one["finding"] for one in results if one.get("finding")]
        self.assertEqual([finding["object"] for finding in findings], ["door"])
