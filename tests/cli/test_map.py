"""sightline map. Areas are worked out from the geometry, and the pictures are read back.

What is seen from where is tested in harness/commands/map.
"""

import json
import math
import struct
import zlib
from xml.etree import ElementTree

from sandbox import REPOSITORY, Sandbox, edited

POLICY = "archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}\n"
YARD = """\
policy: guard.yaml
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-5, 0]}
"""
QUARTER = math.pi * 100 / 4
SVG = "{http://www.w3.org/2000/svg}"


def read_png(data):
    """The size and the filtered rows of an image that has one IDAT chunk."""
    width, height = struct.unpack(">II", data[16:24])
    start = data.index(b"IDAT")
    size = int.from_bytes(data[start - 4:start], "big")
    return width, height, zlib.decompress(data[start + 4:start + 4 + size])


class Map(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("guard.yaml", POLICY)

    def areas(self, scenario, *flags, cell=0.5):
        self.write("yard.yaml", scenario)
        self.map = json.loads(self.sightline("map", "yard.yaml", "--cell", cell, "--json", *flags))
        self.output = " ".join(self.map["notes"])
        return {name: area for areas in self.map["areas"].values() for name, area in areas.items()}

    def assert_area(self, found, wanted):
        # Cells on the cone's two diagonal edges count in full.
        self.assertAlmostEqual(found, wanted, delta=0.06 * wanted)

    def shade_at(self, x, z):
        """The title of the cell there, found by the grid's lines and their coordinates."""
        root = ElementTree.fromstring(self.read("yard-map.svg"))

        def shapes(path):
            return [[tuple(map(float, point.split())) for point in shape.strip("Z").split("L")]
                    for shape in path.get("d").split("M")[1:]]

        marks = list(root)
        labels = [mark for mark in marks if mark.get("font-size") == "13"]
        lines = list(zip(shapes(marks[marks.index(labels[-1]) + 1]), labels))
        at = []
        for axis, wanted in enumerate((x, z)):
            (one, first), (other, second), *_ = [
                (start[axis], float(label.text)) for (start, end), label in lines
                if start[axis] == end[axis]]
            at.append(one + (wanted - first) * (other - one) / (second - first))
        for path in root.findall(f"{SVG}path[{SVG}title]"):
            for low, _, high, _ in shapes(path):
                if low[0] <= at[0] < high[0] and low[1] <= at[1] < high[1]:
                    return path.find(SVG + "title").text
        return None

    def test_a_cone_is_a_quarter_circle_and_a_wall_casts_a_shadow(self):
        self.assert_area(self.areas(YARD)["detected at once"], QUARTER)
        wall = "level: {boxes: {wall: {min: [4, 0, 0], max: [5, 3, 9]}}}\n"
        # Half the cone, and the triangle before the wall.
        areas = self.areas(YARD + wall, cell=0.25)
        self.assert_area(areas["detected at once"], QUARTER / 2 + 8)
        self.assertEqual(self.shade_at(7.2, -2.2), "detected at once")
        self.assertEqual(self.shade_at(7.2, 2.2), "never seen")
        self.assertIsNone(self.shade_at(4.4, 2.2))

    def test_a_sealed_hall_is_all_the_ground_though_nobody_sees_its_far_end(self):
        self.areas(YARD + """level:
  boxes:
    north: {min: [-7, 0, -3], max: [31, 3, -2]}
    south: {min: [-7, 0, 2], max: [31, 3, 3]}
    west: {min: [-7, 0, -3], max: [-6, 3, 3]}
    east: {min: [30, 0, -3], max: [31, 3, 3]}
""")
        self.assert_area(sum(self.map["areas"]["detection"].values()), 36 * 4)

    def test_it_says_what_hides_the_target_everywhere(self):
        self.write("guard.yaml", "archetypes: {guard: {hearing: {range: 5}}}")
        self.areas(YARD, cell=2)
        self.assertIn("blind to the target: guard.", self.output)

    def test_lengths_are_in_the_authors_space(self):
        self.areas("space: unreal\n" + YARD.replace("[-5, 0]", "[-500, 0]") + """level:
  boxes:
    ground: {min: [-600, -600, -100], max: [600, 600, 0]}
    deck: {min: [0, -600, 380], max: [600, 600, 400]}
""", "--everywhere", cell=100)
        self.assertIn("Cells of 100 cm", self.output)
        for text in ["storey 2: 400 cm", "Seen from above, in cm", ">-400<"]:
            self.assertIn(text, self.read("yard-map.svg"))

    def test_an_expectation_does_not_refuse_a_tried_value(self):
        self.areas(YARD + "expect: [{t: 1s, state: unknown}]", "--set", "duration=0.5s", cell=2)
        self.assertIn("(tick 10)", self.sightline("explain", "yard.yaml", "--set", "duration=0.5s"))

    def test_two_policies(self):
        self.write("old.yaml", edited(POLICY, "range: 10, fov: 90", "range: 5, fov: 180"))
        areas = self.areas(YARD, "--against", "old.yaml", cell=0.25)
        self.assert_area(areas["newly detected"], QUARTER * 3 / 4)
        areas = self.areas(YARD, "--against", "guard.yaml", "--set",
                           "archetypes.guard.acquire.delay=0.5s")
        self.assert_area(areas["detected later"], QUARTER)

    def test_storeys(self):
        deck = """level:
  boxes:
    ground: {min: [-6, -1, -6], max: [6, 0, 6]}
    deck: {min: [0, 3.8, -6], max: [6, 4, 6]}
"""
        below = self.areas(YARD + deck, "--storey", 1)
        self.assertEqual(set(below), {"detected at once", "never seen"})
        self.assertEqual(self.areas(YARD + deck), below)
        self.assertIn("add --everywhere",
                      self.sightline("map", "yard.yaml", "--storey", 2, status=2))
        above = self.areas(YARD + deck, "--storey", 2, "--everywhere")
        self.assertEqual(set(above), {"never seen"})
        self.assertEqual(self.areas(YARD + deck, "--everywhere")["never seen"],
                         below["never seen"] + above["never seen"])

    def test_a_turning_guard_leaves_gaps_and_a_twin_adds_nothing(self):
        turning = edited(YARD, "at: [0, 0]}", """at: [0, 0],
    path: {keyframes: [{t: 4s, facing: 360}], loop: true}}""").replace("1s", "12s")
        areas = self.areas(turning, cell=1)
        # A quarter of each turn of 4 s, to the tick.
        for cell in [cell["now"] for cell in self.map["cells"] if cell["now"]["watched"]]:
            self.assertAlmostEqual(cell["watched"], 0.25, delta=0.02)
            self.assertAlmostEqual(cell["gap"], 3, delta=0.051)
        self.assert_area(areas["safe for 2 to 5 s"], 4 * QUARTER)
        self.areas(YARD + "  twin: {archetype: guard, at: [0, 0]}\n", cell=1)
        self.assertEqual([one["watches_alone"] for one in self.map["observers"]], [0, 0])
        self.assertRegex(self.sightline("map", "yard.yaml", "--cell", 2), "twin .* adds nothing")

    def test_stance_and_speed_are_tried(self):
        self.write("guard.yaml", edited(POLICY, "90", "90, min_speed: 1, "
                                        "by_stance: {prone: {factor: 0}}"))
        yard = edited(YARD, "[-5, 0]", "[-5, 0], body: {stances: {prone: {eye: 1.7}}}")
        self.assertEqual(set(self.areas(yard)), {"never seen"})
        self.assert_area(self.areas(yard, "--speed", 1)["detected at once"], QUARTER)
        self.assertEqual(set(self.areas(yard, "--speed", 1, "--stance", "prone")), {"never seen"})

    def test_an_older_cast_level_or_mesh(self):
        cast = "shared: true\nactors: {guard: {archetype: guard, at: [0, 0]}}\n"
        self.write("cast.yaml", cast)
        self.write("before.yaml", edited(cast, "[0, 0]", "[0, 0], facing: 180"))
        yard = edited(YARD, "  guard: {archetype: guard, at: [0, 0]}\n", "") + "extends: cast.yaml"
        areas = self.areas(yard, "--against", "before.yaml", cell=0.25)
        self.assert_area(areas["newly detected"], QUARTER)
        self.assert_area(areas["no longer detected"], QUARTER)

        self.write("walled.yaml", YARD + "level: {boxes: {wall: {min: [4, 0, 0], max: [5, 3, 9]}}}")
        areas = self.areas(YARD, "--against", "walled.yaml", cell=0.25)
        self.assertEqual(areas["new ground"], 9)
        self.assertEqual(self.shade_at(7.2, 2.2), "newly detected")

        self.write("new.obj", "v 4 0 -20\nv 4 0 20\nv 4 3 20\nv 4 3 -20\nf 1 2 3 4\n")
        self.write("old.obj", self.read("new.obj").replace("v 4", "v 2"))
        areas = self.areas(YARD + "level: {mesh: new.obj}", "--against", "old.obj", cell=0.125)
        self.assert_area(areas["newly detected"], 4 * 4 - 2 * 2)

    def test_a_stored_navmesh_and_any_number_of_jobs_give_one_picture(self):
        for jobs in (1, 3):
            self.sightline("map", REPOSITORY / "scenarios/navmesh/doorway.yaml", "--case",
                           "through_the_door", "--cell", 0.5, "--jobs", jobs, "-o", f"{jobs}.svg")
        self.assertEqual(self.read("1.svg"), self.read("3.svg"))

    def test_png_is_whole_and_of_the_same_size_as_the_svg(self):
        self.areas(YARD, cell=2)
        self.areas(YARD, "-o", "yard.png", cell=2)
        data = (self.folder / "yard.png").read_bytes()
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        width, height, packed = read_png(data)
        self.assertEqual(len(packed), height * (1 + 3 * width))
        self.assertIn(f'width="{width}" height="{height}"', self.read("yard-map.svg"))

    def test_names_stay_text(self):
        self.areas(YARD.replace("  guard:", '  "<é&>":'), cell=2)
        root = ElementTree.fromstring(self.read("yard-map.svg"))
        self.assertIn("<é&>", [text.text for text in root.iter(SVG + "text")])

    def test_bad_input(self):
        self.write("yard.yaml", YARD + "  rat: {at: [1, 1]}\n")
        self.assertIn("--target: rat or thief", self.sightline("map", "yard.yaml", status=2))
        for flags, cause in [
                (["-o", "map.jpg"], "must end in .svg or .png"),
                (["--cell", "1cm"], "the limit is 1000"),
                (["--storey", "2"], "--storey"),
                (["--show", "gaps"], "did you mean 'gap'"),
                (["--stance", "prone"], "--stance"),
                (["--at", "2s"], "ends at 1.000 s"),
                (["--observer", "thief"], "no archetype"),
                (["--set", "actors.rat.kind=sound"], "never seen"),
                (["--against", "absent.yaml"], "absent.yaml")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("map", "yard.yaml", "--target", "rat", *flags,
                                                    status=2))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()),
                         ["guard.yaml", "yard.yaml"])
