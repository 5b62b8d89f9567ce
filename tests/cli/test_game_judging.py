"""How a game's trace is judged. In GLIMPSE the thief is in view from 1 s to 2 s."""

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
        output = self.judge(trace(sights(1, 2)))
        self.assert_row(output, "ok")
        self.assertIn("events checked, over all rates: sight 2\n", output)
        self.assertCountEqual(self.unchecked("test", "--fps", "30", "--game", GAME, status=1),
                              ["state", "last_known", "primary"])

    def test_each_kind_is_named(self):
        for times, cell, detail in [
                ((1.05, 2), "late", "guard sees thief 0.050 s later (at 1.050 s, not 1.000 s)"),
                ((1, 1.95), "early", "guard stops seeing thief 0.050 s earlier"),
                ((1,), "missed", "guard stops seeing thief at 2.000 s"),
                ((), "missed", "guard sees thief at 1.000 s"),
                ((0.2, 0.3, 1, 2), "extra", "guard sees thief at 0.200 s"),
                ((1, 2, 3), "extra", "guard sees thief at 3.000 s")]:
            with self.subTest(times):
                output = self.judge(trace(sights(*times)), status=1)
                self.assert_row(output, cell)
                self.assertIn(f"{cell}: {detail}", output)

    def test_by_default_only_rounding_is_forgiven(self):
        self.judge(trace(sights(0.9995, 2.0005)))
        self.judge(trace(sights(1, 2.0006)), status=1)

    def test_the_tolerance_is_inclusive(self):
        self.judge(trace(sights(0.9, 2.1)), "--tolerance", "100ms")
        self.judge(trace(sights(1, 2.101)), "--tolerance", "100ms", status=1)

    def test_rates_that_are_each_near_the_reference_may_be_too_far_apart(self):
        traces = {"30": trace(sights(1.1, 2)), "60": trace(sights(1, 2)),
                  "144": trace(sights(0.9, 2))}
        output = self.judge(traces, "--tolerance", "0.1", status=1)
        self.assert_row(output, "differs ok differs depends on frame rate")
        command = shlex.split(output.split("reproduce: ")[1].splitlines()[0])
        self.assert_row(self.sightline(*command[1:], status=1),
                        "differs differs depends on frame rate")

    def test_a_broken_invariant_shows_in_the_table(self):
        # Each event is near the reference's, but the detection comes long before the sighting.
        early = [event(0.8, "state", to="detected"), event(1.2, "sight", visible=True),
                 event(2, "sight", visible=False), event(2, "state", to="lost")]
        self.assert_row(self.judge(trace(early, ["sight", "state"]), "--tolerance", "0.2",
                                   status=1), "invariant")

    def test_only_what_differs_between_rates_depends_on_them(self):
        late = trace(sights(1.05, 2))
        self.assert_row(self.judge({"30": late, "60": late}, status=1), "late late")
        self.assert_row(self.judge({"30": late, "60": trace(sights(1, 2))}, status=1),
                        "late ok depends on frame rate")

    def test_a_last_known_position_may_be_off_by_what_the_target_moves_in_the_tolerance(self):
        self.scenario(WALK)

        def knowing(x):
            return trace([event(0, "state", to="detected", last_known={"at": [5, 0, 0]}),
                          event(2.55, "state", to="lost", last_known={"at": [x, 0, 0]})],
                         ["state", "last_known"])
        self.assertIn("state 2, last_known 2", self.judge(knowing(10.001)))
        self.assertIn("wrong: guard loses thief at 2.550 s, but last known [10.100, 0.000, 0.000]",
                      self.judge(knowing(10.1), status=1))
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
                self.assert_row(self.judge(alerted(**keys), status=1), "wrong")

    def test_a_measurement_is_compared_only_without_a_tolerance(self):
        text = trace([event(1, "sight", visible=True, distance=5.002), *sights(1, 2)[1:]])
        self.assertIn("distance 5.002 m, not 5.000 m", self.judge(text, status=1))
        self.assertRegex(self.judge(text, "--tolerance", "0.1"), "not compared: why, distance")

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
        self.assert_row(self.judge(lost_at(2.25), status=1), "late")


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
                output = self.judge(game, status=1)
                self.assert_row(output, "unmet")
                self.assertRegex(output, r"a\.yaml:14:\d+: at fps 30: in the game, expectation not")
                self.judge(game, "--tolerance", "0.2", status=1)

    def test_only_what_the_game_reports_is_judged(self):
        self.expect("{t: 1, visible: true}")
        self.assertIn("but the target was not seen", self.judge(trace(sights(1.05, 2)), status=1))
        self.judge(trace(sights(1, 2.05)))
        self.judge(self.states(1.2, 2))
        self.expect("{t: 1, state: detected}")
        self.judge(trace(sights(1.05, 2)))


class NothingPassesUnchecked(GameSandbox):
    def test_a_game_that_reports_nothing_fails(self):
        output = self.judge(trace([], []), status=1)
        self.assert_row(output, "not checked: the game reports nothing")

    def test_declaring_what_never_happens_checks_nothing(self):
        output = self.judge(trace([], ["touch", "damage", "heard"]), status=1)
        self.assertIn("0 passed, 0 failed, 1 quiet", output)
        output = self.judge(trace(sights(1, 2), ["sight", "touch"]))
        self.assertIn("no such event was there to compare: touch\n", output)

    def test_silence_alone_fails_and_never_counts_as_passed(self):
        self.scenario(SILENT)
        self.play(OURSELVES, status=1)
        self.play(OURSELVES, "--accept", "quiet", status=2)
        self.play(OURSELVES, "scenarios/a.yaml", status=1)
        self.play(OURSELVES, "scenarios/a.yaml", "--accept", "quiet")
        self.assert_row(self.judge(trace(sights(1, 2)), status=1), "extra")
        self.scenario(GLIMPSE, "b")
        self.assertIn("1 passed, 0 failed, 1 quiet", self.play(OURSELVES))

    def test_a_tolerance_that_swallows_the_run_is_refused(self):
        self.judge(trace(sights(1, 2)), "--tolerance", "3s", status=2)
        self.judge(trace([]), "--tolerance", "2.9s", status=1)
        self.judge(trace(sights(1)), "--tolerance", "1.5s", status=1)
        self.judge(trace(sights(1)), "--tolerance", "1.5s", "--accept", "run-end")

    def test_a_scenario_that_fails_by_itself_fails_with_a_game(self):
        self.write("scenarios/a.yaml", GLIMPSE + "expect: [{never: lost}]\n")
        self.assert_row(self.play(OURSELVES, status=1), "ok the scenario fails without the game")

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
        output = self.judge(game, "--accept", ",".join(users))
        for feature in users:
            self.assertRegex(output, f"with_{feature}.yaml .* does not support {feature}\n")
        self.assertIn("1 passed, 0 failed, 17 not checked", output)
        self.judge(trace([], unsupported=["pitch"]), "scenarios/with_pitch.yaml", status=1)


class OurOwnTraces(GameSandbox):
    def test_each_detail_reports_what_it_holds(self):
        self.assertIn("rates: state 2\n", self.play(OURSELVES + "--detail states", "--accept",
                                                    "sight,last_known,primary"))
        self.assertIn("rates: sight 2, state 2, last_known 2, primary 1\n",
                      self.play(OURSELVES + "--detail events"))

    def test_a_glimpse_that_our_runtime_misses_between_frames_may_be_missed(self):
        # The frames at 1 s and 1.5 s step over it. It is too short to change a state.
        brief = edited(edited(GLIMPSE, "t: 1s", "t: 1.1s"), "t: 2s", "t: 1.2s")
        slow = edited(edited(brief, "fov: 90}}", "fov: 90, gain: 1}}"), "duration",
                      "      meter: {suspicious: 50, decay: 1}\nduration")
        self.scenario(slow + "loop: {poses: frame, fps: [2]}\n")
        self.scenario(GLIMPSE, "b")
        self.assert_row(self.play(OURSELVES + '--fps "$fps"', fps="2,30"), "ok ok")
