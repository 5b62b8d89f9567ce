"""Requirements: each is kept at the policy's worst case, and broken one step past it."""

from policies import GUARD
from sandbox import Sandbox, edited


EARS = "    hearing: {range: 8, amount: 10, cap: 75}\n"
RADIO = "  radio: {alerts: {range: 40, expiry: 9s}}\n"


class Requirements(Sandbox):
    def judge(self, policy, promise, status):
        self.write("guard.yaml", policy)
        self.write("guard.requirements.yaml", f"requirements:\n  it: {{for: guard, {promise}}}\n")
        return self.sightline(
            "certify", "guard.yaml", "--emit", "out", "--fps", "30", status=status)

    def assert_limit(self, policy, promise, kept, broken):
        self.assertIn("kept   it, guard", self.judge(policy, promise % kept, 0))
        self.assertFalse((self.folder / "out/broken.it.guard.yaml").exists())
        output = self.judge(policy, promise % broken, 1)
        self.assertIn("guard.requirements.yaml:2:7: it is broken by guard", output)
        self.assertIn("This scenario shows it", output)
        shown = self.sightline("test", "out/broken.it.guard.yaml", status=1)
        self.assertIn("expectation not met", shown)

    def test_first_detection(self):
        self.assert_limit(GUARD, "never_detects_under: %s, except: reacquisition", 2.05, 2.051)

    def test_reacquisition_counts(self):
        # 21 ticks of decay leave 79 points; the ninth tick fills the meter, and two more pass.
        self.assert_limit(GUARD, "never_detects_under: %s", 0.5, 0.501)

    def test_noise_counts_only_where_it_is_heard(self):
        promise = "never_detects_under: %s, except: reacquisition, beyond: "
        # From the cap, ten more ticks fill the meter.
        self.assert_limit(GUARD + EARS, promise + "7.999", 0.6, 0.601)
        self.assert_limit(GUARD + EARS, promise + "8", 2.05, 2.051)

    def test_gain_factors_count_at_their_greatest(self):
        policy = edited(GUARD, "gain: 50", """gain: 50, by_stance: {run: {factor: 2}},
            gain_by_distance: [{distance: 2, factor: 2}, {distance: 4, factor: 1}]""")
        promise = "never_detects_under: %s, except: reacquisition"
        # Ten points a tick fill the meter on tick 9, and five on tick 19. Two more pass.
        self.assert_limit(policy, promise, 0.55, 0.551)
        self.assert_limit(policy, promise + ", beyond: 4", 1.05, 1.051)

    def test_a_sight_that_needs_another_target_counts(self):
        hunt = "      hunt: {range: 5, fov: 90, when: [lost]}\n"
        policy = edited(GUARD, "      main:", hunt + "      main:")
        self.assert_limit(policy, "never_detects_under: %s, except: reacquisition", 0.1, 0.101)

    def test_a_sight_that_stops_on_detection_needs_an_heir(self):
        calm = edited(GUARD, "gain: 50", "gain: 50, when: [unknown, suspicious]")
        heir = "      hunt: {range: %s, fov: 90, when: [detected]}\n      main:"
        self.judge(edited(calm, "      main:", heir % 10), "survives_cover: 1", 0)
        output = self.judge(edited(calm, "      main:", heir % 8), "survives_cover: 1", 1)
        self.assertIn("sight 'main' stops on detection", output)
        self.sightline("test", "out/broken.it.guard.yaml", status=1)

    def test_calm_takes_in_the_suspicion_of_hidden_damage(self):
        policy = "archetypes: {guard: {memory: {suspicious: 7s, lost: 1s}}}"
        self.assert_limit(policy, "calm_within: %s", 7, 6.999)

    def test_alerts_travel_only_where_they_are_listened_to(self):
        # The guard's 15 m after a wind-up, and then the radio's 40 m.
        policy = edited(GUARD, "hops: 5", "hops: 2, windup: 3s") + RADIO
        self.assert_limit(policy, "alerts_stay_within: %s", 55, 54.999)
        deaf = edited(policy, "expiry: 9s", "expiry: 9s, channel: radio")
        self.assert_limit(deaf, "alerts_stay_within: %s", 30, 29.999)
        self.assert_limit(deaf, "calm_within: %s", 5.2, 5.199)

    def test_bare_lengths_are_in_the_policys_unit(self):
        self.assert_limit("space: unreal\n" + edited(GUARD, "range: 15", "range: 1500"),
                          "alerts_stay_within: %s", 3000, 2999)

    def test_a_ring_that_acquires_detects_at_once(self):
        policy = GUARD + "    hearing: {range: 30, acquires: true}\n"
        self.assert_limit(policy, "never_detects_under: 0.01, beyond: %s", 30, 29.999)

    def test_the_verdict_says_when_the_distance_is_a_walk(self):
        policy = GUARD + "    hearing: {range: 5, acquires: true, propagation: navmesh}\n"
        promise = "never_detects_under: 0.4, beyond: 5"
        note = "the distance is the walk over the navmesh"
        self.assertRegex(self.judge(policy, promise, 0), f"kept   it, guard.*{note}")
        self.assertNotIn(note, self.judge(policy, promise + ", except: noise", 0))
        self.assertNotIn(note, self.judge(edited(policy, "navmesh", "direct"), promise, 0))

    def test_cover_is_half_open(self):
        # Lost on the 11th unseen tick, which is the one 0.5 s after the first.
        policy = "archetypes:\n  guard:\n    sight: {main: {range: 15, fov: 90}}\n"
        self.assert_limit(policy + "    release: {delay: 0.5}\n", "survives_cover: %s", 0.5, 0.501)

    def test_the_quickest_sight_that_reaches_counts(self):
        policy = edited(GUARD, "    meter:", "      near: {range: 5, fov: 200}\n    meter:")
        self.assert_limit(policy, "never_detects_under: 0.4, beyond: %s", 5, 4.999)

    def test_cover_that_straddles_samples(self):
        # Lost on the 19th unseen tick. 17 ticks of cover can hide five samples, and so 20 ticks.
        policy = edited(GUARD, "{delay: 1s}", "{delay: 0.9s}")
        self.assert_limit(policy, "survives_cover: %s", 0.8, 0.801)

    def test_cover_on_the_least_meter(self):
        # Detected at 60 + 2 x 2.5 points, which take 24 ticks to fall to 41.
        policy = edited(edited(GUARD, "{delay: 1s}", "{threshold: 41}"), "interval: 0.2s, ", "")
        policy = edited(policy, "{delay: 0.1s}", "{delay: 0.1s, threshold: 60}")
        self.assert_limit(policy, "survives_cover: %s", 1.15, 1.151)

    def test_calm(self):
        self.assert_limit(GUARD, "calm_within: %s", 5.2, 5.199)
        longer = edited(GUARD, "suspicious: 3s", "suspicious: 7s")
        self.assert_limit(longer, "calm_within: %s", 7, 6.999)

    def test_calm_waits_for_the_alerts_of_others(self):
        self.assert_limit(GUARD + RADIO, "calm_within: %s", 9, 8.999)

    def test_reach(self):
        self.assert_limit(GUARD, "alerts_stay_within: %s", 30, 29.999)

    def test_reach_through_other_archetypes(self):
        # One hop of its own, and four by radio that take a tick each.
        self.assert_limit(GUARD + RADIO, "alerts_stay_within: %s", 175, 174.999)

    def test_test_passes_over_the_file(self):
        self.judge(GUARD, "calm_within: 20s", 0)
        self.sightline("test", ".", "--fps", "30")

    def test_bad_requirements_are_refused(self):
        for promise, cause in [
                ("beyond: 5", "this promises nothing"),
                ("calm_within: 1, survives_cover: 1", "makes one promise"),
                ("calm_within: 1, beyond: 5", "only with never_detects_under"),
                ("calm_whithin: 1", "calm_within"),
                ("survives_cover: 0", "above 0"),
                ("never_detects_under: 1, except: luck", "unknown exception")]:
            with self.subTest(promise):
                self.assertIn(cause, self.judge(GUARD, promise, 2))
        output = self.judge(edited(GUARD, "guard:", "dog:"), "calm_within: 1", 2)
        self.assertIn("unknown archetype 'guard'", output)
