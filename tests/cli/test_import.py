"""Engine spaces, logs of recorded play, and walks. Poses are read back from exported jobs."""

import json
import math

from sandbox import REPOSITORY, Sandbox, edited

SETUP = """\
policy: {tick_rate: 10, archetypes: {guard: {sight: {main: {range: 10m, fov: 90}}}}}
duration: 2s
"""
LOGGED = SETUP + """\
actors:
  thief: {path: play.csv}
"""
ROWS = "t,x,y,z,yaw\n0,1.5,0,-2,350\n0.4,3.5,1,-2,10\n2,3.5,1,14,10\n"
# At ticks 0, 2, 4 and 12.
POSES = [[1.5, 0, -2, 350, 0], [2.5, 0.5, -2, 360, 0], [3.5, 1, -2, 370, 0], [3.5, 1, 6, 370, 0]]


class Import(Sandbox):
    def job(self, text):
        self.write("a.yaml", text)
        return json.loads(self.sightline("export", "a.yaml"))

    def poses(self, text, *ticks, actor=0):
        """[x, y, z, facing, pitch] on those ticks, or on all."""
        track = []
        for tick in self.job(text)["ticks"]:
            moved = [pose[1:] for pose in tick["poses"] if pose[0] == actor]
            track.append(moved[0] if moved else track[-1])
        return [track[tick] for tick in ticks] if ticks else track

    def refusal(self, text):
        self.write("a.yaml", text)
        return self.sightline("run", "a.yaml", status=2)


class Spaces(Import):
    def test_a_pose_pasted_from_each_editor(self):
        for space, pose in [("sightline", [1, 2, 3, 30, 10]),
                            ("unreal", [0.01, 0.03, 0.02, 30, 10]),
                            ("unity", [-1, 2, 3, 120, -10]), ("godot", [1, 2, 3, -120, 10]),
                            ("blender", [1, 3, -2, -120, 10])]:
            with self.subTest(space):
                text = SETUP + "actors: {a: {at: [1, 2, 3], facing: 30, pitch: 10}}\n"
                self.assertEqual(self.poses(f"space: {space}\n" + text, 0), [pose])

    def test_a_vector_as_the_editor_copies_it(self):
        for space, text in [("unreal", "(X=100.000000,Y=300.000000,Z=200.000000)"),
                            ("unreal", "X=100 Y=300 Z=200"), ("unity", "Vector3(-1,2,3)"),
                            ("godot", "Vector3(1, 2, 3e0)"), ("godot", "(1.0, 2.0, 3.0)")]:
            with self.subTest(text):
                scenario = SETUP + f"space: {space}\nactors:\n  a:\n    at: {text}\n"
                self.assertEqual(self.poses(scenario, 0)[0][:3], [1, 2, 3])
        self.assertIn("put quotes round", self.refusal(SETUP + "actors: {a: {at: (X=1,Y=2,Z=3)}}"))
        self.assertIn("expected a position", self.refusal(SETUP + "actors: {a: {at: P=1 Y=2 R=3}}"))

    def test_a_pivot_lowers_only_a_position_that_has_a_height(self):
        self.write("flat.csv", "t,x,y\n0,100,200\n")
        self.write("high.csv", "t,x,y,z\n0,100,200,88\n")
        for keys in ["at: [100, 200]", "at: [100, 200, 88]", "path: flat.csv", "path: high.csv",
                     "path: {walk: [[100, 200]], speed: 1}"]:
            with self.subTest(keys):
                text = SETUP + f"space: unreal\nactors: {{a: {{pivot: 88, {keys}}}}}"
                self.assertEqual(self.poses(text, 0)[0][:3], [1, 0, 2])

    def test_no_yaw_looks_along_the_editors_forward_axis(self):
        for space, ahead in [("unreal", "[500, 0]"), ("unity", "[0, 5]"), ("godot", "[0, -5]"),
                             ("blender", "[0, 5]")]:
            with self.subTest(space):
                self.write("a.yaml", SETUP + f"space: {space}\ngolden: none\nactors:\n"
                           f"  a: {{archetype: guard, at: [0, 0]}}\n  b: {{at: {ahead}}}\n"
                           "expect: [{state: detected}]\n")
                self.sightline("test", "a.yaml")

    def test_a_bearing_and_a_head_turn_as_the_yaw_does(self):
        job = self.job(SETUP + "space: godot\nactors:\n  a: {at: [0, 0], head: 90}\n"
                       "  b: {at: {from: a, bearing: 90, distance: 2}}\n")
        self.assertEqual(job["ticks"][0]["poses"][1][1:4], [-2, 0, 0])
        self.assertEqual(job["ticks"][0]["heads"], [[0, -90]])

    def test_a_policy_file_has_a_space_of_its_own(self):
        policy = "{archetypes: {g: {sight: {s: {range: 1500, fov: 90, min_speed: 50}}}}}"
        self.write("plain.yaml", policy)
        self.write("unreal.yaml", edited(policy, "{", "{space: unreal, "))
        for space, named, numbers in [
                ("unreal", policy, [15, 0.5]), ("unreal", "plain.yaml", [1500, 50]),
                ("unity", "unreal.yaml", [15, 0.5]),
                ("unreal", edited(policy, "{", "{space: godot, "), [1500, 50])]:
            with self.subTest(named):
                job = self.job(f"space: {space}\npolicy: {named}\nduration: 0\n"
                               "actors: {a: {at: [0, 0]}}\n")
                sight = job["policy"]["archetypes"]["g"]["sight"]["s"]
                self.assertEqual([sight["range"], sight["min_speed"]], numbers)

    def test_messages_use_the_authors_space(self):
        self.assertIn("did you mean 'unreal'?", self.refusal("space: Unreal\n" + LOGGED))
        self.assertIn("from -10000000cm to 10000000cm",
                      self.refusal(SETUP + "space: unreal\nactors: {a: {at: [1e8, 0]}}"))
        self.write("a.yaml", SETUP + "space: unreal\ngolden: none\n"
                   "actors: {a: {archetype: guard, at: [0, 0]}, b: {at: [500, 100, 20]}}\n"
                   "expect: [{last_known: [500, 0]}]\n")
        self.assertIn("[500.0, 100.0, 20.0]", self.sightline("test", "a.yaml", status=1))

    def test_timelines_goldens_flags_and_patrols_use_the_authors_space(self):
        text = SETUP + ("space: unreal\nlevel: {boxes: {floor: {min: [-900, -900, -10], "
                        "max: [900, 900, 0]}}}\n"
                        "actors: {a: {archetype: guard, at: [0, 0]}, b: {at: [400, 300, 0]}}\n")
        self.write("a.yaml", text)
        timeline = self.sightline("run", "a.yaml")
        self.assertIn("last known [400.0, 300.0, 0.0]", timeline)
        self.sightline("test", "a.yaml", "--update")
        self.write("a.yaml", edited(text, "300, 0]", "200, 0]"))
        self.assertIn("[400.0, 200.0, 0.0], not [400.0, 300.0, 0.0]",
                      self.sightline("test", "a.yaml", status=1))
        for command, flag, name in [("map", "--cell", "out.svg"),
                                    ("bake", "--agent-radius", "out.navmesh")]:
            written = []
            for length in ("150", "1.5m"):
                self.sightline(command, "a.yaml", flag, length, "-o", name)
                written.append((self.folder / name).read_bytes())
            self.assertEqual(*written)
        self.write("a.yaml", f"policy: '{REPOSITORY}/scenarios/policies/acting_guard.yaml'\n"
                   "space: unreal\nduration: 1s\nactors: {a: {archetype: guard, at: [0, 0], "
                   "pivot: 88, behavior: {patrol: [[600, 100, 88]]}}}\n")
        self.assertIn("goal [600.0, 100.0, 0.0]", self.sightline("run", "a.yaml"))


class Logs(Import):
    def check(self, rows, text=LOGGED):
        self.write("play.csv", rows)
        self.assertEqual(self.poses(text, 0, 2, 4, 12), POSES)

    def test_accents_and_backslashes_in_its_path(self):
        self.write("essais/entrée.csv", ROWS)
        self.check("", edited(LOGGED, "play.csv", "essais\\entrée.csv"))

    def test_stances_and_noises(self):
        self.write("play.csv", "t,x,z,stance\n0,0,0,stand\n0.5,0,0,low\n1,0,0,low\n")
        self.write("noises.csv", "t;source;loudness;kind;x;z\n1,5;thief;0,25;;;\n0,5;;;stone;1;2\n")
        job = self.job(edited(LOGGED, "path", "body: {stances: {low: {eye: 1}}}, path")
                       + "noises: noises.csv\n")
        self.assertEqual([actor["name"] for actor in job["actors"]], ["(noise)", "thief"])
        self.assertEqual([(one["tick"], one["actor"], one["stance"]) for one in job["changes"]],
                         [(0, 1, "stand"), (5, 1, "low")])
        self.assertEqual(job["noises"], [
            {"t": 0.5, "tick": 5, "source": 0, "loudness": 1, "at": [1, 0, 2], "kind": "stone"},
            {"t": 1.5, "tick": 15, "source": 1, "loudness": 0.25, "at": None, "kind": None}])


class Walks(Import):
    LEVELS = REPOSITORY / "scenarios" / "levels"
    KEEP = f"level: {{mesh: '{LEVELS}/keep.obj', navmesh: '{LEVELS}/keep.navmesh'}}\n"

    def walk(self, path, level="", own=""):
        return edited(SETUP, "2s", "20s") + level + f"actors: {{a: {{{own}path: {path}}}}}\n"

    def test_waits_speeds_and_a_loop_that_leaves_out_the_start(self):
        text = self.walk("{walk: [[0, 0], {at: [0, 4], speed: 4, wait: 1s, facing: 10}], speed: 2, "
                         "loop: true}", own="at: [-2, 0], ")
        self.assertEqual(self.poses(text, 5, 15, 25, 40, 55, 200), [
            [-1, 0, 0, 0, 0], [0, 0, 2, 90, 0], [0, 0, 4, 10, 0], [0, 0, 2, 270, 0],
            [0, 0, 2, 90, 0], [0, 0, 2, 270, 0]])

    def test_it_goes_through_the_doorway_on_the_floor_at_its_speed(self):
        track = self.poses(self.walk("{walk: [[10, 10], [14, 10]], speed: 1}", self.KEEP))
        self.assertEqual([track[0][:3], track[-1][:3]], [[10, 0, 10], [14, 0, 10]])
        self.assertEqual({pose[1] for pose in track}, {0})
        self.assertTrue(all(pose[2] > 12.5 for pose in track if abs(pose[0] - 12) < 0.2))
        steps = [math.dist(a[:3], b[:3]) for a, b in zip(track, track[1:]) if a[:3] != b[:3]]
        self.assertLess(max(steps), 0.10001)
        self.assertAlmostEqual(sum(steps) / len(steps), 0.1, delta=0.003)

    def test_feet_follow_the_floor_where_the_navmesh_only_sketches_it(self):
        ridge = [(-9, 0), (1, 0), (2, 0.5), (3, 0), (12, 0)]
        self.write("ridge.obj", "".join(f"v {x} {y} -9\nv {x} {y} 9\n" for x, y in ridge)
                   + "".join(f"f {i} {i + 1} {i + 3} {i + 2}\n" for i in (1, 3, 5, 7)))
        level = ("level: {mesh: ridge.obj, navmesh: {detail_sample_distance: 0}, boxes: "
                 "{hatch: {min: [5, 0, -9], max: [6, 0.4, 9], present: [[0s, never]]}}}\n")
        for height in (0, 0.3):
            track = self.poses(self.walk(
                f"{{walk: [[0, {height}, 0], [8, {height}, 0]], speed: 1}}", level))
            self.assertEqual(track[-1][:3], [8, height, 0])
            for x, y, *_ in track:
                # A stride of 25 cm may cut the crest by a quarter of that.
                self.assertAlmostEqual(y - height, max(0, 0.5 - abs(x - 2) / 2), delta=0.063)

    def test_markers_stand_for_positions(self):
        self.write("yard.obj", "o gate\nv 1 0 2\no well\nv 1 0 6\no floor\n"
                   "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 3 4 5 6\n")
        level = "level: {mesh: yard.obj, navmesh: {}}\n"
        text = self.walk("{walk: [well], speed: 2}", level, own="at: gate, ")
        self.assertEqual(self.poses(text, 0, 10, 30),
                         [[1, 0, 2, 90, 0], [1, 0, 4, 90, 0], [1, 0, 6, 90, 0]])
        noises = self.job(text + "noises: [{t: 0, at: well}]")["noises"]
        self.assertEqual(noises[0]["at"], [1, 0, 6])
        self.assertIn("did you mean 'well'?", self.refusal(edited(text, "well", "wall")))

    def test_refusals(self):
        wall = "level: {boxes: {wall: {min: [1, 0, -1], max: [2, 2, 1]}}}\n"
        for path, level, message in [
            ("{walk: [[0, 0], [3, 0]], speed: 1}", wall, "a walk among walls needs a navmesh"),
            ("{walk: [[10, 10], [90, 0]], speed: 1}", self.KEEP,
             "[90.000, 0.000, 0.000] is more than 1 m from the navmesh"),
            ("{walk: [[0, 0]], speed: 1, loop: true}", "", "a round takes no time"),
            ("{walk: [], speed: 1}", "", "name at least one waypoint"),
            ("{wlak: [[0, 0]], speed: 1}", "", "did you mean 'walk'?"),
        ]:
            with self.subTest(path):
                self.assertIn(message, self.refusal(self.walk(path, level)))
