"""Behaviour reads awareness alone, and bad graphs, sets and cues are refused with their place."""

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

CHAIN = "".join(
    f"\n      g{n}: {{start: m, modes: {{m: {{graph: g{n + 1}}}}}}}" for n in range(900))

# What is replaced, by what, the line that is blamed, and a part of the message.
FAULTS = [
    ("graph: main", "graph: mian", 4, "unknown graph 'mian'"),
    ("actions: sword", "actions: pain", 4, "not a set of ordinary actions"),
    ("reactions: pain", "reactions: sword", 4, "not a set of reactions"),
    ("reactions: pain", "task_set: chores", 4, "chooses from that alone"),
    ("reactions: pain", "helth: 5", 4, "unknown key 'helth'"),
    ("reactions: pain", "health: 0", 4, "health"),
    ("reactions: pain", "window: 0", 4, "window"),
    ("reactions: pain", "footwork: {waiter: {min_distance: 9}}", 4, "below 'min_distance'"),
    ("start: rest", "start: []", 9, "at least one mode"),
    ("start: rest", "start: dig", 9, "unknown mode 'dig'"),
    ("to: work", "to: wrok", 11, "unknown mode 'wrok'"),
    (", to: work", "", 11, "either 'to' or 'ends'"),
    ("to: work", "to: work, ends: failed", 11, "either 'to' or 'ends'"),
    ("to: work", "ends: running", 11, "succeeded or failed"),
    ("tasks: wait", "tasks: wiat", 11, "unknown task 'wiat'"),
    ("tasks: wait", "tasks: {do: wait, speed: 1}", 11, "takes no 'speed'"),
    ("tasks: wait", "tasks: move_to", 11, "say where to"),
    ("tasks: wait", "tasks: {do: move_to, query: covre}", 11, "unknown query 'covre'"),
    ("tasks: wait", "tasks: [wait, wait, wait, wait, wait]", 11, "at most 4 tasks"),
    ("tasks: wait", "tasks: {do: custom, name: sing}", 11, "custom task 'sing'"),
    ("tags: {any: awake}", "of: thief", 11, "what to ask"),
    ("tags: {any: awake}", "any: []", 11, "at least one condition"),
    ("tags: {any: awake}", "tags: {any: [%s]}" % ", ".join(f"t{n}" for n in range(257)), 11,
     "at most 256 tags"),
    ("dig: {}", "dig: {graph: main}", 12, "would contain itself"),
    ("dig: {}", "dig: {variants: [{tag: x, graph: inner}]}", 13, "would contain itself"),
    ("dig: {}", "dig: {}, none: {}", 13, "may not be 'none'"),
    ("dig: {}}}", "dig: {}}}" + CHAIN + "\n      g900: {start: m, modes: {m: {}}}", 17,
     "more than 4 deep"),
    ("dig: {}", "dig: {effects: {become: statue}}", 13, "has no 'behavior'"),
    ("{duration: 1s}", "{distance: [0, 2, 1, 3]}", 15, "a range curve is"),
    ("{duration: 1s}", "{angle: [0, 90]}", 15, "a range curve is"),
    ("{duration: 1s}", "{follows: flinch}", 15, "unknown action 'flinch'"),
    ("{duration: 1s}", "{only_follows: true}", 15, "that it 'follows'"),
    ("{duration: 1s}", "{duration: 0.1s, strike: {}}", 15, "closes after"),
    ("{duration: 1s}", "{strike: {from: 0.5s}}", 15, "before 'from'"),
    ("{duration: 1s}", "{task: fight}", 15, "cannot choose actions"),
    ("{duration: 1s}", "{weight: -1}", 15, "weight"),
    ("hit}", "hit}, grin: {}", 16, "a set of their own"),
    ("score: 1", "score: 2", 18, "score"),
    ("score: 1", "pauses: true", 18, "for ever"),
    ("tags: awake", "tags: awak", 21, "unknown tag 'awak'"),
    ("tags: awake}", "patrol: [[1, 1]]}, path: [{t: 1s, facing: 9}]", 21, "follows that instead"),
    ("at: [5, 0]", "at: [5, 0], behavior: {patrol: [[1, 1]]}", 22, "needs an archetype"),
    ("actor: thief", "actor: theif", 24, "unknown actor 'theif'"),
    ("actor: thief, ", "", 24, "name the cue's 'actor'"),
    (", performs: slash", "", 24, "say what happens"),
    ("performs: slash", "performs: slosh", 24, "unknown action 'slosh'"),
    ("performs: slash", "damage: 5", 24, "whom the actor 'hits'"),
    ("performs: slash", "become: guard", 24, "needs an archetype"),
    ("{reacts_to: hit}", "{reacts_to: hit}, slash: {reacts_to: hit}", 24, "several sets"),
    ("cues: [", "stand_ins: {sing: {holds: true}}\n  cues: [", 24, "unknown custom condition"),
]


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

    def test_faults_are_refused_with_their_line(self):
        self.trace(BASE)
        for old, new, line, cause in FAULTS:
            with self.subTest(new[:60]):
                self.write("bad.yaml", edited(BASE, old, new))
                self.assertRegex(self.sightline("run", "bad.yaml", status=2),
                                 rf"bad\.yaml:{line}:\d+: .*{re.escape(cause)}")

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
