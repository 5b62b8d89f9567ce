"""Levels through whole commands. Their rules are tested in tests/harness/level."""

import json
import re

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


class KeptBakes(Sandbox):
    BAKE = "golden/a.baked.navmesh"
    WALK = edited(GLIMPSE.split("    at: [-5")[0], "duration: 3s", """duration: 3s
level:
  navmesh: {}
  boxes:
    floor: {min: [-9, -1, -9], max: [9, 0, 9]}
    wall: {min: [4, 0, -2], max: [5, 3, 2]}""") + "    path: {walk: [[2, 0], [7, 0]], speed: 3}\n"

    def setUp(self):
        super().setUp()
        self.write("a.yaml", self.WALK)
        self.sightline("test", "a.yaml", "--update")

    def bake(self):
        return (self.folder / self.BAKE).read_bytes()

    def test_the_kept_bake_is_the_one_that_is_played(self):
        # As another build of Recast might: other polygons, under the same mark.
        self.sightline("bake", "a.yaml", "-o", "other", "--agent-radius", "1.2")
        other = (self.folder / "other").read_bytes()
        mark = re.compile(rb"sightline/1:.{16}", re.DOTALL)
        self.write(self.BAKE, other.replace(mark.search(other)[0], mark.search(self.bake())[0]))
        kept = self.bake()
        self.assertIn("differs from the golden", self.sightline("test", "a.yaml", status=1))
        self.sightline("test", "a.yaml", "--update")
        self.assertEqual(self.bake(), kept)
        with_kept = self.sightline("run", "a.yaml", "--trace", "-")
        (self.folder / self.BAKE).unlink()
        self.assertNotEqual(self.sightline("run", "a.yaml", "--trace", "-"), with_kept)

    def test_a_change_fails_until_the_bake_is_renewed(self):
        for old, new in [("[9, 0, 9]", "[9, 0, 12]"), ("navmesh: {}", "navmesh: {cell_size: 0.2}")]:
            before = self.bake()
            self.write("a.yaml", edited(self.WALK, old, new))
            self.assertIn("--update bakes it anew", self.sightline("test", "a.yaml", status=1))
            self.assertEqual(self.bake(), before)
            self.sightline("test", "a.yaml", "--update")
            self.assertNotEqual(self.bake(), before)
            self.sightline("test", ".")
        self.write(self.BAKE, self.bake()[:-9])
        self.assertIn("damaged", self.sightline("test", "a.yaml", status=1))

    def test_a_golden_may_lack_one_and_none_is_left_over(self):
        self.write("a.navmesh", self.bake())
        (self.folder / self.BAKE).rename(self.folder / "golden/b.baked.navmesh")
        self.sightline("test", "a.yaml")
        self.assertEqual(self.json("test", ".", status=1)["orphans"], ["golden/b.baked.navmesh"])
        self.sightline("test", "a.yaml", "--update")
        self.write("a.yaml", edited(self.WALK, "navmesh: {}", "navmesh: a.navmesh"))
        self.sightline("test", "a.yaml", "--update")
        self.assertFalse((self.folder / self.BAKE).exists())

    def test_the_command_in_a_refusal_mends_the_navmesh(self):
        self.write("a.navmesh", self.bake())
        stored = edited(self.WALK, "navmesh: {}", "navmesh: a.navmesh")
        self.write("a.yaml", edited(stored, "[5, 3, 2]", "[5, 3, 6]"))
        command = re.search("`sightline (.*)`", self.sightline("run", "a.yaml", status=2))[1]
        self.sightline(*command.split())
        self.sightline("run", "a.yaml")
