"""`sightline measure` on a game whose design and faults are known."""

import json
import sys
from pathlib import Path

from sandbox import Sandbox

GAME = Path(__file__).with_name("measured_game.py")


class Measure(Sandbox):
    def game(self, design="", fps=(30,), more="", marks="{jobs}"):
        command = f'"{sys.executable}" "{GAME}" {design} {marks}'
        self.write("sightline.yaml", f"game: {json.dumps(command)}\nfps: {list(fps)}\n{more}\n")

    def measure(self, *arguments, status=0):
        self.report = self.json("measure", "guard", *arguments, status=status)
        self.by_name = {result["name"]: result for result in self.report["results"]}

    def relations(self, status):
        findings = (result["finding"] for result in self.report["results"])
        return {one["kind"] for one in findings if one and one["status"] == status}

    def messages(self, name):
        return [problem["message"] for problem in self.by_name[name]["problems"]]

    def assert_figures(self, **wanted):
        """Each is a value and how far it may be missed."""
        for rate, figures in self.report["datasheet"]["fps"].items():
            for name, (value, within) in wanted.items():
                self.assertAlmostEqual(
                    figures[name]["value"], value, delta=within, msg=f"{name} at {rate}")

    def assert_shown(self, healthy, *names, verdict="promises"):
        """Just these were found, and each one's scenario tells the faulty game from the healthy."""
        self.assertEqual(self.relations("found"), set(names))
        arguments = ("test", "findings", "--verdicts", verdict)
        self.assertEqual(self.outcomes(*arguments, status=1), ["failed"] * len(names))
        self.game(healthy, fps=self.report["datasheet"]["fps"])
        self.sightline(*arguments)


class Datasheets(Measure):
    def test_figures_policy_and_golden(self):
        design = "hearing=9 alerts=14 close=2 once_seen=1.2"
        self.game(design, fps=(30, 60))
        self.measure("--update", "-o", "guard.yaml")
        self.assert_figures(
            range=(12, 0.24), fov=(100, 1), up=(50, 1), down=(50, 1), all_round=(2, 0.04),
            range_once_seen=(14.4, 0.28), fov_once_seen=(120, 1), detect=(1, 0.07), lose=(2, 0.07),
            cover=(2, 0.07), calm=(5, 0.07), hearing=(9, 0.18), alerts=(14, 0.28),
            alert_hops=(1, 0))
        self.assertEqual(len(self.relations("holds")), 22)
        self.assertEqual(json.loads(self.read("datasheets/guard.json")), self.report["datasheet"])
        self.sightline("lint", "guard.yaml")
        self.assertIn("range: 12m, fov: 100deg, lose_range: 14.4m", self.read("guard.yaml"))

        self.game(design + " range=9")
        self.measure(status=1)
        self.assertEqual(
            self.messages("datasheet guard"),
            ["sees 9.0 m, was 12.0 m", "once it has seen, sees 10.8 m, was 14.4 m"])

    def test_a_view_behind_and_absences_that_add_up(self):
        self.game("faults=mirrored,adds_absences")
        self.measure(status=1)
        self.assert_figures(fov=(100, 1), all_round=(12, 0.24))
        self.assert_shown("", "repeated")

    def test_chance_makes_no_finding_and_no_change(self):
        self.game("period=0.2 chance=0.4 seeded=0 reports=state")
        self.measure("--update")
        self.assertTrue(self.report["datasheet"]["random"])
        self.assert_figures(range=(12, 0.24), fov=(100, 1))
        self.measure()
        self.assertEqual(self.by_name["datasheet guard"]["outcome"], "passed")

    def test_requirements(self):
        self.write("promises.yaml", """\
            requirements:
              fair: {never_detects_under: 1.4s}
              fair_far_off: {never_detects_under: 1.4s, beyond: 5m}
              keeps_track: {survives_cover: 1.9s}
              calms: {calm_within: 4.9s}
              contained: {alerts_stay_within: 40m}
              of_another: {calm_within: 1s, for: dog}
            """)
        self.game("per_metre=0.1 alerts=14 relays=1", more="requirements: promises.yaml")
        self.measure(status=1)
        outcomes = {result["requirement"]["name"]: result["outcome"]
                    for result in self.report["results"] if result["requirement"]}
        self.assertEqual(outcomes, dict(fair="failed", fair_far_off="passed", keeps_track="passed",
                                        calms="failed", contained="failed"))


class Findings(Measure):
    def test_faults_of_time_and_of_caches(self):
        self.game("hearing=9 faults=one_sided,stale_door,credits_stall,deaf_after_load,"
                  "blind_after_respawn,budget,old_clock,keeps_meter")
        self.measure(status=1)
        self.assert_shown("hearing=9", "one_sided_wall", "door_opened", "door_shut", "stall",
                          "save_load", "respawn", "crowd", "after_an_hour", "repeated")

    def test_faults_of_geometry_and_of_polling(self):
        self.game("period=0.25 faults=turns_twice,runs_past,starts_behind,fixed_eye,drifts,"
                  "keeps_seeing reports=sight", fps=(30, 100))
        self.measure(status=1)
        self.assert_shown("period=0.25 reports=sight", "turned", "turned_there", "lifted",
                          "wall_behind_target", "wall_behind_guard", "poll_drift",
                          "seen_after_cover")

    def test_a_chance_for_each_frame(self):
        self.game("chance=0.03 detect=0 lose=0 search=0 reports=sight", fps=(25, 150))
        self.measure(status=1)
        self.assertEqual(self.relations("found"), {"frame_rate"})

    def test_accepted_findings(self):
        self.game("faults=x_ray,counts_frames supports= unsupported=doors", fps=(30, 60), more=(
            "findings: {seen_through.guard: a boss, frame_rate.dog: old, moved: was fixed}"))
        self.measure(status=1)
        self.assertEqual(self.relations("accepted"), {"seen_through"})
        self.assertEqual(self.relations("no_longer_found"), {"moved"})
        self.assertEqual(
            self.relations("not_tried"),
            {"seen_after_cover", "door_opened", "door_shut", "save_load", "respawn"})
        self.assert_shown("", "frame_rate", verdict="rates")


class NeverAPass(Measure):
    def test_a_game_that_notices_or_reports_nothing(self):
        for design, cause in (("range=0", "noticed no target"), ("reports=heard", "neither")):
            self.game(design, marks="{job} {trace}" if design == "range=0" else "{jobs}")
            self.measure("--update", status=1)
            self.assertIn(cause, self.messages("guard")[0])
            self.assertFalse((self.folder / "datasheets").exists())

    def test_a_game_that_does_not_start(self):
        self.game("colour=red")
        self.measure(status=3)
        self.assertIn("KeyError", self.by_name["broke.guard"]["problems"][0]["explanation"][-1])

    def test_a_game_that_breaks_on_some_probes(self):
        self.game("faults=crashes")
        self.measure("--update", status=3)
        self.assertIn("respawn: true", self.read("findings/broke.guard.yaml"))
        self.assertFalse((self.folder / "datasheets").exists())

    def test_bad_input_is_told_before_the_game_starts(self):
        self.game("colour=red", more="findings: {flicker: meant, turnd: meant}")
        self.assertRegex(self.sightline("measure", "guard", status=2),
                         r"sightline.yaml:3:\d+: findings: unknown finding 'turnd'.*'turned'")
        self.game("colour=red")
        self.write("mine.yaml", "archetypes: {}\n")
        for flags in (["-o", "mine.yaml"], ["--update", "--datasheet", "mine.yaml"],
                      ["--datasheet", "mine.yaml"], ["--datasheet", "missing.json"]):
            self.assertIn(flags[-1], self.sightline("measure", "guard", *flags, status=2))
        self.assertEqual(self.read("mine.yaml"), "archetypes: {}\n")
        self.assertIn("--game", self.sightline("measure", "guard", "--project", "none", status=2))
