"""Levels through whole commands. Their rules are tested in tests/harness/level."""

import json

from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

YARD = "o Floor\nv -20 0 -20\nv -20 0 40\nv 40 0 -20\nusemtl Sand\nf 1 2 3\no Post\nv 2 0 0\n"


class Levels(Sandbox):
    def test_a_layer_decides_what_is_seen(self):
        self.write("w.obj", "usemtl Glass\nv 2 0 -9\nv 2 0 9\nv 2 9 0\nf 1 2 3")
        text = edited(GLIMPSE, "fov: 90", "fov: 90, ignores: [glass]")
        for layers, is_seen in [("wood", False), ("glass", True)]:
            self.write("a.yaml", text + "level: {mesh: {file: w.obj, layers: {%s: Glass}}, boxes: "
                       "{pane: {min: [-9, 0, 8], max: [-8, 1, 9], layer: glass}}}" % layers)
            trace = self.sightline("run", "a.yaml", "--trace", "-")
            self.assertEqual('"to":"detected"' in trace, is_seen)

    def test_the_job_lint_and_explore_follow_a_placed_mesh(self):
        self.write("levels/a.obj", YARD)
        self.write("a.yaml", edited(GLIMPSE, "at: [0, 0]", "at: Post") + (
            "level: {navmesh: {}, meshes: {yard: {file: levels/a.obj, turn: 90, only: Floor}}}\n"))
        self.sightline("lint", "a.yaml", "--allow", "no-hysteresis")
        job = json.loads(self.sightline("export", "a.yaml"))
        self.assertEqual(job["ticks"][0]["poses"][0][1:4], [0, 0, 2])
        [floor] = job["objects"]
        self.assertEqual((floor["name"], floor["layer"]), ("yard/Floor", "default"))
        self.assertCountEqual([job["vertices"][index] for index in floor["triangles"][0]],
                              [[20, 0, -20], [-40, 0, -20], [20, 0, 40]])
        self.sightline("explore", "a.yaml", "--out", "far/finds", status=1)
        find = next((self.folder / "far/finds").glob("*.yaml"))
        self.assertEqual(self.sightline("inspect", find), self.sightline("inspect", "a.yaml"))

    def test_inspect_takes_a_mesh_a_navmesh_or_a_scenario(self):
        self.write("a.obj", YARD)
        lines = [" ".join(line.split()) for line in self.sightline("inspect", "a.obj").split("\n")]
        for line in ["triangles: 1", "bounds: [-20.000, 0.000, -20.000] to [40.000, 0.000, 40.000]",
                     "1 Floor", "1 Sand", "markers: 1", "Post at [2.000, 0.000, 0.000]"]:
            self.assertIn(line, lines)
        navmesh = self.write("n", (REPOSITORY / "scenarios/levels/keep.navmesh").read_bytes())
        self.assertRegex(self.sightline("inspect", navmesh), r"navmesh polygons: [1-9]")
        self.write("a.yaml", GLIMPSE + "space: unreal\n"
                   "level: {navmesh: n, meshes: {inn: {file: a.obj, at: [90000, 0, 50]}}}")
        output = self.sightline("inspect", "a.yaml")
        self.assertIn("inn/Post at [90200.0, 0.0, 50.0]", output)
        self.assertIn("bake it again", output)
