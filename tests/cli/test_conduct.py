"""Behaviour in traces, diff, the client view and expectations."""

import json

from sandbox import Sandbox, edited

# The knight starts its cut at once. The window is ticks 4 to 8, and the blade comes within
# asin(0.4 / 2) = 11.5 degrees of the thief on tick 6. It walks from tick 20, 0.15 m a tick.
DUEL = """\
policy:
  behavior:
    graphs:
      duel:
        start: fight
        modes:
          fight: {graph: moves, transitions: [{when: {in_mode_for: 1s}, to: leave}]}
          leave: {tasks: {do: patrol, pause: 5s}}
      moves: {start: melee, modes: {melee: {tasks: act}}}
    action_sets:
      sword:
        actions:
          cut: {weight: 0.25, duration: 0.5s, cooldown: never, strike: {from: 0.2s, to: 0.4s}}
  archetypes:
    knight:
      sight: {main: {range: 10, fov: 360}}
      behavior: {graph: duel, actions: sword}
duration: 2s
golden: none
actors:
  knight: {archetype: knight, at: [0, 0], behavior: {patrol: [[0.3, 0]]}}
  thief: {at: [2, 0]}
"""
WITH_ROLES = edited(DUEL, "actions: sword", "actions: sword, roles: {}")


def line(tick, event, rest):
    return f'{{"tick":{tick},"t":{tick / 20:.3f},"event":"{event}","actor":"knight",{rest}}}'


POSES = [line(tick, "pose", f'"at":[{x},0.000,0.000],"facing":0.000')
         for tick, x in ((0, "0.000"), (21, "0.150"), (22, "0.300"))]
HIT = line(6, "hit", '"target":"thief","action":"cut","damage":10,"health":90,"parried":false')
END = line(10, "action_end", '"action":"cut","interrupted":false')


class Traces(Sandbox):
    def trace(self, name, text, *flags):
        self.write("a.yaml", text)
        self.sightline("run", "a.yaml", "--trace", name, *flags)
        return self.read(name).splitlines()

    def test_the_lines_have_the_documented_bytes(self):
        goal = '"goal":[0.300,0.000,0.000]'
        self.assertEqual([one for one in self.trace("a", DUEL) if '"actor"' in one], [
            line(0, "mode", '"from":"none","to":"fight/melee"'),
            line(0, "action", '"target":"thief","action":"cut","by":"utility","factors":'
                 '{"weight":0.25,"distance":1,"angle":1,"health":1,"novelty":1,"chain":1,'
                 '"runtime":1,"jitter":1,"score":0.25}'),
            POSES[0], HIT, END,
            line(20, "mode", '"from":"fight/melee","to":"leave"'),
            line(20, "travel", f'"status":"started","at":[0.000,0.000,0.000],{goal}'),
            line(21, "travel", f'"status":"arrived","at":[0.300,0.000,0.000],{goal}'),
            *POSES[1:]])

    def test_lesser_details_leave_measurements_out_and_agree_with_the_full_trace(self):
        self.trace("full", DUEL)
        events = "".join(self.trace("events", DUEL, "--detail", "events"))
        self.assertIn(HIT, events)
        self.assertNotRegex(events, "factors|pose")
        self.assertNotIn("actor", "".join(self.trace("states", DUEL, "--detail", "states")))
        self.sightline("diff", "full", "events")
        self.sightline("diff", "states", "full")

    def test_diff_tells_each_kind_of_change_and_only_the_first_stray_pose(self):
        self.trace("a", DUEL)
        for old, new, phrase in (
                ("0.25", "0.5", "knight starts cut against thief at 0.000 s, but differently: "
                 "weight 0.5, not 0.25; score 0.5, not 0.25"),
                ("0.4s}", "0.4s, damage: 7}", "damage 7, not 10; health left 93, not 90"),
                ("0.4s}", "0.4s, reach: 1}", "missing: knight hits thief with cut at 0.300 s"),
                ("for: 1s", "for: 1.5s", "knight enters leave 0.500 s later")):
            self.trace("b", edited(DUEL, old, new))
            output = self.sightline("diff", "a", "b", status=1)
            self.assertIn(phrase, output)
        self.assertEqual(output.count("knight moves"), 1)

    def test_a_damaged_line_is_refused_with_its_place(self):
        text = "\n".join(self.trace("a", DUEL))
        for old, new in ((',"parried":false', ""), ('"arrived"', '"lost"'), ('"chain":1', '"x":1'),
                         ('"weight":0.25', '"weight":-1'), ('"full"', '"events"'),
                         ('"actor":"knight"', '"actor":null')):
            self.write("b", edited(text, old, new))
            self.assertRegex(self.sightline("diff", "a", "b", status=2), r"b:\d+:1: ")

    def test_the_client_view_holds_outcomes_only(self):
        lines = self.trace("client", DUEL, "--client")
        self.assertEqual(json.loads(lines[0])["view"], "client")
        self.assertEqual(lines[1:-1],
                         [line(0, "action", '"action":"cut"'), POSES[0], HIT, END, *POSES[1:]])
        self.assertNotRegex(self.sightline("run", "a.yaml", "--client"),
                            "detects|enters|against|score|goal")
        self.trace("same", edited(DUEL, "0.25", "0.5"))
        self.sightline("diff", "client", "same")
        self.trace("other", edited(DUEL, "[[0.3, 0]]", "[[0.4, 0]]"))
        self.assertIn("extra: knight moves", self.sightline("diff", "client", "other", status=1))

    def test_what_needs_awareness_refuses_a_client_view(self):
        self.trace("client", DUEL, "--client")
        self.trace("states", DUEL, "--detail", "states")
        for arguments in (("diff", "client", "client", "--tolerance", "1s"),
                          ("diff", "states", "client"),
                          ("invariants", "a.yaml", "client")):
            self.assertIn("client view", self.sightline(*arguments, status=2))
        self.sightline("run", "a.yaml", "--client", "--detail", "full", status=2)

    def test_the_timeline_tells_behaviour_without_each_step(self):
        self.write("a.yaml", DUEL)
        output = self.sightline("run", "a.yaml")
        self.assertIn("0.300 s  knight hits thief with cut: damage 10, health left 90", output)
        self.assertNotIn("moves", output)


class Expectations(Sandbox):
    def judge(self, expectations, status, text=WITH_ROLES):
        self.write("a.yaml", text + f"expect: [{', '.join(expectations)}]")
        return self.sightline("test", "a.yaml", "--fps", "30", status=status)

    def test_what_is_true_passes(self):
        self.judge([
            "{t: 0s, mode: fight, action: cut, role: attacker, state: detected}",
            "{mode: [fight/melee, leave], action: [cut, none], threat: 0}",
            "{enters: {fight: 1, fight/melee: 1, leave: [1, 2]}, modes: [fight/melee, leave]}",
            "{starts: cut, actions: [cut], hits: 1, target: thief}",
            "{during: [1s, 2s], starts: {cut: 0}, actions: []}",
            "{actor: thief, t: 1s, health: 90, at: [2, 0.1], within: 0.1}",
            "{t: 2s, target: thief, distance: 1.7, off_facing: 180}"], 0)

    def test_each_check_can_fail_and_says_what_happened(self):
        failures = {
            "{mode: fight}": "the mode was leave",
            "{t: 0s, mode: none}": "the mode was fight/melee",
            "{action: cut}": "the action was none",
            "{role: none}": "the role was attacker",
            "{actor: thief, health: 100}": "it was 90",
            "{threat: [0.5, 1]}": "wanted threat from 0.5 to 1",
            "{at: [0, 0]}": "it stood at [0.150, 0.000, 0.000]",
            "{target: thief, distance: [1.8, 2]}": "it was 1.700 m",
            "{target: thief, off_facing: [0, 179]}": "it was 180.000 deg",
            "{during: [1.5s, 2s], enters: leave}": "it entered no mode",
            "{modes: [fight, leave]}": "it entered fight/melee, leave",
            "{starts: {cut: 2}}": "wanted it to start cut 2 times",
            "{actions: []}": "wanted the actions []",
            "{hits: 0}": "wanted a number of hits 0"}
        output = self.judge(failures, 1)
        for phrase in failures.values():
            self.assertIn(phrase, output)

    def test_what_could_not_fail_or_is_misspelt_is_refused(self):
        for expectation, phrase in {
                "{enters: {figth: 0}}": "unknown mode 'figth'",
                "{mode: melee}": "unknown mode 'melee'",
                "{mode: leave/melee}": "unknown mode 'melee'",
                "{starts: {cur: 0}}": "unknown action 'cur'",
                "{starts: {}}": "name at least one",
                "{actor: thief, mode: none}": "'thief' has no archetype with a 'behavior'",
                "{threat: [0, 1]}": "could not fail",
                "{hits: [2, 1]}": "low is above high",
                "{distance: 2}": "it needs a 'target'",
                "{target: knight, hits: 0}": "not its own target",
                "{target: thief, mode: fight}": "no check here is about a target",
                "{actor: knight, observer: knight, hits: 1}": "not both"}.items():
            self.assertIn(phrase, self.judge([expectation], 2))
        idle = edited(DUEL, ", behavior: {patrol: [[0.3, 0]]}", "")
        self.assertIn("runs no behaviour", self.judge(["{mode: leave}"], 2, idle))

    def test_a_failure_speaks_in_the_space_of_the_scenario(self):
        text = ("space: unreal\npolicy: {archetypes: {guard: {touch: true}}}\nduration: 1s\n"
                "actors: {guard: {archetype: guard, at: [0, 0, 0]}, thief: {at: [10, 20, 0]}}\n")
        output = self.judge(["{actor: thief, at: [0, 0, 0]}", "{last_known: [0, 0, 0]}"], 1, text)
        self.assertIn("within 0.1 cm of [0.0, 0.0, 0.0]", output)
        self.assertIn("it stood at [10.0, 20.0, 0.0]", output)
        self.assertIn("last known was [10.0, 20.0, 0.0]", output)
