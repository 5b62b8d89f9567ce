"""The exporter, and Sightline's axes and glTF against the engine's own."""

import json
import math

from godot_sandbox import ADDON, GodotSandbox

POLICY = "space: godot\npolicy: {archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}}\n"
ACTORS = "duration: 1s\nactors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: %s}}\n"


def corners(job):
    """Each object's vertices, as Sightline has read them."""
    return {one["name"]: [job["vertices"][index] for face in one["triangles"] for index in face]
            for one in job["objects"]}


def bounds(job):
    return {name: [round(edge(axis), 2) for edge in (min, max) for axis in zip(*points)]
            for name, points in corners(job).items()}


class Exporting(GodotSandbox):
    def export(self, scene, *flags):
        return self.godot("-s", ADDON + "export_level.gd", "--", scene, "out/level.obj", *flags)

    def assert_zoo_is_read(self):
        job = self.job(self.export("zoo.tscn", "--all-layers") + ACTORS % "Toe")
        tall = ["Box", None, "Cylinder", "Capsule", "Hull", None, None, "Grid_Map", "Pane"]
        expected = {f"Row/{name}": [2.5, -0.3, 4 * index - 0.5, 3.5, 3.7, 4 * index + 0.5]
                    for index, name in enumerate(tall) if name}
        self.assertEqual(bounds(job), expected | {
            "Row/Sphere": [2.5, 1.2, 3.5, 3.5, 2.2, 4.5], "Row/Sheet": [3, 0.7, 19, 3, 2.7, 21],
            "Row/CSG": [2.5, -0.3, 23, 3.5, 3.7, 24.5],
            "Row/Hill": [2.5, 1.7, 39.5, 3.5, 2.7, 40.5]})
        self.assertEqual([one["name"] for one in job["objects"] if one["layer"] == "glass"],
                         ["Row/Pane"])
        self.assertEqual(job["frames"][0]["poses"][1][1:4], [29, 0, 1])
        for name, points in corners(job).items():
            # Faces that point outwards enclose a positive volume.
            volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)
                         for a, b, c in zip(points[::3], points[1::3], points[2::3]))
            self.assertTrue(volume > 0 or name in ("Row/Sheet", "Row/Hill"), name)

    def test_every_kind_of_collider(self):
        self.assert_zoo_is_read()

    def test_with_jolt(self):
        self.append("project.godot", '\n[physics]\n\n3d/physics_engine="Jolt Physics"\n')
        self.assert_zoo_is_read()

    def test_the_export_hides_what_the_scene_does(self):
        walk = """
duration: 35s
actors:
  guard: {archetype: guard, at: [0, -1], facing: -90, path: [{t: 35s, at: [0, 34]}]}
  thief: {at: [6, -1], path: [{t: 35s, at: [6, 34]}]}
"""
        exported, own = self.play(self.export("zoo.tscn") + walk, "level: {scene: zoo.tscn}" + walk)
        edges = [0]
        for index in range(8):
            edges += [4 * index + (0 if index == 6 else 0.5), 4 * index + 1.5]
        expected = [(time, index % 2 == 0) for index, time in enumerate(edges)]
        self.assert_events(exported, expected)
        # The sheet is one-sided in the game, and faces the guard.
        self.assert_events(own, expected)

    def test_a_path_crosses_from_one_region_to_the_next(self):
        level = self.export("zoo.tscn")
        job = self.job(level + "duration: 20s\nactors:\n  guard: {archetype: guard, at: [0, 0]}\n"
                       "  thief: {path: {walk: [Knee, Toe], speed: 1}}")
        moves = [frame["t"] for frame in job["frames"] if frame["poses"]]
        # Round the inner corner at (22, 2).
        self.assertAlmostEqual(moves[-1], 2 * math.hypot(1, 7), delta=0.05)

    def test_in_2d(self):
        self.use_2d()
        level = self.export("flat/level.tscn")
        self.edit("sightline.yaml", "20px/m", "godot")
        self.assertIn("needs its scale", self.godot("-s", ADDON + "export_level.gd", status=1))
        job = self.job(level + ACTORS % "[0, 1]")
        self.assertEqual(bounds(job), {
            "Tiles": [3, 0, -5, 4, 3, -4], "Wall": [-5.5, 0, -2, -4.5, 3, 2],
            "Bench": [9.51, 0, -1.99, 10.49, 3, 1.99], "Fence": [11, 0, 10, 13, 3, 12]})

    def test_somebody_else_s_file_is_kept(self):
        self.write("art.obj", "v 0 0 0\n")
        self.godot("-s", ADDON + "export_level.gd", "--", "zoo.tscn", "art.obj", status=1)
        self.assertEqual(self.read("art.obj"), "v 0 0 0\n")


class Conventions(GodotSandbox):
    def test_godot_s_own_gltf(self):
        places = json.loads(self.godot("-s", "write_gltf.gd"))
        job = self.job("level: {mesh: {file: level.glb, only: [(physics), (render)]}}\n"
                       + ACTORS % "Spawn")
        ours = corners(job) | {"Spawn": [job["frames"][0]["poses"][1][1:4]]}
        self.assertCountEqual(ours, places)
        for name, points in places.items():
            for point in points:
                self.assertLess(min(math.dist(point, our) for our in ours[name]), 0.001, name)

    def test_rotations_as_godot_prints_them(self):
        x, y, z = json.loads(self.godot("-s", "write_log.gd"))
        for column in "rotation_degrees", "quaternion", "forward":
            self.write("look.yaml", POLICY.replace("90", "0.1") + f"""
duration: 1s
actors: {{guard: {{archetype: guard, path: {column}.csv}}, thief: {{at: [{x}, {y}, {z}]}}}}
expect: [{{visible: true}}]""")
            self.sightline("run", "look.yaml")

    def test_a_node_turns_and_tilts_as_the_model_does(self):
        self.write("scenarios/look.yaml", POLICY + """
duration: 4s
level: {boxes: {post: {min: [-3, 0, -0.4], max: [-2.9, 9, 0.3]}}}
actors:
  guard:
    archetype: guard
    at: [0, 0]
    path: [{t: 1s, facing: 97, pitch: 0}, {t: 2s, pitch: -53}, {t: 3s, pitch: 33}]
  thief: {at: [-6, 2, -1.5], path: [{t: 3s, at: [-6, 2, -1.5]}, {t: 4s, at: [-6, 2, 1.7]}]}
expect: [{t: 1s, visible: true}, {t: 2s, visible: false}, {t: 3s, visible: true}]
""")
        self.sightline("test", "--update", "--project", "none")
        self.sightline("test", "--fps", "30", "--tolerance", "0.05s",
                       "--accept", "state,last_known,primary")
