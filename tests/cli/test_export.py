"""The job file."""

import base64
import json
import re
from decimal import Decimal

from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

BUSY = """\
policy:
  tick_rate: 30
  attitudes: [{teams: [npc, dogs], is: friendly}]
  archetypes:
    guard:
      body: {eye: 160cm}
      sight: {main: {range: 10.000001, fov: 90, lose_fov: 100, gain: 12.5}}
      hearing: {range: 5, amount: 40}
      meter: {decay: 10}
      acquire: {delay: 1ms}
      memory: {lost: never}
duration: 0.11s
level:
  boxes:
    door:
      min: [1, 0, 0]
      max: [2, 1, 1]
      layer: wood
      present: [[0.01, 0.04], [0.03, 0.05], [0.09, never], [0.02, 0.025]]
actors:
  guard: {archetype: guard, at: [0, 0]}
  'd"og': {team: dogs, at: [0, 1]}
  thief: {at: [0, 2], facing: -0.001, path: [{t: 1s, at: [3, 2]}]}
noises:
  - {t: 0.01, every: 0.03, source: thief}
  - {t: 0.02, source: thief, loudness: 0.5, at: [1, 2, 3]}
damage: [{t: 0.105, source: thief, victim: guard}, {t: 0.05, source: thief, victim: guard}]
"""


def exact(text):
    return json.loads(text, parse_float=Decimal)


def rows(items, *keys):
    return json.loads(json.dumps([[item[key] for key in keys] for item in items], default=float))


class Export(Sandbox):
    def job(self, *flags, scenario=BUSY):
        self.write("a.yaml", scenario)
        return exact(self.sightline("export", "a.yaml", *flags))

    def test_defaults_are_filled_in_and_numbers_are_exact(self):
        guard = self.job()["policy"]["archetypes"]["guard"]
        sight = guard["sight"]["main"]
        self.assertEqual((sight["lose_range"], sight["gain"], sight["los"]),
                         (Decimal("10.000001"), Decimal("12.5"), "collision"))
        self.assertEqual(guard["body"]["points"], [[0, Decimal("1.6"), 0]])
        self.assertEqual(guard["hearing"]["rings"], [{"range": 5, "amount": 40, "acquires": False}])
        self.assertEqual(guard["reacquire"]["delay"], Decimal("0.001"))
        self.assertEqual(guard["memory"], {"suspicious": 5, "lost": "never"})
        self.assertNotIn("alerts", guard)

    def test_pairs_and_friends_are_worked_out(self):
        self.assertEqual(rows(self.job()["actors"], "name", "targets", "friendly_teams"),
                         [['d"og', [], ["dogs", "npc"]], ["guard", [2], ["dogs", "npc"]],
                          ["thief", [], ["player"]]])

    def test_what_happens_is_written_out_in_order_up_to_the_last_tick(self):
        job = self.job()
        self.assertEqual(rows(job["doors"], "t", "tick", "present"),
                         [[0, 0, False], [0.01, 1, True], [0.05, 2, False], [0.09, 3, True]])
        self.assertEqual(rows(job["noises"], "t", "tick", "loudness", "at"),
                         [[0.01, 1, 1, None], [0.02, 1, 0.5, [1, 2, 3]], [0.04, 2, 1, None],
                          [0.07, 3, 1, None], [0.1, 3, 1, None]])
        self.assertEqual(rows(job["damage"], "t", "tick", "source", "victim"), [[0.05, 2, 2, 1]])
        self.assertEqual((job["objects"][0]["layer"], len(job["objects"][0]["triangles"])),
                         ("wood", 12))

    def test_ticks_and_frames_give_their_clock_and_the_poses_that_changed(self):
        job = self.job("--fps", "12")
        self.assertEqual([len(job[key][0]["poses"]) for key in ("ticks", "frames")], [3, 3])
        self.assertEqual(rows(job["ticks"][1:], "t", "poses"),
                         [[t, [[2, x, 0, 2, -0.001, 0]]]
                          for t, x in ((0.033333334, 0.1), (0.066666667, 0.2), (0.1, 0.3))])
        # Tick 5 would be due in the last frame, but the run ends with tick 3.
        self.assertEqual(rows(job["frames"][1:], "t", "tick", "poses"),
                         [[0.083333334, 2, [[2, 0.25, 0, 2, -0.001, 0]]],
                          [0.166666667, 3, [[2, 0.5, 0, 2, -0.001, 0]]]])

    def test_the_pose_mode_is_the_scenario_s_except_in_the_reference_run(self):
        scenario = GLIMPSE + "loop: {poses: frame}\n"
        self.assertEqual(
            rows([self.job("--fps", "hitch", scenario=scenario), self.job(scenario=scenario)],
                 "fps", "poses"), [["hitch", "frame"], [None, "tick"]])

    def test_the_policy_is_a_policy_file_that_gives_the_same_trace(self):
        room = (REPOSITORY / "scenarios/frames/busy_room.yaml").read_text(encoding="utf-8")
        room = room.replace("../", f"{REPOSITORY}/scenarios/")
        for scenario in (BUSY, room):
            self.write("a.yaml", scenario)
            policy = re.search(r'^"policy":(.*),$', self.sightline("export", "a.yaml"), re.M)[1]
            self.write("policy.yaml", policy)
            self.write("b.yaml", edited(scenario, re.search(r"policy:.*(\n .*)*", scenario)[0],
                                        "policy: policy.yaml"))
            self.assertIn(policy, self.sightline("export", "b.yaml"))
            self.assertEqual(self.sightline("run", "b.yaml", "--trace", "-"),
                             self.sightline("run", "a.yaml", "--trace", "-"))

    def test_the_navmesh_comes_as_linked_polygons_and_as_its_file(self):
        stored = REPOSITORY / "scenarios/levels/pit.navmesh"
        navmesh = self.job(scenario=GLIMPSE + f"level: {{navmesh: '{stored}'}}\n")["navmesh"]
        self.assertEqual(navmesh["mset"], base64.b64encode(stored.read_bytes()).decode())
        links = {(index, other) for index, polygon in enumerate(navmesh["polygons"])
                 for other in polygon["neighbours"] if other is not None}
        self.assertTrue(links)
        self.assertEqual(links, {(other, index) for index, other in links})

    def test_a_game_gets_the_same_file(self):
        self.write("a.yaml", GLIMPSE + "golden: none\nexpect: [{becomes: lost}]\n")
        self.sightline("export", "a.yaml", "--fps", "jitter", "-o", "exported.json")
        self.sightline("test", "a.yaml", "--fps", "jitter",
                       "--game", "sh -c 'cp $0 given.json' {job} {trace}", status=3)
        self.assertEqual(self.read("given.json"), self.read("exported.json"))

    def test_it_does_not_write_over_the_scenario(self):
        self.write("a.yaml", GLIMPSE)
        self.sightline("export", "a.yaml", "-o", "a.yaml", status=2)
        self.assertEqual(self.read("a.yaml"), GLIMPSE)
