"""Behaviour reads awareness alone."""

import random
import re

from sandbox import REPOSITORY, Sandbox, edited

# Every system at once. The thief shows itself until 2 s, and is then where `hidden` puts it.
SQUAD = """\
policy:
  archetypes:
    guard:
      sight: {main: {range: 15, fov: 360, interval: 0.25s}}
      release: {delay: 1s}
      memory: {lost: 6s}
      behavior: {graph: guard, actions: sword, roles: {}}
  behavior:
    roles: {attackers: 1, flankers: 1}
    graphs:
      guard:
        start: patrol
        transitions: [{when: {sees: true}, to: fight}]
        modes:
          patrol: {tasks: patrol}
          fight: {tasks: fight, transitions: [{when: {state: lost}, to: flank}]}
          flank:
            tasks: {do: move_to, query: flank}
            transitions: [{after: [succeeded, failed], to: search}]
          search: {tasks: [search, act], transitions: [{after: failed, to: patrol}]}
    action_sets:
      sword:
        jitter: 0.5
        actions:
          poke: {needs_sight: false, distance: [0, 2, 4, 20], angle: [0, 0, 10, 180]}
          ward: {needs_sight: false, defensive: true, target_health: [0, 0, 0.5, 1]}
          jeer: {needs_sight: false, when: {target_tags: {any: hurt}}}
duration: 12s
level: {boxes: {cellar: {min: [-50, -2, -50], max: [50, -1, 50]}}}
behavior: {cues: [CUES]}
actors:
  a: {archetype: guard, at: [0, 0], behavior: {group: watch, patrol: [[0, 5], [0, 0]]}}
  b: {archetype: guard, at: [0, 2], behavior: {group: watch}}
  c: {archetype: guard, at: [0, -2], behavior: {group: watch}}
  thief:
    at: [9, 0]
    facing: 180
    behavior: {}
    path: [HIDDEN]
"""

BASE = """\
policy:
  archetypes:
    guard:
      behavior: {graph: main, actions: sword, reactions: pain}
    statue: {}
  behavior:
    graphs:
      main:
        start: rest
        modes:
          rest: {tasks: wait, transitions: [{when: {tags: {any: awake}}, to: work}]}
          work: {graph: inner}
      inner: {start: dig, modes: {dig: {}}}
    action_sets:
      sword: {actions: {slash: {duration: 1s}}}
      pain: {actions: {flinch: {reacts_to: hit}}}
    task_sets:
      chores: {tasks: {sweep: {score: 1}}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {tags: awake}}
  thief: {at: [5, 0]}
behavior:
  cues: [{t: 0s, actor: thief, performs: slash}]
"""


class Behavior(Sandbox):
    def trace(self, text):
        self.write("scene.yaml", text)
        self.sightline("run", "scene.yaml", "--trace", "trace.jsonl")
        return self.read("trace.jsonl")

    def decisions(self, hidden, cues=""):
        """The guards' lines of behaviour, which leaves out what their sight says of its misses."""
        lines = self.trace(edited(edited(SQUAD, "HIDDEN", hidden), "CUES", cues)).splitlines()
        return [line for line in lines if re.search('"actor":"[abc]"', line)]

    def test_a_target_that_nobody_senses_changes_no_decision(self):
        far_away = "{t: 2.05s, at: [500, 0], facing: 180, jump: true}"
        wanted = self.decisions(far_away)
        for word in ("flanker", "waiter", "search", "poke", "ward"):
            self.assertIn(word, "".join(wanted))
        for seed in range(5):
            chance = random.Random(seed)
            # Under the floor, and so within reach of every distance in the XZ plane.
            path = ", ".join(
                f"{{t: {2.05 + step / 2:.2f}s, jump: true, facing: {chance.randint(0, 359)},"
                f" at: [{chance.randint(0, 15)}, -4, {chance.randint(-6, 6)}]}}"
                for step in range(20))
            cues = ("{t: 2.1s, actor: thief, add_tags: hurt},"
                    " {t: 2.1s, actor: thief, hits: thief, damage: 100}")
            self.assertEqual(self.decisions(path, cues), wanted)
        self.assertNotEqual(self.decisions(edited(far_away, "500, 0", "9, 5")), wanted)

    def test_the_seed_changes_the_chance_and_the_order_of_the_file_does_not(self):
        scene = edited(edited(SQUAD, "HIDDEN", ""), "CUES", "")
        lines = scene.splitlines(keepends=True)
        first = next(n for n, line in enumerate(lines) if line.startswith("  a:"))
        lines[first:first + 3] = reversed(lines[first:first + 3])
        self.assertEqual(self.trace("".join(lines)), self.trace(scene))
        self.assertNotEqual(self.trace(scene + "seed: 1\n"), self.trace(scene))

    def test_a_scenario_without_the_key_ignores_its_policys_behaviour(self):
        policy = (REPOSITORY / "scenarios/policies/acting_guard.yaml").read_text()
        scene = ("policy: guard.yaml\nduration: 5s\n"
                 "actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [9, 0]}}\n")
        self.write("guard.yaml", policy)
        passive = self.trace(scene)
        self.assertNotEqual(self.trace(scene + "behavior: {}\n"), passive)
        self.write("guard.yaml", "archetypes: {guard: {sight: {main: {range: 15, fov: 120}}}}")
        self.assertEqual(self.trace(scene), passive)
        self.write("scene.yaml", scene + "behavior: {}\n")
        self.assertIn("no archetype of the policy has 'behavior'",
                      self.sightline("run", "scene.yaml", status=2))

    def test_a_swap_to_a_navmesh_sense_needs_a_navmesh(self):
        scene = edited(BASE, "statue: {}",
                       "statue: {hearing: {range: 5, propagation: navmesh}, behavior: {}}")
        self.trace(scene)
        for old, new, line in [("dig: {}", "dig: {effects: {become: statue}}", 13),
                               ("thief, performs: slash", "guard, become: statue", 24)]:
            self.write("bad.yaml", edited(scene, old, new))
            for command in ("run", "test"):
                self.assertRegex(self.sightline(command, "bad.yaml", status=2),
                                 rf"bad\.yaml:{line}:\d+: become: .* needs a navmesh")

    def test_the_example_of_the_docs_passes(self):
        page = (REPOSITORY / "docs/behavior.md").read_text()
        self.write("scenarios/example.yaml", page.split("```yaml\n")[1].split("```")[0] +
                   "golden: none\n")
        self.sightline("test")
