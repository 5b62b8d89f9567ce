"""The four verdicts on a game that is not our model, and its traces in other commands."""

import json
import shlex
import sys
import xml.etree.ElementTree as xml
from pathlib import Path

from mock_game import GAME, OURSELVES, GameSandbox, event, sights, trace
from sandbox import REPOSITORY, Sandbox, edited

# The thief is in view from 1.03 s to 4.03 s.
VISIT = """\
duration: 10s
actors:
  guard: {archetype: Sentry, at: [0, 0]}
  thief:
    at: [4000, 0]
    path: [{t: 1.03s, at: [500, 0], jump: true}, {t: 4.03s, at: [4000, 0], jump: true}]
"""
WALL = "level: {boxes: {wall: {min: [200, -500, 0], max: [220, 500, 400]}}}\n"
GOLDEN = "golden/a.game.jsonl"


def with_path(wall, keyframes):
    return edited(wall, "]}}}", f"], path: [{keyframes}]}}}}}}")


def game(tuning=""):
    return f'"{sys.executable}" "{Path(__file__).with_name("meter_game.py")}" {{jobs}} {tuning}'


class Project(Sandbox):
    def setUp(self):
        super().setUp()
        self.project()
        self.write("scenarios/a.yaml", VISIT)

    def project(self, more="", fps="fps: [15, 60]\n"):
        self.write("sightline.yaml", "space: unreal\n" + fps + more
                   + "states: {unknown: Patrol, suspicious: Curious, detected: [Alert, Combat]}\n")

    def run_of(self, tuning, *flags, status=0):
        return self.results("test", "--game", game(tuning), *flags, status=status)[0]

    def judged(self, *arguments, **keys):
        return self.run_of(*arguments, **keys)["game"]["judged"]


class Rates(Project):
    def test_noticing_a_frame_or_a_poll_later_is_no_fault(self):
        self.project(fps="")
        for tuning in ("", "poll=0.2", "poll=0.5 sight=0", "poll=0.3 states=0"):
            with self.subTest(tuning):
                self.assertEqual(self.judged(tuning), {"rates": "passed"})

    def test_the_six_healthy_games_pass_at_every_default_rate(self):
        games = REPOSITORY / "tests/games"
        for name in ("timer", "poll", "fan", "thinker", "samples", "camera"):
            with self.subTest(name):
                # The expectations are on states, which `poll` lacks.
                outcomes = self.outcomes(
                    "test", games / "scenarios", "--project", games / name / "sightline.yaml",
                    "--verdicts", "rates" if name == "poll" else "rates,promises")
                self.assertEqual(set(outcomes), {"passed"})

    def test_an_error_that_grows_with_the_wait_is_one(self):
        # Counted frames; polls that are counted but drift; and a frame time that is capped.
        for tuning in ("step=0.0167", "step=0.0167 sight=0", "poll=0.07 step=0.07", "clamp=0.06"):
            with self.subTest(tuning):
                result = self.run_of(tuning, status=1)
                self.assertEqual(result["game"]["judged"], {"rates": "failed"})
                self.assertTrue(result["game"]["depends_on_frame_rate"])
                self.assertEqual([(one["verdict"], one["fps"]) for one in result["problems"]],
                                 [("rates", ["15", "60"])])
        self.sightline(*shlex.split(result["reproduce"])[1:], status=1)

    def test_a_glimpse_between_two_frames_may_be_missed(self):
        # The frames of 15 fps fall at 1 s and 1.067 s.
        self.write("scenarios/a.yaml", edited(VISIT, "4.03s", "1.06s"))
        self.assertEqual(self.run_of("")["game"]["verdicts"], {"15": "close", "60": "ok"})

    def test_a_game_that_differs_from_itself_is_not_repeatable(self):
        result = self.run_of("leak=0.05", status=1)
        self.assertEqual(result["game"]["verdicts"], {"15": "ok", "60": "random"})
        self.assertFalse(result["game"]["depends_on_frame_rate"])
        self.project("findings: {not_repeatable: its threads race}\n")
        self.assertEqual(self.judged("leak=0.05"), {"rates": "passed"})
        self.assertEqual(self.judged("leak=0.05 step=0.0167", status=1), {"rates": "failed"})

    def test_one_rate_proves_nothing(self):
        self.assertEqual(self.judged("", "--fps", "60", status=1), {"rates": "not_checked"})

    def test_there_is_one_launch_for_each_rate(self):
        self.write("scenarios/b.yaml", VISIT)
        self.run_of("fps={fps}", "--fps", "15,30,60")
        self.assertEqual(self.read("launches.txt").count("\n"), 3)


class Goldens(Project):
    def test_a_golden_is_in_the_game_s_words_and_shows_a_change(self):
        self.assertEqual(self.judged("spot=1.51", "--update")["golden"], "passed")
        # The first frame in view is the 62nd, and 1.51 s takes 91 frames with that one.
        self.assertEqual([json.loads(line) for line in self.read(GOLDEN).splitlines()][:4], [
            {"format": "sightline-game-trace", "version": 1, "fps": "60",
             "reports": ["sight", "state"]},
            event(1.033, "sight", visible=True), event(1.033, "state", to="Curious"),
            event(2.533, "state", to="Alert")])
        self.assertEqual(self.judged("spot=1.51"), {"rates": "passed", "golden": "passed"})
        self.assertEqual(self.judged("spot=1.55", status=1),
                         {"rates": "passed", "golden": "failed"})
        self.assertEqual(self.judged("spot=1.55", "--fps", "30,144", status=1)["golden"], "failed")
        self.assertEqual(self.judged("spot=1.55", "--verdicts", "rates"), {"rates": "passed"})

    def test_none_is_written_from_a_run_that_is_broken_silent_or_unrepeatable(self):
        self.write("scenarios/a.yaml", VISIT + "expect: [{during: [0, 2], never: detected}]\n")
        for tuning, status in [("crash=15", 3), ("range=1", 1), ("leak=0.05", 1), ("spot=0", 1)]:
            with self.subTest(tuning):
                self.run_of(tuning, "--update", status=status)
                self.assertFalse((self.folder / GOLDEN).exists())

    def test_a_missing_one_fails_once_it_is_named_or_others_are_there(self):
        self.assertEqual(self.judged("", "--verdicts", "golden", status=1), {"golden": "failed"})
        self.run_of("", "--update")
        self.write("scenarios/b.yaml", VISIT)
        self.assertEqual(self.outcomes("test", "--game", game(), status=1), ["passed", "failed"])

    def test_a_damaged_one_fails_and_can_be_replaced(self):
        self.write(GOLDEN, "<<<<<<< HEAD\n")
        self.assertEqual(self.run_of("", status=1)["problems"][0]["line"], 1)
        self.run_of("", "--update")
        self.run_of("")


class Promises(Project):
    def test_a_hitch_does_not_excuse_what_the_game_never_does(self):
        self.project(fps="")
        self.write("scenarios/a.yaml", VISIT + "expect: [{becomes: detected}]\n")
        self.assertEqual(self.run_of("spot=100", status=1)["game"]["verdicts"]["hitch"], "unmet")

    def expect(self, expectation):
        self.write("scenarios/a.yaml", VISIT + f"expect: [{expectation}]\n")

    def test_no_allowance_excuses_one(self):
        # At 15 fps the thief is first seen at 1.067 s.
        self.expect("{t: 1.05s, visible: true}")
        result = self.run_of("", "--tolerance", "1s", status=1)
        self.assertEqual(result["game"]["judged"], {"rates": "passed", "promises": "failed"})
        self.assertEqual(result["game"]["verdicts"], {"15": "unmet", "60": "ok"})

    def test_flicker_between_two_ticks_breaks_one(self):
        self.expect("{during: [3s, 4s], state: detected}")
        self.judged("", "--verdicts", "promises")
        self.assertEqual(self.judged("blink=3.51", "--verdicts=promises", "--fps=60", status=1),
                         {"promises": "failed"})

    def test_one_that_the_trace_cannot_answer_is_not_checked(self):
        self.expect("{t: 3s, state: detected}")
        self.assertEqual(self.judged("states=0", status=1)["promises"], "not_checked")
        self.assertEqual(self.run_of("states=0", "--accept", "state")["outcome"], "not_checked")

    def test_requirements_are_measured_and_one_that_never_was_is_not_checked(self):
        self.write("promises.yaml", "requirements: {fair: {never_detects_under: 1s}}")
        self.project("requirements: promises.yaml\n")
        self.assertEqual(self.judged("")["promises"], "passed")
        problem = self.run_of("spot=0.9", status=1)["problems"][0]
        self.assertEqual((problem["verdict"], problem["file"]), ("promises", "promises.yaml"))
        self.write("promises.yaml", "requirements: {fair: {never_detects_under: 1s, for: Sentri}}")
        self.assertEqual(self.unchecked("test", "--game", game("spot=0.9"), status=1), ["fair"])

    def test_junit_has_a_case_for_each_verdict(self):
        self.expect("{t: 2s, state: detected}")
        self.run_of("", "--junit", "out.xml", status=1)
        self.assertEqual({case.get("name"): [child.tag for child in case]
                          for case in xml.fromstring(self.read("out.xml")).iter("testcase")},
                         {"scenarios/a.yaml: rates": [], "scenarios/a.yaml: promises": ["failure"]})


class NeverAPass(Project):
    def test_without_a_game_a_scenario_needs_a_policy(self):
        self.assertEqual(self.outcomes("test", status=2), ["bad_input"])
        self.sightline("lint")

    def test_a_silent_game_and_a_verdict_that_cannot_apply(self):
        self.assertEqual(self.run_of("range=1", status=1)["outcome"], "quiet")
        self.assertEqual(self.run_of("", "--verdicts", "model", status=1)["outcome"], "not_checked")
        self.assertIn("rates",
                      self.sightline("test", "--game", game(), "--verdicts", "rate", status=2))

    def test_what_a_game_must_claim(self):
        for feature, text in [("save_load", "script: [{t: 2, save_load: true}]"),
                              ("respawn", "script: [{t: 2, actor: thief, respawn: true}]"),
                              ("moving_objects", with_path(WALL, "{t: 0s, at: [0, 0, 900]}")),
                              ("scene", "level: {scene: keep}")]:
            with self.subTest(feature):
                self.write("scenarios/a.yaml", VISIT + text)
                result = self.run_of("", status=1)
                self.assertEqual((result["outcome"], result["accept"][0]), ("not_checked", feature))
                self.assertEqual(self.judged("loads=1"), {"rates": "passed"})
        self.write("scenarios/a.yaml", VISIT + "script: [{t: 2, stall: 1}]")
        self.assertEqual(self.run_of("fps={fps}", status=1)["accept"][0], "stall")
        self.assertEqual(self.judged(""), {"rates": "passed"})


class WithAPolicy(GameSandbox):
    def test_the_game_s_golden_leaves_the_model_s_alone(self):
        self.write("golden/a.jsonl", "stale")
        self.play(OURSELVES, "--update", status=1)
        self.assertEqual(self.read("golden/a.jsonl"), "stale")
        self.assertIn("sightline-game-trace", self.read(GOLDEN))
        self.sightline("test", "--update")
        self.assertEqual(self.played(OURSELVES, fps="30,60")[0]["game"]["judged"],
                         {"rates": "passed", "golden": "passed", "model": "passed"})

    def test_a_game_may_differ_from_the_model_and_agree_with_itself(self):
        late = {fps: trace(sights(1.5, 2.5)) for fps in ("30", "60")}
        self.assertEqual(self.judged(late, status=1)["game"]["judged"],
                         {"rates": "passed", "model": "failed"})
        self.sightline("test", "--game", GAME, "--fps", "30,60", "--verdicts", "rates")

    def test_only_an_object_that_moves_near_the_line_excuses_a_blink_at_one_rate(self):
        traces = {fps: trace(sights(*times), end=9, supports=["moving_objects"])
                  for fps, times in [("30", [0]), ("60", [0, 6, 6.017])]}
        for aside, status in [(2, 0), (30, 1)]:
            self.scenario(f"""
                policy: {{archetypes: {{guard: {{sight: {{main: {{range: 9, fov: 90}}}}}}}}}}
                duration: 9s
                actors: {{guard: {{archetype: guard, at: [0, 0]}}, thief: {{at: [5, 0]}}}}
                level:
                  boxes:
                    fan: {{min: [2, 0, {aside}], max: [3, 3, {aside}], path: [{{t: 9, turn: 720}}]}}
                """)
            self.judge(traces, "--verdicts", "rates", status=status)


class StoredTraces(Project):
    def store(self, name, *events, reports=("sight", "state")):
        self.write(name, trace(events, reports, end=10))

    def test_diff_speaks_the_game_s_words(self):
        self.store("a", event(1, "state", to="Alert"), event(2, "state", to="Combat"))
        self.store("b", event(1, "state", to="Alert"), event(2.1, "state", to="Combat"))
        self.sightline("diff", "a", "a")
        self.assertIn("(Combat) 0.100 s later", self.sightline("diff", "a", "b", status=1))
        self.sightline("diff", "a", "b", "--tolerance", "0.1")

    def test_diff_passes_nothing_that_it_did_not_compare(self):
        self.store("silent")
        self.store("sight", *sights(1, 2), reports=["sight"])
        self.store("both", *sights(1, 2), event(3, "state", to="Alert"))
        self.assertEqual(self.unchecked("diff", "silent", "silent", status=1), ["quiet"])
        self.assertEqual(self.unchecked("diff", "sight", "both", status=1), ["state"])

    def test_explain_tells_the_state_its_cause_and_the_wall(self):
        self.write("scenarios/a.yaml", VISIT + WALL)
        self.sightline("explain", "scenarios/a.yaml", status=2)
        self.store("a", event(2, "state", to="Alert", cause="radio"))
        output = self.sightline("explain", "scenarios/a.yaml", "--trace", "a", "--at", "3")
        for part in ("Alert (detected), since 2.000 s", "radio", "500.0 cm away",
                     "'wall' hides all"):
            self.assertIn(part, output)

    def test_invariants_catch_sight_through_a_wall(self):
        self.write("scenarios/a.yaml", VISIT + WALL)
        for events, status in [(sights(1.1, 4), 1), (sights(1.1, 1.9), 0),
                               ([event(3, "state", to="Alert")], 1),
                               ([event(3, "state", to="Alert", cause="told")], 0),
                               ([{**one, "cause": "told"} for one in sights(1.1, 4)], 0)]:
            with self.subTest(events):
                self.store("a", *events)
                self.sightline("invariants", "scenarios/a.yaml", "a", status=status)

    def test_invariants_take_a_wall_where_it_is_at_the_time(self):
        self.store("a", *sights(1.1, 4))
        for keyframes, status in [("{t: 1s, at: [0, 0, 900]}", 0),
                                  ("{t: 0s, at: [0, 0, 900]}, {t: 1s, at: [50, 0, 0]}", 1)]:
            self.write("scenarios/a.yaml", VISIT + with_path(WALL, keyframes))
            self.sightline("invariants", "scenarios/a.yaml", "a", status=status)

    def test_invariants_without_walls_or_events_are_not_checked(self):
        for level, events in [("", sights(1, 2)), ("level: {scene: keep}", sights(1, 2)),
                              (WALL, [])]:
            self.write("scenarios/a.yaml", VISIT + level)
            self.store("a", *events)
            self.assertEqual(self.unchecked("invariants", "scenarios/a.yaml", "a", status=1),
                             ["line-of-sight"])
