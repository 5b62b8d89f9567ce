"""What a job says of a scenario's script, volumes and presence."""

import json

from sandbox import Sandbox, edited

RICH = """\
space: blender
seed: 7
policy:
  archetypes:
    guard:
      sight: {main: {range: 12, fov: 90}}
      hearing: {rings: [{range: 9, kinds: [stone], scatter: 1}]}
duration: 2s
level:
  boxes:
    floor: {min: [-20, -20, -1], max: [20, 20, 0]}
    door: {min: [8, 1, 0], max: [9, 2, 2], muffle: 0.5, layer: wood, present: [[1s, never]]}
  volumes:
    fog: {kind: smoke, min: [1, 2, 0], max: [3, 4, 5], reveal: 2, present: [[0.5s, 1s]]}
actors:
  guard: {archetype: guard, at: [0, 0], disabled: [[1.5s, never]], path: [{t: 0.1s, head: 30}]}
  thief: {at: [0, 5], body: {stances: {low: {eye: 1}}}, light: 0.5, present: [[0.2s, never]]}
noises: [{t: 1s, at: [1, 1], kind: stone}]
damage: [{t: 1s, source: thief, victim: guard, hidden: true}]
script:
  - {t: 1.2s, teams: [npc, player], is: neutral}
  - {t: 0.3s, actor: thief, stance: low, team: gang}
  - {t: 1.1s, actor: guard, forget: [thief]}
"""


class Script(Sandbox):
    def job(self, name):
        return json.loads(self.sightline("export", name))

    def test_a_job_carries_every_key_and_names_its_features(self):
        self.write("a.yaml", RICH)
        job = self.job("a.yaml")
        self.assertEqual(job["uses"], [
            "doors", "hearing", "damage", "head", "stances", "volumes", "noise_kinds", "scatter",
            "muffling_doors", "clues", "hidden_damage", "presence", "forgetting", "sides"])
        self.assertEqual([job["seed"], job["damage"][0]["hidden"], job["actors"][0]["kind"]],
                         [7, True, "sound"])
        self.assertEqual([list(volume.values()) for volume in job["volumes"]], [
            ["fog", "smoke", [1, 0, -4], [3, 5, -2], "smoke", 1, 2, None],
            ["door", "door", [8, 0, -2], [9, 2, -1], "wood", 0.5, 0, 0]])
        self.assertEqual([tick.get("heads") for tick in job["ticks"][:4]],
                         [None, [[1, -15]], [[1, -30]], None])
        self.assertEqual([list(change.values())[1:] for change in job["changes"]], [
            [0, "volume", 0, False], [0, "volume", 1, False], [0, "disabled", 1, False],
            [0, "present", 2, False], [0, "light", 2, 0.5], [4, "present", 2, True],
            [6, "stance", 2, "low"], [6, "team", 2, "gang"], [10, "volume", 0, True],
            [20, "volume", 0, False], [20, "volume", 1, True], [22, "forget", 1, 2],
            [24, "attitude", ["npc", "player"], "neutral"], [30, "disabled", 1, True]])

    def test_each_change_comes_on_its_tick_at_any_frame_rate(self):
        self.write("a.yaml", RICH)
        traces = [self.sightline("run", "a.yaml", "--trace", "-", *flags)
                  for flags in ([], ["--fps", "144"], ["--fps", "hitch"])]
        self.assertEqual(traces, traces[:1] * 3)
        # The thief appears, is forgotten and seen afresh, and is lost as the guard is disabled.
        events = [json.loads(line) for line in traces[0].splitlines()]
        self.assertEqual([(event["t"], event["to"]) for event in events
                          if "to" in event and event["target"] == "thief"],
                         [(0.2, "detected"), (1.1, "forgotten"), (1.1, "detected"), (1.5, "lost")])

    def test_forgetting_and_hidden_damage_keep_to_the_invariants(self):
        self.write("a.yaml", RICH)
        self.sightline("test", "a.yaml", "--update")
        # Without the script's cause, the same trace breaks them.
        self.sightline("run", "a.yaml", "--trace", "a.jsonl")
        self.assertIn("legal-change", self.sightline(
            "invariants", "a.yaml", "a.jsonl", "--set", "script.2.t=1.2s", status=1))
        shot = edited(RICH, "at: [0, 5]", "at: [0, -5]")
        self.write("b.yaml", shot + "expect: [{target: thief, t: 1s, last_known: [0, 0]}]\n")
        self.sightline("test", "b.yaml", "--update")
