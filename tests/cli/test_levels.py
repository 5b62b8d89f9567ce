"""Mesh files, their placing and their layers, as the job file shows them; and `inspect`."""

import json

from gltf_writer import TRIANGLE, Gltf
from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

QUARTER_ABOUT_Y = [0, 0.70710677, 0, 0.70710677]  # Takes +Z to +X, and +X to -Z.
CORNERS = "v 0 0 0\nv 0 0 1\nv 1 0 0\n"
HOUSE = CORNERS + """\
o House
g ground walls
usemtl Brick
f 1 2 3
usemtl Material #25
f 1 2 3
o Tür
g doors
usemtl Oak
f 1 2 3
o UCX_House_01
g collision
f 1 2 3
o Spawn
v 1.5 0 2.25
o Exit
p 2
"""


def lone_triangle(**node):
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(), **node)
    return gltf


class Levels(Sandbox):
    def scenario(self, level, top=""):
        return self.write("a.yaml", f"{top}\n{GLIMPSE}level: {{{level}}}").name

    def objects(self, level, top=""):
        """Each object's name and layer, and its triangles, which start at their least corner."""
        self.sightline("export", self.scenario(level, top), "-o", "job.json")
        job = json.loads(self.read("job.json"))

        def triangle(indices):
            corners = [tuple(job["vertices"][index]) for index in indices]
            return min(corners[i:] + corners[:i] for i in range(3))
        return [(one["name"], one["layer"], list(map(triangle, one["triangles"])))
                for one in job["objects"]]

    def triangles(self, level, top=""):
        return [one for _, _, triangles in self.objects(level, top) for one in triangles]

    def layers(self, keys, file="a.obj"):
        return [f"{name}:{layer}:{len(triangles)}"
                for name, layer, triangles in self.objects(f"mesh: {{file: {file}, {keys}}}")]

    def refusal(self, level):
        return self.sightline("run", self.scenario(level), status=2)


class GltfFiles(Levels):
    def of(self, gltf):
        self.write("a.glb", gltf.glb())
        return self.triangles("mesh: a.glb")

    def test_every_container_gives_the_same_and_textures_are_not_needed(self):
        gltf = lone_triangle()
        gltf.root.update(images=[{"uri": "gone.png"}, {"bufferView": 99}],
                         extensionsRequired=["EXT_texture_webp"])
        self.write("in/dé+ x.bin", gltf.data + b"spare")
        for name, content in [("a.glb", gltf.glb()), ("a.gltf", gltf.text()),
                              ("in/b.GLTF", gltf.text("d%C3%A9+%20x.bin")),
                              ("c.gltf", gltf.text("in\\dé+ x.bin").encode("utf-8-sig")),
                              ("d.gltf", gltf.text().encode("utf-16"))]:
            self.write(name, content)
            self.assertEqual(self.triangles(f"mesh: {name}"), [TRIANGLE], name)

    def test_a_node_scales_then_turns_then_moves_within_its_parent(self):
        gltf = Gltf()
        parent = gltf.node(matrix=[2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 100, 0, 0, 1])
        gltf.node(parent, mesh=gltf.mesh(), scale=[3, 1, 5000], rotation=QUARTER_ABOUT_Y,
                  translation=[0, 0.1, 0])
        self.assertEqual(self.of(gltf), [[(100, 0.2, -6), (100, 0.2, 0), (10100, 0.2, 0)]])

    def test_physics_shapes_block_or_are_refused(self):
        gltf = lone_triangle(name="Render")
        gltf.root["extensions"] = {"OMI_physics_shape": {"shapes": [
            {"type": "trimesh", "trimesh": {"mesh": 0}},
            {"type": "box", "box": {"size": [2, 4, 6]}}, {"type": "sphere"}]}}
        for shape, name in enumerate(["Hull", "Crate", "Ball"]):
            gltf.node(name=name, translation=[10, 0, 0],
                      extensions={"OMI_physics_body": {"collider": {"shape": shape}}})
        gltf.node(name="Zone", extensions={"OMI_physics_body": {"trigger": {"shape": 1}}})
        self.write("a.glb", gltf.glb())
        self.assertIn("'Ball' is a physics shape of type 'sphere'", self.refusal("mesh: a.glb"))
        self.assertEqual(self.layers("only: (physics), leave_out: (unread)", "a.glb"),
                         ["Hull:default:1", "Crate:default:12"])
        self.assertEqual(self.layers("leave_out: (physics)", "a.glb"), ["Render:default:1"])
        self.assertEqual(self.triangles("mesh: {file: a.glb, only: Hull}"),
                         [[(10, 0, 0), (10, 0, 1), (11, 0, 0)]])
        self.assertEqual(set(sum(self.triangles("mesh: {file: a.glb, only: Crate}"), [])),
                         {(x, y, z) for x in (9, 11) for y in (-2, 2) for z in (-3, 3)})
        for extensions, message in [
                ({"KHR_physics_rigid_bodies": {"collider": {}}}, "in another form"),
                ({"OMI_physics_body": {"collider": {"shape": 0}}}, "no physics shape 0")]:
            self.write("a.glb", lone_triangle(extensions=extensions).glb())
            self.assertIn(message, self.refusal("mesh: a.glb"))

    def test_a_mirrored_floor_still_faces_up_and_bakes(self):
        self.assertEqual(self.of(lone_triangle(scale=[-20, 1, 20])),
                         [[(-20, 0, 0), (0, 0, 20), (0, 0, 0)]])
        self.assertRegex(self.sightline("bake", "a.glb", "-o", "a.navmesh"), r": [1-9]\d* polygons")

    def test_a_face_that_looks_down_is_floor_only_if_double_sided(self):
        gltf = Gltf()
        gltf.node(mesh=gltf.mesh(gltf.primitive(TRIANGLE[::-1], material="Deck")), scale=[20] * 3)
        for is_double, status in [(False, 2), (True, 0)]:
            gltf.root["materials"][0]["doubleSided"] = is_double
            self.write("a.glb", gltf.glb())
            self.sightline("bake", "a.glb", "-o", "a.navmesh", status=status)

    def test_strips_and_fans_keep_their_side_and_lines_are_passed_over(self):
        a, b, c, d = points = TRIANGLE + [(1, 0, 1)]
        gltf = Gltf()
        gltf.node(mesh=gltf.mesh(
            gltf.primitive(points, mode=5), gltf.primitive(points, [0, 1, 3, 2], "B", mode=6),
            gltf.primitive(points, mode=1), gltf.primitive(points, [1, 3, 2], "I")))
        self.assertEqual(self.of(gltf), [[a, b, c], [b, d, c], [a, b, d], [a, d, c], [b, d, c]])

    def test_sparse_strided_and_quantised_positions(self):
        gltf = Gltf()
        sparse = {"count": 2, "values": {"bufferView": gltf.view([(0, 0, 7), (8, 0, 0)], "f")},
                  "indices": {"bufferView": gltf.view([(1,), (2,)], "B"), "componentType": 5121}}
        bare = gltf.accessor([(9, 9, 9)] * 3, sparse=sparse)
        del gltf.root["accessors"][bare]["bufferView"]
        gltf.node(mesh=gltf.mesh(*map(gltf.primitive, [
            gltf.accessor([(-1, 0, 0)] * 3, padding=8, sparse=sparse), bare,
            gltf.accessor([(-32768, 0, 0), (0, 0, 32767), (0, 0, 0)], "h", 2, normalized=True),
            gltf.accessor([(-3, 0, 0), (0, 0, 127), (0, 0, 0)], "b", 1)])))
        self.assertEqual(self.of(gltf), [
            [(-1, 0, 0), (0, 0, 7), (8, 0, 0)], [(0, 0, 0), (0, 0, 7), (8, 0, 0)],
            [(-1, 0, 0), (0, 0, 1), (0, 0, 0)], [(-3, 0, 0), (0, 0, 127), (0, 0, 0)]])

    def test_instances_by_node_and_by_extension_in_the_default_scene_only(self):
        gltf = lone_triangle()
        gltf.node(mesh=0, translation=[0, 1, 0], extensions={"EXT_mesh_gpu_instancing": {
            "attributes": {"TRANSLATION": gltf.accessor([(5, 0, 0), (9, 0, 0)]),
                           "ROTATION": gltf.accessor([(0, 0, 0, 1), QUARTER_ABOUT_Y]),
                           "SCALE": gltf.accessor([(2, 2, 2), (1, 1, 1)])}}})
        gltf.root["scenes"].insert(0, {"nodes": [gltf.add("nodes", {"mesh": 0})]})
        gltf.root["scene"] = 1
        self.assertEqual(self.of(gltf), [TRIANGLE, [(5, 1, 0), (5, 1, 2), (7, 1, 0)],
                                         [(9, 1, -1), (9, 1, 0), (10, 1, 0)]])

    def test_names_of_nodes_meshes_ancestors_and_materials_choose(self):
        gltf = Gltf()
        top = gltf.node(name="Collision", translation=[0, 0, 3])
        pane = gltf.mesh(gltf.primitive(material="Glass"), gltf.primitive(), name="SM_Window")
        gltf.node(gltf.node(top), name="West", mesh=pane)
        gltf.node(mesh=pane)
        gltf.node(top, name="Post", translation=[1, 2, 0])
        self.write("a.glb", gltf.glb())
        self.assertEqual(self.layers("only: {group: Collision}, layers: {glass: Glass}", "a.glb"),
                         ["West:glass:1", "West:default:1"])
        self.assertEqual(self.layers("layers: {thin: {object: SM_*}}", "a.glb"),
                         ["West:thin:2", "SM_Window:thin:2"])
        self.assertIn("Post at [1.000, 2.000, 3.000]", self.sightline("inspect", "a.glb"))

    def test_faults_are_named(self):
        zeros = {"componentType": 5126, "type": "VEC3", "count": 2_000_000_000, "sparse": {
            "count": 1, "values": {"bufferView": 0},
            "indices": {"bufferView": 0, "componentType": 5121}}}
        for keys, cause in [
            ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "compressed with Draco"),
            ({"extensionsRequired": ["EXT_meshopt_compression"]}, "compressed with meshopt"),
            ({"extensionsRequired": ["ACME_warp"]}, "requires the extension ACME_warp"),
            ({"asset": {"version": "1.0"}, "nodes": {}}, "not glTF 2"),
            ({"scene": 3}, "no scene 3"),
            ({"nodes": [{"mesh": "0"}]}, "nodes[0].mesh is not a whole number"),
            ({"nodes": [{"mesh": 4}]}, "node 0: there is no mesh 4"),
            ({"nodes": [{"mesh": 0, "children": [0]}]}, "its own ancestor"),
            ({"nodes": [{"mesh": 0, "scale": [1, 1]}]}, "scale is not a list of 3"),
            ({"nodes": [{"mesh": 0, "rotation": [0] * 4}]}, "all zeros"),
            ({"nodes": [{"mesh": 0, "scale": [1e300] * 3}]}, "more than 100 km"),
            ({"meshes": [{"primitives": [{"mode": 4}]}]}, "'attributes' property is missing"),
            ({"bufferViews": [{"buffer": 0, "byteLength": 40}]}, "passes the end of its buffer"),
            ({"bufferViews": [{"buffer": 0, "byteLength": 35}]}, "3 elements do not fit"),
            ({"buffers": [{"byteLength": 99}]}, "has 36 of its 99 bytes"),
            ({"buffers": [{"byteLength": 36, "uri": "gone.bin"}]}, "gone.bin: cannot read"),
            ({"buffers": [{"byteLength": 36, "uri": "C:\\a.bin"}]}, "not a relative path"),
            ({"accessors": [{**zeros, "count": 1_500_000_000}]}, "the limit for a file of this"),
            ({"accessors": [{**zeros, "count": 3}, zeros], "nodes": [{"mesh": 0, "extensions": {
                "EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}]}, "the limit for a"),
        ]:
            gltf = lone_triangle()
            gltf.root.update(keys)
            self.write("a.glb", gltf.glb())
            self.assertIn(cause, self.refusal("mesh: a.glb"))
        gltf = Gltf()
        gltf.node(mesh=gltf.mesh(gltf.primitive(indices=[0, 1, 3])))
        for content, cause in [(gltf.glb(), "there is no vertex 3"), (gltf.glb()[:-1], "cut short"),
                               (gltf.text()[:-1], "not valid JSON")]:
            self.write("a.glb", content)
            self.assertIn(cause, self.refusal("mesh: a.glb"))

    def test_depth_does_no_harm(self):
        gltf = Gltf()
        parent = None
        for _ in range(5000):
            parent = gltf.node(parent, translation=[0, 1, 0])
        gltf.node(parent, mesh=gltf.mesh())
        self.write("a.gltf", gltf.text()[:-1] + ',"extras":' + "[" * 200000 + "]" * 200000 + "}")
        self.assertEqual(self.triangles("mesh: a.gltf"), [[(x, 5000, z) for x, _, z in TRIANGLE]])


class Placing(Levels):
    def test_a_curved_surface_must_be_left_out(self):
        self.write("a.obj", CORNERS + "o Dome\nf 1 2 3\nsurf 0 1 0 1 1 2 3\nf 1 2 3\n")
        self.assertIn("'Dome' is a curved surface", self.refusal("mesh: a.obj"))
        self.assertEqual(self.layers("leave_out: (unread)"), ["Dome:default:2"])

    def setUp(self):
        super().setUp()
        self.write("a.obj", HOUSE)
        self.write("t.obj", "v 1 2 3\nv 1 2 4\nv 2 2 3\nf 1 2 3")

    def test_meshes_are_scaled_then_turned_then_moved(self):
        self.assertEqual(
            self.objects("mesh: t.obj, meshes: {b: {file: t.obj, scale: [2, 1, 1], turn: 90, "
                         "at: [10, 0], layer: wood}, a: {file: t.obj, scale: [-1, 1, 1]}}"),
            [("mesh", "default", [[(1, 2, 3), (1, 2, 4), (2, 2, 3)]]),
             ("a/mesh", "default", [[(-2, 2, 3), (-1, 2, 4), (-1, 2, 3)]]),
             ("b/mesh", "wood", [[(6, 2, 2), (7, 2, 4), (7, 2, 2)]])])

    def test_each_export_of_one_unreal_triangle_comes_out_the_same(self):
        corners = [(15e4, 200, 30), (15e4, 300, 30), (16e4, 200, 30)]
        for keys, write, face in [("", lambda x, y, z: (x, z, y), "1 2 3"),
                                  ("axes: [-x, y, -z]", lambda x, y, z: (-x, z, -y), "1 2 3"),
                                  ("axes: [x, z, y]", lambda x, y, z: (x, y, z), "1 3 2")]:
            lines = ["v {} {} {}\n".format(*write(*corner)) for corner in corners]
            self.write("u.obj", "".join(lines) + f"f {face}\nrd_agh 144\nAE 1 4 0 9\nAv 1 2 3\n")
            self.assertEqual(self.triangles(f"mesh: {{file: u.obj, unit: cm, {keys}}}"),
                             [[(1500, 0.3, 2), (1500, 0.3, 3), (1600, 0.3, 2)]])
        self.assertIn("give the mesh its 'unit'", self.refusal("mesh: u.obj"))

    def test_a_placing_is_written_in_the_scenarios_space(self):
        keys = "mesh: {file: t.obj, at: [100, 200, 300], turn: 90, scale: [1, 1, 2]}"
        self.assertEqual(self.triangles(keys, "space: unreal"),
                         [[(-3, 7, 3), (-2, 7, 4), (-2, 7, 3)]])
        self.assertEqual(self.triangles(keys, "space: blender"),
                         [[(103, 304, -202), (103, 304, -201), (104, 304, -201)]])

    def test_layers_and_what_is_left_out(self):
        self.assertEqual(self.layers("only: [UCX_*, doors], layers: {wood: {object: T*r}}"),
                         ["doors:wood:1", "collision:default:1"])
        self.assertEqual(
            self.layers("leave_out: {material: Oak}, layer: stone, layers: "
                        "{glass: {group: walls, material: 'Material #25'}}"),
            ["ground walls:stone:1", "ground walls:glass:1"])

    def test_mistakes_are_refused(self):
        for keys, cause in [
            ("only: Hose", "only: Hose matches no triangle: unknown name 'Hose'; did you mean 'Ho"),
            ("leave_out: [House, {group: Oak}]", "{group: Oak} matches no triangle"),
            ("layers: {a: {object: House, material: Oak}}", "matches no triangle"),
            ("layers: {a: Oak, b: doors}", "'doors' match both the layers 'a' and 'b'"),
            ("leave_out: '*'", "leave no triangle"), ("only: []", "would leave nothing"),
            ("axes: [x, y, -x]", "each of the file's axes once"), ("scale: 0", "cannot be 0"),
        ]:
            self.assertRegex(output := self.refusal(f"mesh: {{file: a.obj, {keys}}}"), r"a.yaml:\d")
            self.assertIn(cause, output)

    def test_a_layer_decides_what_is_seen(self):
        self.write("w.obj", "usemtl Glass\nv 2 0 -9\nv 2 0 9\nv 2 9 0\nf 1 2 3")
        text = edited(GLIMPSE, "fov: 90", "fov: 90, ignores: [glass]")
        for keys, is_seen in [("", False), (", layers: {glass: Glass}", True)]:
            self.write("a.yaml", text + f"level: {{mesh: {{file: w.obj{keys}}}}}")
            self.assertEqual("detected" in self.sightline("run", "a.yaml"), is_seen)

    def test_obj_as_people_save_it(self):
        expected = self.sightline("inspect", "a.obj")
        self.assertIn("Tür", expected)
        for content in [HOUSE.encode("utf-16"), ("\ufeff" + HOUSE).encode("utf-16-be"),
                        b"# \xa9 2007\n" + HOUSE.encode(),
                        HOUSE.replace("\n", "\r\n").encode("utf-8-sig"),
                        HOUSE.replace(".", ","), HOUSE.replace("\nv 1.5", "\n\ufeffv 1.5"),
                        "Level one, final\n\n" + HOUSE.replace("Oak", "Oak # dark")]:
            self.write("b.obj", content)
            self.assertEqual(self.sightline("inspect", "b.obj"), expected)

    def test_other_formats_are_refused_by_name(self):
        for key, content, name in [
            ("mesh", b"Kaydara FBX Binary  \0", "an FBX file"), ("mesh", b"TESM", "Detour navmesh"),
            ("mesh", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
            ("navmesh", b"\xc1\x83\x2a\x9e", "an Unreal asset"), ("navmesh", b"glTF", "glTF mesh"),
            ("navmesh", b'[gd_resource type="NavigationMesh"]', "a Godot resource"),
        ]:
            self.write("x.glb", content)
            self.assertIn(name, self.refusal(f"{key}: x.glb"))


class OtherCommands(Levels):
    def test_markers_lint_and_explore_follow_a_placed_mesh(self):
        gltf = Gltf()
        floor = gltf.primitive([(-20, 0, -20), (-20, 0, 40), (40, 0, -20)])
        gltf.node(name="Floor", mesh=gltf.mesh(floor))
        gltf.node(name="Post", translation=[2, 0, 0])
        self.write("levels/a.glb", gltf.glb())
        text = edited(GLIMPSE, "at: [0, 0]", "at: Post") + (
            "level: {navmesh: {}, meshes: {yard: {file: levels/a.glb, turn: 90, only: Floor}}}\n")
        self.write("a.yaml", text)
        self.sightline("lint", "a.yaml", "--allow", "no-hysteresis")
        self.sightline("export", "a.yaml", "-o", "job.json")
        self.assertEqual(json.loads(self.read("job.json"))["ticks"][0]["poses"][0][1:4], [0, 0, 2])
        self.sightline("explore", "a.yaml", "--out", "far/finds", status=1)
        find = next((self.folder / "far/finds").glob("*.yaml"))
        self.assertEqual(self.sightline("inspect", find), self.sightline("inspect", "a.yaml"))
        self.write("b.yaml", edited(text, "yard:", "barn: levels/a.glb, yard:"))
        self.assertIn("write 'barn/Post' or 'yard/Post'", self.sightline("run", "b.yaml", status=2))


class Inspect(Levels):
    def test_a_mesh(self):
        self.write("a.obj", HOUSE)
        lines = [" ".join(line.split()) for line in self.sightline("inspect", "a.obj").split("\n")]
        for line in ["triangles: 4", "bounds: [0.000, 0.000, 0.000] to [1.000, 0.000, 1.000]",
                     "2 House", "2 walls", "2 Oak", "1 Material #25", "markers: 2",
                     "Exit at [0.000, 0.000, 1.000]", "Spawn at [1.500, 0.000, 2.250]"]:
            self.assertIn(line, lines)

    def test_markers_go_with_their_mesh_in_the_authors_space(self):
        self.write("a.obj", HOUSE)
        file = self.scenario("meshes: {inn: {file: a.obj, at: [0, 0, 50], turn: 90}}",
                             "space: unreal")
        self.assertIn("inn/Spawn at [-225.0, 150.0, 50.0]", self.sightline("inspect", file))

    def test_likely_mistakes(self):
        levels = REPOSITORY / "scenarios/levels"
        self.write("keep.obj", (levels / "keep.obj").read_bytes())
        self.write("keep.navmesh", (levels / "keep.navmesh").read_bytes())
        self.assertRegex(self.sightline("inspect", "keep.navmesh"), r"navmesh polygons: [1-9]")

        def notes(keys):
            file = self.scenario(f"mesh: {{file: keep.obj, {keys}}}, navmesh: keep.navmesh")
            return self.sightline("inspect", file).partition("note: ")[2]
        self.assertEqual(notes(""), "")
        self.assertIn("'unit: cm'", notes("scale: 100"))
        self.assertIn("bake it again", notes("at: [50, 0]"))
        self.write("lid.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3")
        self.assertIn("mostly look down", self.sightline("inspect", "lid.obj"))
