"""sightline route, and the expectation. The search's limits are tested in harness/suite."""

from sandbox import REPOSITORY, Sandbox, edited

# The guard sees 1 m all round, except from 5 s to 9 s, and the corridor leads through that.
CORRIDOR = """\
policy: {archetypes: {guard: {sight: {main: {range: 1, fov: 360}}}}}
duration: 16s
golden: none
level:
  boxes:
    north: {min: [-1, 0, 0.5], max: [11, 3, 0.6]}
    south: {min: [-1, 0, -0.6], max: [11, 3, -0.5]}
    west: {min: [-1, 0, -0.6], max: [-0.5, 3, 0.6]}
    east: {min: [10.5, 0, -0.6], max: [11, 3, 0.6]}
actors:
  guard: {archetype: guard, at: [5, 0], disabled: [[5s, 9s]]}
  thief: {at: [0, 0]}
expect:
  - {route: ghost, to: [10, 0], speed: 1}
"""
SHUT = edited(CORRIDOR, "9s]]", "6s]]")
ASK = ["route", "corridor.yaml", "--actor", "thief", "--to", "10,0,0", "--speed", "1"]

# The guard fills the only doorway, and leaves it only to look at what he has half seen.
DOORWAY = """\
policy:
  archetypes:
    guard:
      sight: {main: {range: 7, fov: 90, gain: 60}}
      touch: true
      meter: {suspicious: 10, decay: 50}
      memory: {suspicious: 20s}
      behavior: {graph: post, movement: {speed: 1}}
  behavior:
    graphs:
      post:
        start: stand
        modes:
          stand:
            tasks: {do: wait, for: 60s}
            transitions: [{when: {aware: suspicious}, to: look}]
          look: {tasks: {do: investigate, pause: 30s}}
duration: 20s
level:
  navmesh: {agent_radius: 0.3, cell_size: 0.1}
  boxes:
    floor: {min: [-3, -1, -6], max: [10, 0, 6]}
    north: {min: [-0.2, 0, 0.7], max: [0.2, 3, 6]}
    south: {min: [-0.2, 0, -6], max: [0.2, 3, -0.7]}
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [9, 0]}
"""

GAP = """\
policy: {archetypes: {guard: {touch: true}}}
duration: 8s
level:
  navmesh: {}
  boxes:
    near: {min: [-2, -1, -3], max: [4, 0, 3]}
    far: {min: [6, -1, -3], max: [12, 0, 3]}
  links:
    jump: {from: [3, 0, 1], to: [7, 0, 1], one_way: true}
actors:
  guard: {archetype: guard, at: [9, -2]}
  thief: {at: [0, 0]}
"""


class Route(Sandbox):
    def test_a_route_is_a_scenario_that_passes_and_its_slack_spans_the_window(self):
        self.write("corridor.yaml", CORRIDOR)
        found = self.json(*ASK, "-o", "out/ghost.yaml")
        (wait,) = [one for one in found["waits"] if one["takes"] > 0]
        # He has 4.05 s for 2 m: all the ticks in 2.05 s, give or take one at each end.
        self.assertAlmostEqual(wait["less"]["slack"] + wait["more"]["slack"], 2, delta=0.11)
        self.assertEqual([(wait[side]["limit"]["by"], wait[side]["limit"]["t"])
                          for side in ("less", "more")], [("guard", 4.95), ("guard", 9)])
        self.assertEqual(self.outcomes("test", "out/ghost.yaml"), ["passed"])
        first = self.read("out/ghost.yaml")
        self.sightline("route", "corridor.yaml", "-o", "out/ghost.yaml", "--jobs", "1")
        self.assertEqual(self.read("out/ghost.yaml"), first)
        self.sightline("test", "out/ghost.yaml", "--set", "actors.guard.disabled=[]", status=1)

    def test_none_found_says_where_the_way_closes_and_writes_nothing(self):
        self.write("corridor.yaml", SHUT)
        none = self.json(*ASK, "--cell", "0.5", "-o", "ghost.yaml", status=1)
        self.assertEqual((none["found"], none["shortest_walk"]), (False, 10))
        self.assertEqual((none["looked"]["cell"], none["looked"]["step"]), (0.5, 0.25))
        stop = none["stops"][0]
        self.assertEqual((stop["cause"], stop["by"], stop["t"]), ("detected", "guard", 6))
        self.assertAlmostEqual(stop["at"][0], 5, delta=0.1)
        self.assertFalse((self.folder / "ghost.yaml").exists())

    def test_an_edit_that_closes_or_opens_a_route_fails(self):
        self.write("open.yaml", CORRIDOR)
        self.write("shut.yaml", SHUT)
        self.sightline("test", "open.yaml")
        closed = "ghost route closed: guard detects at 6 s"
        self.assertIn(closed, self.sightline("test", "shut.yaml", status=1))
        self.assertIn(closed, self.sightline("diff", "open.yaml", "shut.yaml", status=1))
        none = ["--set", "expect.0.exists=false"]
        self.sightline("test", "shut.yaml", *none)
        self.assertIn("ghost route opened", self.sightline("test", "open.yaml", *none, status=1))

    def test_a_shut_door_is_blamed_and_not_a_guard_who_looks_at_it_once(self):
        door = "  boxes:\n    door: {min: [5.2, 0, -0.5], max: [5.3, 2, 0.5], present: [[0, 15]]}\n"
        glance = edited(CORRIDOR, "[[5s, 9s]]", "[[0s, 6s], [6.5s, never]]")
        self.write("corridor.yaml", edited(glance, "  boxes:\n", door))
        stops = self.json(*ASK, "--cell", "1", status=1)["stops"]
        self.assertEqual([stop["by"] for stop in stops], ["door", "guard"])

    def test_an_off_mesh_link_is_taken_only_the_way_that_it_leads(self):
        self.write("gap.yaml", GAP)
        ask = ["route", "gap.yaml", "--speed", "2"]
        found = self.json(*ask, "--to", "10,0,0", "-o", "jump.yaml")
        self.assertEqual([step["kind"] for step in found["steps"]].count("link"), 1)
        self.assertEqual(self.outcomes("test", "jump.yaml"), ["passed"])
        back = self.json(*ask, "--to", "0,0,0", "--set", "actors.thief.at=[10, 0]", status=1)
        self.assertEqual(back["stops"][0]["cause"], "no_way")

    def test_a_guard_is_drawn_from_his_post(self):
        self.write("doorway.yaml", DOORWAY)
        ask = ["route", "doorway.yaml", "--to=-2,0,0", "--speed", "2", "--cell", "1"]
        found = self.json(*ask, "-o", "lure.yaml")
        self.assertEqual(found["noticed"]["by"], "guard")
        self.assertEqual(self.outcomes("test", "lure.yaml"), ["passed"])
        self.json(*ask, "--never", "noticed", status=1)

    def test_the_keep_is_crossed_upstairs_through_its_door(self):
        heist = REPOSITORY / "scenarios/keep/heist.yaml"
        found = self.json("route", heist, "--name", "ghost", "-o", "new/ghost.yaml")
        # The door opens at 30 s, more than 8 m from the goal.
        self.assertGreater(found["arrives"], 34)
        self.assertEqual(self.outcomes("test", "new/ghost.yaml"), ["passed"])
        rush = self.json("route", heist, "--name", "rush", status=1)
        self.assertIn("chamber_door", [stop["by"] for stop in rush["stops"][:2]])

    def test_a_question_without_sense_is_refused_and_not_answered_with_none(self):
        self.write("corridor.yaml", CORRIDOR)
        for change, cause in [
                ("to=[10.7, 0]", "inside a box"), ("to=[10, 4, 0]", "height of the start"),
                ("route=none", "exists: false"), ("by=17s", "lengthen 'duration'"),
                ("actor=guard", "no observer watches"), ("speed={prone: 1}", "prone"),
                ("speed=0", "speed")]:
            with self.subTest(change):
                self.assertIn(cause, self.sightline(
                    "test", "corridor.yaml", "--set", "expect.0.exists=false",
                    "--set", "expect.0." + change, status=2))
        self.assertIn("sightline: --never: ", self.sightline(*ASK, "--never", "seen", status=2))
        self.sightline(*ASK, "-o", "corridor.yaml", status=2)
        self.assertEqual(self.read("corridor.yaml"), CORRIDOR)
