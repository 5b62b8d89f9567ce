"""sightline invariants, on stored traces. Each invariant is tested in harness/trace."""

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

    def setUp(self):
        super().setUp()
        self.play()

    def test_the_right_trace_is_clean(self):
        self.check(status=0)

    def test_the_goldens_are_clean(self):
        for name in ("keep/break_in", "alerts/no_echo", "hearing/footsteps"):
            self.sightline("invariants", REPOSITORY / f"scenarios/{name}.yaml",
                           REPOSITORY / f"golden/{name}.jsonl")

    def test_a_tolerance_forgives_that_much_and_no_more(self):
        self.move(self.event("lookout", 55), 53)
        self.check("--tolerance", "0.2s", status=0)
        self.move(self.event("lookout", 53), 50)
        self.assertIn("memory.lost", self.check("--tolerance", "0.2s"))

    def test_an_observer_that_swaps_its_archetype_is_not_checked(self):
        self.write("a.yaml", """\
            policy: {archetypes: {calm: {behavior: {}}, wild: {touch: true, behavior: {}}}}
            duration: 1s
            actors: {guard: {archetype: calm, at: [0, 0]}, thief: {at: [0.1, 0]}}
            behavior: {cues: [{t: 0.2s, actor: guard, become: wild}]}
            """)
        self.sightline("run", "a.yaml", "--trace", "a.jsonl")
        self.assertEqual(self.unchecked("invariants", "a.yaml", "a.jsonl", status=1), ["behavior"])
        self.sightline("invariants", "a.yaml", "a.jsonl", "--accept", "behavior")

    def test_states_alone_show_less_and_say_so(self):
        self.play("states")
        self.check(status=1)
        self.assertEqual(self.unchecked("invariants", "watch.yaml", "watch.jsonl", status=1),
                         ["sight", "heard", "alert", "last_known"])
        self.check("--accept", "sight,heard,alert,last_known", status=0)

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
