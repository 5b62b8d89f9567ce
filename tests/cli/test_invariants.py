"""Each invariant fires on a right trace that is spoilt in one place."""

import json
import shlex

from sandbox import REPOSITORY, Sandbox, edited

# At 10 ticks a second the lookout sees the thief from tick 10 to 29, detects on 15, loses on 35
# and forgets on 55. Its alert reaches the post on 17 and the rear on 19, and expires on 35.
# The post hears a noise on tick 60, and forgets it on 70.
WATCH = """\
policy:
  tick_rate: 10
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      hearing: {range: 2}
      acquire: {delay: 0.5s}
      release: {delay: 0.5s}
      memory: {suspicious: 1s, lost: 2s}
      alerts: {range: 10, delay: 0.2s, expiry: 2s, hops: 2}
duration: 8s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  post: {archetype: guard, at: [-8, 0]}
  rear: {archetype: guard, at: [-16, 0]}
  thief:
    at: [50, 0]
    path: [{t: 1s, at: [5, 0], jump: true}, {t: 3s, at: [50, 9], jump: true}]
noises: [{t: 6s, source: thief, at: [-8, 1]}]
"""


class Invariants(Sandbox):
    def play(self, detail="full"):
        self.write("watch.yaml", WATCH)
        text = self.sightline("run", "watch.yaml", "--trace", "-", "--detail", detail)
        self.header, *self.events, self.end = map(json.loads, text.splitlines())

    def event(self, observer, tick, kind="state"):
        found = [event for event in self.events
                 if (event["observer"], event["tick"], event["event"]) == (observer, tick, kind)]
        self.assertEqual(len(found), 1, self.events)
        return found[0]

    def move(self, event, tick):
        event.update(tick=tick, t=tick / 10)

    def check(self, *flags, status=1):
        lines = [self.header, *sorted(self.events, key=lambda event: event["tick"]), self.end]
        self.write("watch.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
        return self.sightline("invariants", "watch.yaml", "watch.jsonl", *flags, status=status)

    def assert_breaks(self, invariant, cause):
        output = self.check()
        self.assertIn(f"invariant '{invariant}' is broken", output)
        self.assertIn(cause, output)

    def setUp(self):
        super().setUp()
        self.play()

    def test_the_right_trace_is_clean(self):
        self.assertNotIn("not checked", self.check(status=0))

    def test_the_goldens_are_clean(self):
        for name in ("keep/break_in", "alerts/no_echo", "hearing/footsteps"):
            self.sightline("invariants", REPOSITORY / f"scenarios/{name}.yaml",
                           REPOSITORY / f"golden/{name}.jsonl")

    def test_detection_without_evidence(self):
        self.event("post", 60)["to"] = "detected"
        self.assert_breaks("evidence", "detected without sight")

    def test_suspicion_without_evidence(self):
        self.events.remove(self.event("post", 60, "heard"))
        self.assert_breaks("evidence", "nothing sensed and no alert")

    def test_last_known_follows_the_target(self):
        self.event("lookout", 35)["last_known"]["at"] = [50, 0, 9]
        self.assert_breaks("last-known", "[50.000, 0.000, 9.000] by sight at 2.900 s")

    def test_last_known_is_dated_after_the_sighting(self):
        self.event("lookout", 35)["last_known"].update(at=[50, 0, 9], tick=30)
        self.assert_breaks("last-known", "at 3.000 s")

    def test_a_noise_gives_its_maker_away(self):
        self.event("post", 60)["last_known"]["at"] = [50, 0, 9]
        self.assert_breaks("last-known", "by hearing")

    def test_an_alert_tells_of_another_place(self):
        self.event("rear", 19, "alert")["at"] = [6, 0, 0]
        self.assert_breaks("last-known", "not where it stood at 1.500 s")

    def test_a_relay_renews_the_alert(self):
        self.event("rear", 19, "alert")["expires"] = 36
        self.assert_breaks("alert-life", "lasts until 3.600 s")

    def test_an_alert_stays(self):
        self.events = [event for event in self.events
                       if event["observer"] != "rear" or event["tick"] < 35]
        self.assert_breaks("alert-life", "still held at 8.000 s")

    def test_an_alert_goes_a_tick_late(self):
        self.move(self.event("rear", 35, "alert_expired"), 36)
        self.assert_breaks("alert-life", "still held")

    def test_an_alert_goes_too_far(self):
        self.event("rear", 19, "alert")["hops"] = 3
        self.assert_breaks("alert-life", "3 hops, but alerts.hops is 2")

    def test_a_relay_restarts_the_count(self):
        self.event("rear", 19, "alert")["hops"] = 1
        self.assert_breaks("alert-life", "'post' passes an alert on")

    def test_each_delay_one_tick_short(self):
        for observer, tick, kind, key in (
                ("lookout", 15, "state", "acquire.delay"),
                ("lookout", 35, "state", "release.delay"),
                ("lookout", 55, "state", "memory.lost"), ("post", 70, "state", "memory.suspicious"),
                ("post", 17, "alert", "alerts.delay")):
            with self.subTest(key):
                self.play()
                self.move(self.event(observer, tick, kind), tick - 1)
                self.assert_breaks("delay", key)

    def test_too_few_samples(self):
        self.write("watch.yaml", edited(WATCH, "acquire: {", "acquire: {samples: 7, "))
        self.assert_breaks("delay", "7 samples")
        self.write("watch.yaml", edited(WATCH, "acquire: {", "acquire: {samples: 6, "))
        self.check(status=0)

    def test_lost_in_plain_sight(self):
        self.events.remove(self.event("lookout", 30, "sight"))
        self.assert_breaks("delay", "lost while it is seen")

    def test_a_tolerance_forgives_that_much_and_no_more(self):
        self.move(self.event("lookout", 55), 53)
        self.check("--tolerance", "0.2s", status=0)
        self.move(self.event("lookout", 53), 50)
        self.assertIn("memory.lost", self.check("--tolerance", "0.2s"))

    def test_illegal_changes(self):
        for change, cause in (({"to": "suspicious"}, "no rule allows"),
                              ({"from": "suspicious"}, "but it was detected"),
                              ({"target": "post"}, "no such pair")):
            with self.subTest(cause):
                self.play()
                self.event("lookout", 35).update(change)
                self.assert_breaks("legal-change", cause)

    def test_detection_below_the_threshold(self):
        self.event("lookout", 15)["meter"] = 99.99
        self.assert_breaks("legal-change", "meter at 99.990")

    def test_states_alone_show_less_and_say_so(self):
        self.play("states")
        self.check(status=1)
        self.assertEqual(self.unchecked("invariants", "watch.yaml", "watch.jsonl", status=1),
                         ["sight", "heard", "alert", "last_known"])
        self.check("--accept", "sight,heard,alert,last_known", status=0)
        self.move(self.event("lookout", 15), 14)
        self.assert_breaks("delay", "acquire.delay")

    def test_a_game_that_gives_only_the_required_keys(self):
        lines = [
            {"format": "sightline-game-trace", "version": 1,
             "reports": ["sight", "state", "last_known"]},
            {"t": 1.01, "event": "sight", "visible": True},
            {"t": 1.01, "event": "state", "to": "suspicious", "last_known": {"at": [5, 0, 0]}},
            {"t": 1.42, "event": "state", "to": "detected", "last_known": {"at": [5, 0, 0]}},
            {"t": 3.01, "event": "sight", "visible": False},
            {"t": 3.21, "event": "state", "to": "lost", "last_known": {"at": [5, 0, 0]}},
            {"event": "end", "t": 8}]
        for line in lines[1:-1]:
            line.update(observer="lookout", target="thief")
        self.write("game.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
        game = shlex.join(["cp", str(self.folder / "game.jsonl"), "{trace}"])
        for output in (
                self.sightline("invariants", "watch.yaml", "game.jsonl", "--tolerance", "20ms",
                               status=1),
                self.sightline("test", "watch.yaml", "--fps", 60, "--tolerance", "20ms",
                               "--game", "sh -c " + shlex.quote(game) + " {job}", status=1)):
            self.assertIn("invariant 'delay' is broken: lookout -> thief, at 3.210 s", output)
            self.assertEqual(output.count("is broken"), 1, output)

    def test_another_tick_rate_needs_a_tolerance(self):
        self.write("watch.yaml", edited(WATCH, "tick_rate: 10", "tick_rate: 25"))
        self.assertIn("--tolerance", self.check(status=2))
        self.check("--tolerance", "0.1s", status=0)
