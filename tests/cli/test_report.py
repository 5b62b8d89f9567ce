"""What `sightline report` records. tests/page tests how a browser shows it."""

import json
import math
import re

from mock_game import GAME, GameSandbox, event, sights, trace
from sandbox import GLIMPSE, REPOSITORY, Sandbox, edited

EXPECTING = GLIMPSE + "golden: none\nexpect: [{t: 1s, state: detected}]\n"


def report_in(page):
    return json.loads(re.search(r'id="report">(.*?)</script>', page, re.S)[1])


def value_at(track, tick):
    return [value for start, value in track if start <= tick][-1]


class Reporting(Sandbox):
    def report(self, *arguments, status=0, folder="."):
        self.output = self.sightline("report", *arguments, "-o", self.folder / "r.html",
                                     status=status, folder=folder)
        self.data = report_in(self.read("r.html"))
        return self.data["runs"]

    def replay(self, text, *arguments, status=0):
        self.write("a.yaml", text)
        [self.run_] = self.report("a.yaml", *arguments, status=status)
        return self.run_["replay"]

    def playback(self, replay, name):
        [playback] = [playback for playback in replay["playbacks"] if playback["name"] == name]
        return playback


class Verdicts(Reporting):
    def test_prints_and_exits_as_test_does_and_lists_the_worst_first(self):
        for name, text, status in [("a", EXPECTING, 0),
                                   ("b", edited(EXPECTING, "1s, s", "0s, s"), 1),
                                   ("c", "duration: [", 2)]:
            self.write(f"scenarios/{name}.yaml", text)
            runs = self.report(status=status)
            self.assertCountEqual(self.output.splitlines()[:-1],
                                  self.sightline("test", status=status).splitlines())
        self.assertEqual([(run["title"], run["outcome"]) for run in runs],
                         [("scenarios/c.yaml", "bad input"), ("scenarios/b.yaml", "failed"),
                          ("scenarios/a.yaml", "passed")])
        self.assertIsNone(runs[0]["replay"])
        self.assertIn("but the state was unknown", runs[1]["problems"][0]["details"])
        self.assertIn("outside the cone", " ".join(runs[1]["problems"][0]["explanation"]))
        self.assertEqual(runs[1]["replay"]["playbacks"][0]["world"]["unmet"], [[0, 0]])

    def test_writes_nothing_without_a_scenario_or_over_one(self):
        self.write("a.yaml", EXPECTING)
        self.assertIn("does not end in .html",
                      self.sightline("report", ".", "-o", "a.yaml", status=2))
        self.sightline("report", "absent.yaml", "-o", "r.html", status=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.yaml"])
        self.assertEqual(self.read("a.yaml"), EXPECTING)

    def test_opens_at_the_first_difference_from_the_golden(self):
        self.write("a.yaml", GLIMPSE)
        self.sightline("test", "a.yaml", "--update")
        replay = self.replay(edited(GLIMPSE, "t: 2s", "t: 2.5s"), status=1)
        self.assertEqual(replay["opening"]["tick"], 40)
        golden = self.playback(replay, "golden")
        self.assertTrue(golden["fails"])
        self.assertEqual(golden["pairs"][0]["state"],
                         [[0, "unknown"], [20, "detected"], [40, "lost"]])
        self.assertEqual(replay["playbacks"][0]["pairs"][0]["state"][2], [50, "lost"])

    def test_opens_where_an_npc_gets_stuck(self):
        replay = self.replay("""
            policy:
              archetypes:
                guard: {hearing: {range: 30}, behavior: {graph: listen, movement: {speed: 2}}}
              behavior: {graphs: {listen: {start: go, modes: {go: {tasks: {do: investigate}}}}}}
            duration: 3s
            golden: none
            behavior: {}
            level: {boxes: {fence: {min: [3, 0, -4], max: [3.2, 3, 4]}}}
            actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [7, 0]}}
            noises: [{t: 0s, source: thief}]
            expect: [{t: 3s, state: detected}]
            """, "--fps", "30", status=1)
        first, _ = self.run_["problems"]
        self.assertIn("stuck", first["summary"])
        # Nearly 3 m at 2 m/s.
        self.assertAlmostEqual(replay["opening"]["tick"], 30, delta=2)

    def test_a_rate_that_reads_poses_by_frame_has_its_own(self):
        # The frame at 1 s runs ticks 14 to 20, and the one at 2 s ticks 34 to 40.
        replay = self.replay(EXPECTING + "loop: {poses: frame}\n", "--fps", "3")
        poses = self.playback(replay, "fps 3")["world"]["actors"][1]["pose"]
        self.assertEqual([(tick, pose[0]) for tick, pose in poses],
                         [(0, -5000), (14, 5000), (34, -5000)])
        self.assertEqual(self.playback(replay, "fps 3")["differences"][0]["tick"], 14)


class Games(GameSandbox, Reporting):
    def test_shows_the_trace_that_was_judged(self):
        self.write("late.jsonl", trace(sights(1, 2.25)))
        self.write("game.sh", 'echo >> starts; cp late.jsonl "$2"')
        [run] = self.report("--fps", "30", "--game", GAME, status=1)
        game = self.playback(run["replay"], "game at fps 30")
        self.assertEqual(game["pairs"][0]["seen"], [[0, False], [20, True], [45, False]])
        self.assertEqual(game["pairs"][0]["state"], [])
        self.assertEqual((game["fails"], run["replay"]["opening"]["tick"]), (True, 40))
        self.assertFalse(self.playback(run["replay"], "fps 30")["fails"])
        starts = self.read("starts")
        self.sightline("test", "--fps", "30", "--game", GAME, status=1)
        self.assertEqual(self.read("starts"), starts * 2)

        [run] = self.report("--fps", "30", "--game", GAME, "--tolerance", "0.25s",
                            "--accept", "state,last_known,primary")
        self.assertEqual(self.playback(run["replay"], "game at fps 30")["differences"], [])

        (self.folder / "golden/a.jsonl").unlink()
        [run] = self.report("--fps", "30", "--game", GAME, status=1)
        self.assertEqual([(one["name"], one["fails"]) for one in run["replay"]["playbacks"]],
                         [("reference", False), ("fps 30", False), ("game at fps 30", True)])

    def test_changes_stand_at_their_own_times_and_broken_expectations_on_the_game(self):
        self.scenario(GLIMPSE + "expect: [{t: 1s, visible: true}, {t: 1.5s, visible: true}]")
        self.write("game.sh", 'cp late.jsonl "$2"')
        self.write("late.jsonl", trace(sights(1.02, 1.98)))
        [run] = self.report("--fps", "50", "--game", GAME, status=1)
        game = self.playback(run["replay"], "game at fps 50")
        self.assertEqual(game["pairs"][0]["seen"], [[0, False], [20.4, True], [39.6, False]])
        self.assertEqual(game["game"]["unmet"], [[0, 20]])
        self.assertEqual(self.playback(run["replay"], "reference")["world"]["unmet"], [])

    def test_without_a_policy_a_game_stands_beside_its_golden_in_its_own_words(self):
        self.write("scenarios/a.yaml", GLIMPSE[GLIMPSE.index("duration"):])
        (self.folder / "golden/a.jsonl").unlink()
        self.write("sightline.yaml", "states: {detected: [Alert, Combat]}")
        self.write("game.sh", 'cp played.jsonl "$2"')

        def play(combat):
            events = [event(1, "state", to="Alert"), event(combat, "state", to="Combat")]
            self.write("played.jsonl", trace(events, ["state"]))
            return "--fps", "30,60", "--game", GAME

        self.sightline("test", *play(1.5), "--update")
        [run] = self.report(*play(1.75), status=1)
        replay = run["replay"]
        self.assertEqual((replay["reference"], replay["opening"]["tick"]), (False, 30))
        self.assertEqual([(one["name"], one["fails"]) for one in replay["playbacks"][1:]],
                         [("game's golden", True), ("game at fps 60", True),
                          ("game at fps 30", False)])
        for playback, tick in zip(replay["playbacks"][1:], [30, 35]):
            self.assertEqual(playback["pairs"][0]["words"][1:],
                             [[20, ["detected", "Alert"]], [tick, ["detected", "Combat"]]])

    def test_a_game_that_breaks(self):
        self.write("game.sh", "printf 'oh \\377 no'; exit 9")
        self.sightline("report", "--game", GAME, "-o", "r.html", status=3)
        [run] = report_in((self.folder / "r.html").read_text(errors="replace"))["runs"]
        self.assertEqual(run["outcome"], "broke")
        self.assertRegex(run["problems"][0]["details"][0], "oh .* no")


class Recording(Reporting):
    def test_a_whole_mission_fits(self):
        sights = "{a: {range: 9, fov: 40}, b: {range: 40, fov: 150}, c: {range: 6, fov: 220}}"
        guards = ", ".join(f"g{at}: {{archetype: guard, at: [{at}, 0]}}" for at in range(9))
        replay = self.replay(f"""
            policy: {{archetypes: {{guard: {{sight: {sights}}}}}}}
            duration: 90s
            golden: none
            actors: {{{guards}, thief: {{at: [99, 0], body: {{points: [1.7, 1.3, 0.9, 0.2]}}}}}}
            expect: [{{observer: g0, never: detected}}]
            """, "--fps", "30")
        self.assertEqual((replay["first"], replay["last"], self.run_["notices"]), (0, 1800, []))

    def test_a_mesh_alone_is_no_test(self):
        self.write("m.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n")
        self.write("a.yaml", EXPECTING)
        self.assertEqual([run["outcome"] for run in self.report("m.obj")], ["level"])
        for words, cause in [(["a.yaml"], "either scenarios or meshes"),
                             (["--junit", "r.xml"], "needs a scenario"),
                             (["absent.glb"], "absent.glb")]:
            self.assertIn(cause,
                          self.sightline("report", "m.obj", *words, "-o", "s.html", status=2))
        self.assertFalse((self.folder / "s.html").exists())

    def test_a_blocker_and_a_door(self):
        door = "level: {boxes: {gate: {min: [2, 0, -1], max: [3, 3, 1], present: [[1.5s, 9s]]}}}\n"
        world = self.replay(EXPECTING + door)["playbacks"][0]
        self.assertEqual(world["world"]["doors"], [[[0, False], [30, True]]])
        [[_, samples]] = world["pairs"][0]["sights"]
        self.assertEqual([(tick, sample[0]) for tick, sample in samples],
                         [(0, "angle"), (20, "sees"), (30, "occluded"), (40, "angle")])
        self.assertEqual(samples[2][1][3], [[[5000, 1700, 0], False, "gate", [2000, 1700, 0]]])

    def test_an_alert_in_flight(self):
        text = edited(EXPECTING, "      sight:",
                      "      alerts: {range: 9, expiry: 5s, delay: 0.5s}\n      sight:")
        text = edited(text, "  thief:",
                      "  mate: {archetype: guard, at: [0, 8], facing: 90}\n  thief:")
        replay = self.replay(edited(text, "{t: 1s, state", "{observer: guard, t: 1s, state"))
        self.assertEqual(replay["playbacks"][0]["world"]["alerts"], [[20, 30, 0, 1]])
        self.assertEqual(value_at(replay["playbacks"][0]["pairs"][1]["known"], 30),
                         [[5000, 0, 0], "alert"])

    def test_noises_volumes_presence_and_wind_ups(self):
        replay = self.replay("""
            policy:
              archetypes:
                guard:
                  sight: {calm: {range: 10, fov: 90, when: [unknown]}, keen: {range: 20, fov: 90}}
                  hearing: {rings: [{range: 9, kinds: [shot], scatter: 2}]}
                  alerts: {range: 5, expiry: 5s, windup: 0.5s}
            duration: 3s
            golden: none
            level:
              volumes: {fog: {kind: smoke, min: [2, 0, -1], max: [3, 3, 1], present: [[0s, 1s]]}}
            actors:
              guard: {archetype: guard, at: [0, 0], head: 10, disabled: [[2s, never]]}
              thief: {at: [5, 0], body: {stances: {crouch: {eye: 1}}}}
            noises: [{t: 1.25s, at: [0, 6], kind: shot}]
            script: [{t: 0.5s, actor: thief, stance: crouch}]
            expect: [{target: thief, t: 1s, state: detected}]
            """)
        self.assertEqual([actor["kind"] for actor in replay["actors"]],
                         ["sound", "observer", "character"])
        playback, chunks = replay["playbacks"][0], self.data["chunks"]
        world, guard = playback["world"], playback["world"]["actors"][1]
        self.assertEqual(guard["alertness"], [[0, "unknown"], [20, "detected"], [40, "lost"]])
        self.assertEqual(guard["pose"], [[0, [0, 0, 0, 0, 10000]]])
        self.assertEqual([(tick, senses if senses is None else len(chunks[senses]["sights"]))
                          for tick, senses in guard["senses"]], [(0, 2), (21, 1), (40, None)])
        self.assertEqual([(tick, len(chunks[volumes])) for tick, volumes in world["volumes"]],
                         [(0, 1), (20, 0)])
        self.assertEqual(value_at(dict(playback["pairs"][1]["sights"])["keen"], 10)[3],
                         [[[5000, 1000, 0], False, "fog", None]])
        self.assertEqual(world["noises"], [[25, [0, 0, 6000], "shot"]])
        self.assertTrue(0 < math.dist(world["heard"][0][2], [0, 0, 6000]) <= 2000)
        self.assertEqual([dict(actor["lanes"]) for actor in playback["behavior"]["actors"]],
                         [{},
                          {"alert": [[20, "winding up"], [30, ""]],
                           "presence": [[40, "disabled"]]},
                          {"stance": [[10, "crouch"]]}])

    def test_behaviour_is_what_the_trace_tells(self):
        file = "scenarios/behavior/body_six_enemies.yaml"
        [run, *_] = self.report(file, "--fps", "30", folder=REPOSITORY)
        case = ["--case", run["case"]] if run["case"] else []
        text = self.sightline("run", file, *case, "--trace", "-", folder=REPOSITORY)
        lines = [json.loads(line) for line in text.splitlines()[1:]]
        names = [actor["name"] for actor in run["replay"]["actors"]]
        actual, golden = run["replay"]["playbacks"][:2]
        hits = [(line["tick"], line["target"]) for line in lines if line["event"] == "hit"]
        self.assertEqual([(hit[0], names[hit[2]]) for hit in actual["behavior"]["hits"]], hits)
        starts = [line for line in lines if line["event"] == "action"]
        self.assertGreater(len(starts), 1)
        for line in starts:
            place = names.index(line["actor"])
            behavior = actual["behavior"]["actors"][place]
            lanes = dict(behavior["lanes"])
            self.assertEqual(value_at(lanes["action"], line["tick"]), line["action"])
            self.assertEqual(dict(value_at(behavior["choice"], line["tick"])[1]), line["factors"])
            in_golden = dict(golden["behavior"]["actors"][place]["lanes"])
            self.assertEqual([in_golden["action"], in_golden["role"]],
                             [lanes["action"], lanes["role"]])
        moves = [line for line in lines if line["event"] == "pose"]
        self.assertGreater(len({str(line["at"]) for line in moves}), 10)
        for line in moves:
            poses = actual["world"]["actors"][names.index(line["actor"])]["pose"]
            self.assertEqual(value_at(poses, line["tick"])[:3],
                             [round(length * 1000) for length in line["at"]])

    def test_a_mesh_is_stored_once(self):
        self.write("m.obj", "v 123.456 -1 0\nv 0 -1 1\nv 1 -1 0\nf 1 2 3\n")
        for name in "12":
            box = f"{{min: [9, 0, 0], max: [10, {name}, 1]}}"
            self.write(f"scenarios/{name}.yaml",
                       EXPECTING + f"level: {{mesh: ../m.obj, boxes: {{b: {box}}}}}")
        self.report()
        self.assertEqual(self.read("r.html").count("123456,-1000,0"), 1)

    def test_a_crowd_and_a_long_run_keep_their_failure_and_say_what_is_cut(self):
        crowd = "".join(f"  a{index}: {{at: [500, {index}]}}\n" for index in range(60))
        text = edited(edited(EXPECTING, "  thief:", crowd + "  thief:"), "n: 3s", "n: 300s")
        replay = self.replay(edited(text, "{t: 1s, state", "{target: thief, t: 150s, state"),
                             "--fps", "30", status=1)
        self.assertRegex(" ".join(self.run_["notices"]), r"48 of its 62 actors.* of its 300.000 s")
        self.assertEqual(replay["opening"]["tick"], 3000)
        self.assertTrue(0 < replay["first"] < 3000 < replay["last"] < 6000)
        _, target = replay["pairs"][replay["opening"]["pair"]]
        self.assertEqual(replay["actors"][target]["name"], "thief")
        self.assertEqual(replay["playbacks"][0]["pairs"][replay["opening"]["pair"]]["state"],
                         [[replay["first"], "forgotten"]])

    def test_a_long_list_of_events_counts_the_rest(self):
        text = edited(EXPECTING, "sight: {main: {range: 10, fov: 90}}", "hearing: {range: 9}")
        text = edited(edited(text, "n: 3s", "n: 160s"), "state: detected", "state: suspicious")
        events = self.replay(text + "noises: [{t: 0s, every: 0.05s, source: thief}]",
                             "--fps", "30")["events"]
        # 3201 noises, the change to suspicious and the choice of a primary.
        self.assertEqual((len(events), events[-1][1]), (3001, "The list leaves out 203 events"))

    def test_the_library_is_small_and_whole(self):
        runs = self.report("--fps", "30", folder=REPOSITORY)
        self.assertLess(len(self.read("r.html")) / len(runs), 30_000)
        self.assertEqual([run["title"] for run in runs if run["notices"]], [])

    def test_the_page_is_the_same_on_any_number_of_threads(self):
        self.report("scenarios/keep", "--jobs", "1", folder=REPOSITORY)
        page = self.read("r.html")
        self.report("scenarios/keep", "--jobs", "3", folder=REPOSITORY)
        self.assertTrue(page == self.read("r.html"))
