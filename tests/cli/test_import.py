"""Engine spaces, logs of recorded play, and walks. Poses are read back from exported jobs."""

import json
import math

from sandbox import REPOSITORY, Sandbox, edited

STAGE = """\
policy: {tick_rate: 10, archetypes: {guard: {sight: {main: {range: 10m, fov: 90}}}}}
duration: 2s
"""
LOGGED = STAGE + """\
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
                text = STAGE + "actors: {a: {at: [1, 2, 3], facing: 30, pitch: 10}}\n"
                self.assertEqual(self.poses(f"space: {space}\n" + text, 0), [pose])

    def test_a_vector_as_the_editor_copies_it(self):
        for space, text in [("unreal", "(X=100.000000,Y=300.000000,Z=200.000000)"),
                            ("unreal", "X=100 Y=300 Z=200"), ("unity", "Vector3(-1,2,3)"),
                            ("godot", "Vector3(1, 2, 3e0)"), ("godot", "(1.0, 2.0, 3.0)")]:
            with self.subTest(text):
                scenario = STAGE + f"space: {space}\nactors:\n  a:\n    at: {text}\n"
                self.assertEqual(self.poses(scenario, 0)[0][:3], [1, 2, 3])
        self.assertIn("put quotes round", self.refusal(STAGE + "actors: {a: {at: (X=1,Y=2,Z=3)}}"))
        self.assertIn("expected a position", self.refusal(STAGE + "actors: {a: {at: P=1 Y=2 R=3}}"))

    def test_a_pivot_lowers_only_a_position_that_has_a_height(self):
        self.write("flat.csv", "t,x,y\n0,100,200\n")
        self.write("high.csv", "t,x,y,z\n0,100,200,88\n")
        for keys in ["at: [100, 200]", "at: [100, 200, 88]", "path: flat.csv", "path: high.csv",
                     "path: {walk: [[100, 200]], speed: 1}"]:
            with self.subTest(keys):
                text = STAGE + f"space: unreal\nactors: {{a: {{pivot: 88, {keys}}}}}"
                self.assertEqual(self.poses(text, 0)[0][:3], [1, 0, 2])

    def test_no_yaw_looks_along_the_editors_forward_axis(self):
        for space, ahead in [("unreal", "[500, 0]"), ("unity", "[0, 5]"), ("godot", "[0, -5]"),
                             ("blender", "[0, 5]")]:
            with self.subTest(space):
                self.write("a.yaml", STAGE + f"space: {space}\ngolden: none\nactors:\n"
                           f"  a: {{archetype: guard, at: [0, 0]}}\n  b: {{at: {ahead}}}\n"
                           "expect: [{state: detected}]\n")
                self.sightline("test", "a.yaml")

    def test_a_bearing_and_a_head_turn_as_the_yaw_does(self):
        job = self.job(STAGE + "space: godot\nactors:\n  a: {at: [0, 0], head: 90}\n"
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
                      self.refusal(STAGE + "space: unreal\nactors: {a: {at: [1e8, 0]}}"))
        self.write("a.yaml", STAGE + "space: unreal\ngolden: none\n"
                   "actors: {a: {archetype: guard, at: [0, 0]}, b: {at: [500, 100, 20]}}\n"
                   "expect: [{last_known: [500, 0]}]\n")
        self.assertIn("[500.0, 100.0, 20.0]", self.sightline("test", "a.yaml", status=1))

    def test_timelines_goldens_flags_and_patrols_use_the_authors_space(self):
        text = STAGE + ("space: unreal\nlevel: {boxes: {floor: {min: [-900, -900, -10], "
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

    def test_as_people_save_them(self):
        european = ROWS.replace(",", ";").replace(".", ",")
        quoted = "".join('"' + row.replace(";", '","') + '"\n' for row in european.splitlines())
        forms = {
            "plain": ROWS,
            "mark and CRLF": b"\xef\xbb\xbf" + ROWS.replace("\n", "\r\n").encode(),
            "UTF-16 with tabs": ROWS.replace(",", "\t").encode("utf-16"),
            "semicolons": "sep=;\n" + european,
            "quoted decimal commas": quoted,
            "titles": 'Essai n° 3, "salle\nTime,12:30\n,,,,\n\n' + ROWS,
            "blank rows and comments": ROWS.replace("\n", "\n\n , ,,,\n# saved\n"),
            "a row twice": ROWS + "2,3.5,1,14,10",
            "any order and case": 'Note, YAW ,Pos.Z,pos_y,PosX,Time\n"a, ""b""\nc",350,-2,0,1.5,0\n'
                                  ",10,-2,1,3.5,0.4\n,,14,1,3.5,2\n",
            "units": "timeMs,x (cm),y_mm,z [m],yaw (rad)\n0,150,0,-2,6.10865238\n"
                     "400,350,1000,-2,0.17453293\n2000,350,1000,14,\n",
            "Excel's own encoding": ("Durée – 2 €\n" + european).encode("cp1252"),
            "semicolons and points": ROWS.replace(",", ";"),
            "clock times": "time;x;y;z;yaw\n00:00:00;1,5;0;-2;350\n00:00,4;3,5;1;-2;10\n"
                           "0:00:02,000;3,5;1;14;10\n",
            "Unreal's ToString": "Time,Location,Rotation\n0,X=1.5 Y=0 Z=-2,P=0 Y=350 R=0\n"
                                 "0.4,X=3.5 Y=1 Z=-2,P=0 Y=10 R=0\n"
                                 '2,"(X=3.5,Y=1,Z=14)","(Pitch=0,Yaw=10,Roll=0)"\n',
            "Unity's ToString": "t;position;yaw\n0;(1,50, 0,00, -2,00);350\n"
                                "0,4;(3,50, 1,00, -2,00);10\n2;(3,50, 1,00, 14,00);10\n",
            "Godot's JSON": '{"t": 0, "position": "(1.5, 0, -2)", "yaw": 350}\n'
                            '{"t": 0.4, "position": "(3.5, 1, -2)", "yaw": 10}\n'
                            '{"t": 2, "position": "(3.5, 1, 14)"}\n',
            "JSON lists": '{"version": 2}\n{"t": 0, "pos": [1.5, 0, -2], "yaw": 350}\n\n'
                          '{"yaw": 10, "t": 0.4, "pos": [3.5, 1, -2], "tags": [[], {}]}\n'
                          '{"t": 2, "pos": [3.5, 1, 14], "yaw": null}',
            "JSON objects": "A title\n" + "".join(
                json.dumps({"Time": t, "position": {"x": x, "y": y, "z": z}, "yaw": yaw}) + "\n"
                for t, x, y, z, yaw in (row.split(",") for row in ROWS.splitlines()[1:])),
        }
        for name, rows in forms.items():
            with self.subTest(name):
                self.check(rows)

    def test_accents_and_backslashes_in_its_path(self):
        self.write("essais/entrée.csv", ROWS)
        self.check("", edited(LOGGED, "play.csv", "essais\\entrée.csv"))

    def test_named_columns_chosen_rows_and_a_clock_since_1970(self):
        self.check("Uhr,who,a,y,z,yaw,x\n1800000000000,me,0.5,-0.5,-2,340,9\n"
                   "1800000000100,you,7,7,7,7,9\n1800000000600,me,3.5,1,-2,10,9\n"
                   "1800000002200,me,3.5,1,14,10,9\n",
                   edited(LOGGED, "play.csv", "{log: play.csv, columns: {t: uhr, x: a}, "
                          "where: {who: me}, time_unit: ms, start: 1800000000.2s}"))

    def test_dates_cross_midnight_and_time_zones(self):
        self.check("timestamp,x,y,z,yaw\n2024-02-29T23:59:59.8Z,1.5,0,-2,350\n"
                   "2024-03-01 00:00:00.2,3.5,1,-2,10\n2024-02-29T18:30:01.8-05:30,3.5,1,14,10\n",
                   edited(LOGGED, "play.csv",
                          "{log: play.csv, start: '2024-03-01T00:59:59.8+01:00'}"))

    def test_a_name_in_excels_encoding(self):
        self.write("play.csv", "t,actor,x,z\n0,Sœur Zoé,1,2\n0,b,3,4\n".encode("cp1252"))
        self.assertEqual(self.poses(edited(LOGGED, "thief", "Sœur Zoé"), 0), [[1, 0, 2, 0, 0]])

    def test_a_likely_misreading_is_refused_until_a_key_settles_it(self):
        """Each with its x and facing at 1 s."""
        for rows, message, answers in [
            ("time,x,z\n0,0,0\n2000,8,0\n", "read as seconds, 'time'",
             {"time_unit: ms": [4, 0], "time_unit: s": [0.004, 0]}),
            ("time,x,z\n0,0,0\n500.5,3,0\n999.5,8,0\n", "time_unit: ms",
             {"time_unit: ms": [8, 0]}),
            ("t,x,z,yaw\n0,1,0,1.570796\n", "may be in radians",
             {"angle_unit: rad": [1, 90], "angle_unit: deg": [1, 1.571]}),
            ("t,x,z,RotX,RotY,RotZ\n0,1,0,0,45,0\n", "would never turn",
             {"columns: {yaw: RotY}": [1, 45], "columns: {yaw: none}": [1, 0]}),
            ('t,x,z,eulerAngles\n0,1,0,"(0, 45, 0)"\n', "would never turn",
             {"columns: {yaw: eulerAngles.1}": [1, 45]}),
            ("t,Name,x,z\n0,Thief_1,1,0\n1,Guard,9,0\n2,Thief_1,3,0\n", "pick one actor's rows",
             {"where: {name: Thief_1}": [2, 0], "columns: {actor: none}": [9, 0]}),
            ("t,actor,x,z\n0,thief,1,0\n1,THIEF,9,0\n", "play.csv:3: actor: 'THIEF' may mean",
             {"where: {actor: thief}": [1, 0]}),
            ("t,actor,x,z\n0,thief,1,0\n1,,9,0\n", "play.csv:3: actor: '' may mean 'thief'",
             {"where: {actor: thief}": [1, 0], "columns: {actor: none}": [9, 0]}),
            ("t,PlayerId,x,z\n0,7,1,0\n1,8,9,0\n", "holds both '7' and '8'",
             {"where: {PlayerId: 7}": [1, 0]}),
            ("t,id,x,z\n0,7,1,0\n1,8,9,0\n600.5,9,9,0\n", "time_unit", {"time_unit: s": [9, 0]}),
        ]:
            with self.subTest(rows):
                self.write("play.csv", rows)
                self.assertIn(message, self.refusal(LOGGED))
                for keys, wanted in answers.items():
                    text = edited(LOGGED, "play.csv", f"{{log: play.csv, {keys}}}")
                    self.assertEqual(self.poses(text, 10)[0][0:4:3], wanted, keys)
        self.write("play.csv", "time_ms,x,z\n0,0,0\n600000,8,0\n")
        self.assertIn("500s or 500ms",
                      self.refusal(edited(LOGGED, "play.csv", "{log: play.csv, start: 500}")))

    def test_a_long_log_in_seconds_raises_no_doubt(self):
        self.write("play.csv", "time,x,z,yaw\n"
                   + "".join(f"{half / 2},{half},0,0.00001\n" for half in range(400)))
        self.assertEqual(self.poses(LOGGED, 10), [[2, 0, 0, 0, 0]])

    def test_it_rests_before_its_first_row_and_may_jump(self):
        self.write("play.csv", "t,x,z,yaw,pitch,jump\n1,5,0,90,359,\n1.2,7,0,90,1,0\n2,9,0,0,1,1\n")
        self.assertEqual(self.poses(LOGGED, 0, 11, 19, 20), [
            [5, 0, 0, 90, 359], [6, 0, 0, 90, 360], [7, 0, 0, 90, 361], [9, 0, 0, 0, 361]])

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

    def test_what_is_ambiguous_or_wrong_is_named(self):
        for rows, message in [
            ("t,x,z\n0,1,5,2,5\n", "play.csv:2: this row has more cells than the header's 3"),
            ('t,x,z\n0,"1,234",0\n', "play.csv:2: a comma in a number here may mark decimals or"),
            ("t;x;z\n0,5;1.234;0\n", "play.csv:2: x: '1.234' has a point and line 2 has a comma"),
            ("t;x;z\n0;1.234,5;0\n", "without thousands separators"),
            ("t,x,y\n0,1,2\n", "has no column z among [t, x, y]"),
            ("t,health\n0,1\n", "has no column x"),
            ("t,time,x,z\n0,0,1,2\n", "play.csv:1: both 't' and 'time' could be t"),
            ("t,x (ft),z\n0,1,2\n", "the unit of the column 'x (ft)'"),
            ("0,1,2\n", "no row names a column of times"),
            ("t,x,z\n", "has no rows"),
            ("t,x,z\n0,1\n", "play.csv:2: z: this is empty"),
            ("t,x,z\n,1,2\n", "play.csv:2: this row has no time"),
            ("t,x,z\n0,nan,2\n", "play.csv:2: x: 'nan' is not a length"),
            ("t,x,z\n#N/A,1,2\n1,1,2\n", "play.csv:2: t: '#N/A' is not a time"),
            ("t,actor,x,z\n0,thie\u0301f,1,2\n", "stores its accents as separate characters"),
            ("t,x,z\n00:01,1,2\n", "'00:01' is not a time"),
            ("t,x,z\n1,1,2\n0,1,2\n", "play.csv:3: t: time goes back"),
            ("t,x,z\n1,1,2\n1,1,3\n", "play.csv:3: t: an earlier row has this time"),
            ("t,x,z\n60,1,2\n61,1,3\n", "set 'start'"),
            ("t,x,z\n1800000000,1,2\n", "more than 24 hours"),
            ('t,x,z\n0,"1,2\n', "play.csv:2: a quote in this row is never closed"),
            ("t,actor,x,z\n0,theif,1,2\n", "did you mean 'theif'?"),
            ("t,x,z,stance\n0,1,2,prone\n", "unknown stance 'prone'"),
            ('{"t": 0, "x": 1, "z": 2}\n{"t": 1, "x"', "play.csv:2:13: this is not valid JSON"),
            ('{"t": 0, "x": 1, "x": 2}', "the key 'x' is repeated"),
            ('[{"t": 0, "x": 1, "z": 2}]', "with no list round them"),
            (b"PK\x03\x04", "save the sheet as CSV"),
            (b"\xef\xbb\xbft,x,z,note\n0,1,2,caf\xe9\n", "save the file as UTF-8"),
            ("t;x;z\n0;950;0\n1;1.050;0\n", "play.csv:3: a point in a number here may mark"),
            ("t,x,z\n00:61:00,1,2\n", "is not a time"),
            ("t,x,z\n00:01.5e3,1,2\n", "is not a time"),
            ("t,x,z\n2025-02-30T00:00:00Z,1,2\n", "is not a time"),
            ("t;pos\n0;(1,5, 2)\n", "has no column x"),
        ]:
            with self.subTest(rows):
                self.write("play.csv", rows)
                self.assertIn(message, self.refusal(LOGGED))
        self.write("play.csv", ROWS)
        self.assertIn("at: the log gives this too",
                      self.refusal(edited(LOGGED, "path", "at: [0, 0], path")))


class Walks(Import):
    LEVELS = REPOSITORY / "scenarios" / "levels"
    KEEP = f"level: {{mesh: '{LEVELS}/keep.obj', navmesh: '{LEVELS}/keep.navmesh'}}\n"

    def walk(self, path, level="", own=""):
        return edited(STAGE, "2s", "20s") + level + f"actors: {{a: {{{own}path: {path}}}}}\n"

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
