"""How a game's trace is judged. In GLIMPSE the thief is in view from 1 s to 2 s."""

import json
import shlex

from mock_game import GAME, OURSELVES, GameSandbox, event, sights, trace
from sandbox import GLIMPSE, REPOSITORY, edited

SILENT = edited(GLIMPSE, "range: 10", "range: 1")
# The thief walks off at 2 m/s, and is last within range at 2.5 s.
WALK = GLIMPSE.split("    at: [-5")[0] + "    at: [5, 0]\n    path: [{t: 3s, at: [11, 0]}]\n"
# The guard sees the thief at 1 s and tells its mate, who holds the alert from 1.05 s to 1.5 s.
ALERT = edited(edited(GLIMPSE, "duration", "      alerts: {range: 9, expiry: 0.5s}\nduration"),
               "  thief:", "  mate: {archetype: guard, at: [0, 8], facing: 90}\n  thief:")


class Departures(GameSandbox):
    def test_a_game_that_agrees_passes_and_the_rest_is_shown_as_not_checked(self):
        self.assertEqual(self.judged(trace(sights(1, 2)))["game"], {
            "verdicts": {"30": "ok"}, "depends_on_frame_rate": False, "compared": {"sight": 2},
            "judged": {"model": "passed"}})
        self.assertCountEqual(self.unchecked("test", "--fps", "30", "--game", GAME, status=1),
                              ["state", "last_known", "primary"])

    def test_each_kind_is_named(self):
        for times, verdict in [((1.05, 2), "late"), ((1, 1.95), "early"), ((1,), "missed"),
                               ((), "missed"), ((0.2, 0.3, 1, 2), "extra"), ((1, 2, 3), "extra")]:
            with self.subTest(times):
                self.assert_verdicts(self.judged(trace(sights(*times)), status=1), verdict)

    def test_the_table_and_the_details_are_for_people(self):
        output = self.judge(trace(sights(1.05, 2)), status=1)
        self.assertRegex(output, r"\nscenarios/a.yaml +late\n")
        self.assertIn("late: guard sees thief 0.050 s later (at 1.050 s, not 1.000 s)", output)

    def test_an_exact_tie_fails_only_on_request(self):
        # At 2.5 s the thief is exactly 10 m away.
        self.scenario(WALK + "expect: [{t: 2.5s, visible: true}]\n")
        self.assert_verdicts(self.judged(trace(sights(0, 2.5))), "tie")
        self.assert_verdicts(self.judged(trace(sights(0, 2.5)), "--strict-ties", status=1), "tie")
        self.assert_verdicts(self.judged(trace(sights(0, 2.45)), status=1), "early")

    def test_no_tolerance_excuses_an_expectation(self):
        self.scenario(GLIMPSE + "expect: [{t: 1s, visible: true}]\n")
        self.judge(trace(sights(0.95, 2.05)), "--tolerance", "0.1")
        self.assert_verdicts(self.judged(trace(sights(1.05, 2)), "--tolerance", "0.1", status=1),
                             "unmet")

    def test_by_default_only_rounding_is_forgiven(self):
        self.judge(trace(sights(0.9995, 2.0005)))
        self.judge(trace(sights(1, 2.0006)), status=1)

    def test_the_tolerance_is_inclusive(self):
        self.judge(trace(sights(0.9, 2.1)), "--tolerance", "100ms")
        self.judge(trace(sights(1, 2.101)), "--tolerance", "100ms", status=1)

    def test_rates_that_are_each_near_the_reference_may_be_too_far_apart(self):
        traces = {"30": trace(sights(1.1, 2)), "60": trace(sights(1, 2)),
                  "144": trace(sights(0.9, 2))}
        result = self.judged(traces, "--tolerance", "0.1", status=1)
        self.assert_verdicts(result, "differs", "ok", "differs", by_rate=True)
        again = self.results(*shlex.split(result["reproduce"])[1:], status=1)
        self.assert_verdicts(again[0], "differs", "differs", by_rate=True)

    def test_a_broken_invariant_shows_in_the_table(self):
        # Each event is near the reference's, but the detection comes long before the sighting.
        early = [event(0.8, "state", to="detected"), event(1.2, "sight", visible=True),
                 event(2, "sight", visible=False), event(2, "state", to="lost")]
        self.assert_verdicts(self.judged(trace(early, ["sight", "state"]), "--tolerance", "0.2",
                                         status=1), "invariant")

    def test_only_what_differs_between_rates_depends_on_them(self):
        late = trace(sights(1.05, 2))
        self.assert_verdicts(self.judged({"30": late, "60": late}, status=1), "late", "late")
        self.assert_verdicts(self.judged({"30": late, "60": trace(sights(1, 2))}, status=1),
                             "late", "ok", by_rate=True)

    def test_a_last_known_position_may_be_off_by_what_the_target_moves_in_the_tolerance(self):
        self.scenario(WALK)

        def knowing(x):
            return trace([event(0, "state", to="detected", last_known={"at": [5, 0, 0]}),
                          event(2.55, "state", to="lost", last_known={"at": [x, 0, 0]})],
                         ["state", "last_known"])
        self.assertEqual(self.judged(knowing(10.001))["game"]["compared"],
                         {"state": 2, "last_known": 2})
        self.assert_verdicts(self.judged(knowing(10.1), status=1), "wrong")
        self.judge(knowing(10.1), "--tolerance", "0.05")
        self.judge(knowing(10.11), "--tolerance", "0.05", status=1)

    def test_an_alert_is_held_to_its_origin_and_expiry(self):
        self.scenario(ALERT)

        def alerted(**keys):
            about = {"observer": "mate", "origin": "guard"}
            return trace([event(1.05, "alert", **{**about, "expires": 1.5, **keys}),
                          event(1.5, "alert_expired", **about)], ["alert"])
        self.judge(alerted(hops=1, observed=1, sense="sight", at=[5, 0, 0]))
        for keys in ({"expires": 1.55}, {"origin": "mate"}, {"hops": 2}, {"from": "mate"},
                     {"observed": 1.05}, {"sense": "touch"}, {"at": [5, 0, 0.002]}):
            with self.subTest(keys):
                self.assert_verdicts(self.judged(alerted(**keys), status=1), "wrong")

    def test_a_measurement_is_compared_only_without_a_tolerance(self):
        text = trace([event(1, "sight", visible=True, distance=5.002), *sights(1, 2)[1:]])
        self.assert_verdicts(self.judged(text, status=1), "wrong")
        self.judge(text, "--tolerance", "0.1")

    def test_noises_of_one_time_come_in_any_order(self):
        self.scenario(edited(GLIMPSE, "sight: {main: {range: 10, fov: 90}}", "hearing: {range: 9}")
                      + "noises: [{t: 1, source: thief, at: [1, 0]}, {t: 1, source: thief}]\n")
        self.judge(trace([event(1, "heard", at=[x, 0, 0]) for x in (5, 1)], ["heard"]))
        self.judge(trace([event(1, "heard", at=[5, 0, 0])], ["heard"]), status=1)

    def test_an_unnamed_sight_is_any_sight(self):
        # At 1.5 s one sight takes over from the other.
        sight = "far: {range: 10, fov: 10}, near: {range: 3, fov: 180}"
        self.scenario(edited(edited(GLIMPSE, "main: {range: 10, fov: 90}", sight), "      - {t: 2s",
                             "      - {t: 1.5s, at: [1, 1], jump: true}\n      - {t: 2s"))
        self.judge(trace(sights(1, 2)))
        self.judge(trace([{**flip, "sight": "far"} for flip in sights(1, 2)]), status=1)

    def test_poses_by_frame_get_the_scenario_s_tolerance(self):
        self.scenario(GLIMPSE + "loop: {poses: frame, fps: [30], tolerance: 0.2s}\n")

        def lost_at(time):
            return trace([event(1, "state", to="detected"), event(time, "state", to="lost")],
                         ["state"])
        self.judge(lost_at(2.2))
        self.assert_verdicts(self.judged(lost_at(2.25), status=1), "late")


class ExpectationsByFrame(GameSandbox):
    """The scenario lets every change drift by 0.5 s, so only an expectation can fail."""

    def expect(self, expectation, text=GLIMPSE):
        self.scenario(
            text + f"loop: {{poses: frame, fps: [30], tolerance: 0.5s}}\nexpect: [{expectation}]\n")

    @staticmethod
    def states(*times):
        return trace([event(time, "state", to=state)
                      for time, state in zip(times, ("detected", "lost"))], ["state"])

    def test_each_key_is_judged_and_no_tolerance_excuses(self):
        # In each, a shift of 0.2 s meets the expectation.
        for expectation, times in [
                ("{t: 1, state: detected}", (1.2, 2)),
                ("{during: [0, 0.95], never: detected}", (0.8, 2)),
                ("{during: [1, 1.5], at_least: suspicious}", (1.2, 2)),
                ("{during: [1.5, 2], becomes: lost}", (1, 2.2)),
                ("{during: [1.05, 1.95], changes: 0}", (1.2, 2)),
                ("{during: [1, 2], sequence: [detected, lost]}", (0.8, 2))]:
            with self.subTest(expectation):
                self.expect(expectation)
                game = self.states(*times)
                result = self.judged(game, status=1)
                self.assert_verdicts(result, "unmet")
                self.assertEqual(result["problems"][0]["line"], 14)
                self.judge(game, "--tolerance", "0.2", status=1)

    def test_only_what_the_game_reports_is_judged(self):
        self.expect("{t: 1, visible: true}")
        self.assert_verdicts(self.judged(trace(sights(1.05, 2)), status=1), "unmet")
        self.judge(trace(sights(1, 2.05)))
        self.judge(self.states(1.2, 2))
        self.expect("{t: 1, state: detected}")
        self.judge(trace(sights(1.05, 2)))


class NothingPassesUnchecked(GameSandbox):
    def test_a_game_that_reports_nothing_fails(self):
        self.assertEqual(self.judged(trace([], []), status=1)["outcome"], "not_checked")

    def test_declaring_what_never_happens_checks_nothing(self):
        result = self.judged(trace([], ["touch", "damage", "heard"]), status=1)
        self.assertEqual(result["outcome"], "quiet")
        result = self.judged(trace(sights(1, 2), ["sight", "touch"]))
        self.assertEqual(result["game"]["compared"], {"sight": 2})

    def test_silence_alone_fails_and_never_counts_as_passed(self):
        self.scenario(SILENT)
        self.play(OURSELVES, status=1)
        self.play(OURSELVES, "--accept", "quiet", status=2)
        self.play(OURSELVES, "scenarios/a.yaml", status=1)
        self.play(OURSELVES, "scenarios/a.yaml", "--accept", "quiet")
        self.assert_verdicts(self.judged(trace(sights(1, 2)), status=1), "extra")
        self.scenario(GLIMPSE, "b")
        self.assertEqual([one["outcome"] for one in self.played(OURSELVES)], ["quiet", "passed"])

    def test_a_tolerance_that_swallows_the_run_is_refused(self):
        self.judge(trace(sights(1, 2)), "--tolerance", "3s", status=2)
        self.judge(trace([]), "--tolerance", "2.9s", status=1)
        self.judge(trace(sights(1)), "--tolerance", "1.5s", status=1)
        self.judge(trace(sights(1)), "--tolerance", "1.5s", "--accept", "run-end")

    def test_a_scenario_that_fails_by_itself_fails_with_a_game(self):
        self.write("scenarios/a.yaml", GLIMPSE + "expect: [{never: lost}]\n")
        self.assert_verdicts(self.played(OURSELVES, status=1)[0], "ok")

    def test_each_unsupported_feature_excuses_only_the_scenarios_that_use_it(self):
        def in_sight(keys):
            return edited(GLIMPSE, "fov: 90", "fov: 90, " + keys)

        def in_guard(line):
            return edited(GLIMPSE, "duration", f"      {line}\nduration")
        users = {
            "navmesh": in_sight("los: navmesh")
            + f"level: {{navmesh: '{REPOSITORY}/scenarios/levels/pit.navmesh'}}\n",
            "doors": GLIMPSE + "level: {boxes: {a: {min: [9, 9], max: [9, 1, 10], present: []}}}\n",
            "layers": in_sight("ignores: [glass]"),
            "pitch": edited(GLIMPSE, "at: [0, 0]", "at: [0, 0], pitch: 1"),
            "body_points": GLIMPSE + "    body: {points: [1, 1.7]}\n",
            "several_sights": edited(GLIMPSE, "{main:", "{near: {range: 1, fov: 9}, main:"),
            "lose_cone": in_sight("lose_fov: 91"),
            "apex_range": in_sight("range_from: apex"),
            "speed_gate": in_sight("min_speed: 1"),
            "interval": in_sight("interval: 0.1"),
            "delays": in_guard("release: {delay: 1ms}"),
            "samples": in_guard("acquire: {samples: 2}"),
            "meter": in_guard("meter: {decay: 5}"),
            "hearing": in_guard("hearing: {range: 1}") + "noises: [{t: 0, source: thief}]\n",
            "touch": in_guard("touch: true"),
            "damage": GLIMPSE + "damage: [{t: 0, source: thief, victim: guard}]\n",
            "alerts": ALERT}
        for feature, text in users.items():
            self.scenario(text, "with_" + feature)
        game = trace(sights(1, 2), unsupported=list(users))
        self.judge(game, "--accept", ",".join(list(users)[1:]), status=1)
        results = json.loads(self.judge(game, "--accept", ",".join(users), "--json"))["results"]
        self.assertEqual(
            {one["file"]: one["accept"][:-1] for one in results if one["game"]},
            {"scenarios/a.yaml": [], **{f"scenarios/with_{name}.yaml": [name] for name in users}})
        self.judge(trace([], unsupported=["pitch"]), "scenarios/with_pitch.yaml", status=1)


class OurOwnTraces(GameSandbox):
    def test_each_detail_reports_what_it_holds(self):
        states = self.played(OURSELVES + "--detail states", "--accept", "sight,last_known,primary")
        self.assertEqual(states[0]["game"]["compared"], {"state": 2})
        self.assertEqual(self.played(OURSELVES + "--detail events")[0]["game"]["compared"],
                         {"sight": 2, "state": 2, "last_known": 2, "primary": 1})

    def test_a_glimpse_that_our_runtime_misses_between_frames_may_be_missed(self):
        # The frames at 1 s and 1.5 s step over it. It is too short to change a state.
        brief = edited(edited(GLIMPSE, "t: 1s", "t: 1.1s"), "t: 2s", "t: 1.2s")
        slow = edited(edited(brief, "fov: 90}}", "fov: 90, gain: 1}}"), "duration",
                      "      meter: {suspicious: 50, decay: 1}\nduration")
        self.scenario(slow + "loop: {poses: frame, fps: [2]}\n")
        self.scenario(GLIMPSE, "b")
        self.assert_verdicts(self.played(OURSELVES + '--fps "$fps"', fps="2,30")[0], "ok", "ok")
