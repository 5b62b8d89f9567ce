"""Where systems of behaviour meet: rivals, jumps, doors, summons and swapped archetypes."""

from sandbox import Sandbox, edited

# Red and blue are hostile, and neither ever sees the other.
RIVALS = """\
policy:
  attitudes: [ATTITUDES]
  behavior: {roles: {attackers: 1, flankers: 0}}
  archetypes:
    thug:
      sight: {main: {range: 6, fov: 30}}
      behavior: {roles: {}, movement: {speed: 0}}
duration: 2s
behavior: {}
actors:
  blue: {archetype: thug, team: blue, at: [0, -3], facing: 90}
  red: {archetype: thug, team: red, at: [-5, 0]}
  hero: {at: [0, 0]}
  page: {at: [-50, 0]}
"""

# The beam lies along x for 2 s, and the hero goes from one side to the other on tick 20.
BEAM = """\
policy:
  archetypes: {statue: {behavior: {}}}
  behavior:
    action_sets:
      rays: {actions: {beam: {duration: 2s, strike: {to: 2s, reach: 9, start_angle: 0,
                                                     end_angle: 0}}}}
duration: 2s
behavior: {cues: [{t: 0s, actor: mage, performs: beam}]}
actors:
  mage: {team: coven, at: [0, 0], path: [{t: 0.95s, facing: 0}]}
  hero: {at: [5, -1], path: [{t: 0.95s, at: [5, -1]}, {t: 1s, at: [5, 1]}]}
"""

# At 0.1 m a tick the 50th step would end on the door, which opens on tick 80.
DOOR = """\
policy:
  archetypes:
    guard:
      sight: {main: {range: 50, fov: 360}}
      behavior: {graph: main, movement: {speed: 2}}
  behavior: {graphs: {main: {start: go, modes: {go: {tasks: {do: patrol, pause: 0s}}}}}}
duration: 7s
level: {boxes: {door: {min: [5, 0, -9], max: [5.01, 1, 9], present: [[0s, 4s]]}}}
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {patrol: [[10, 0]]}}
  thief: {at: [-1, 0]}
"""

# `inner` starts again on ticks 10, 20 and so on, unless `outer` does.
NESTED = """\
policy:
  archetypes:
    guard: {behavior: {graph: main}}
    cook: {behavior: {graph: kitchen, actions: pots}}
  behavior:
    action_sets: {pots: {actions: {stir: {}}}}
    graphs:
      kitchen: {start: boil, modes: {boil: {}}}
      main:
        start: outer
        modes: {outer: {graph: sub, transitions: [{when: {in_mode_for: 9s}, to: outer}]}}
      sub:
        start: inner
        modes: {inner: {transitions: [{when: {in_mode_for: 0.5s}, to: inner}]}, other: {}}
duration: 2s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [5, 0]}
"""

TRAITOR = """\
policy:
  archetypes:
    loyal:
      behavior:
        triggers: [{when: {in_mode_for: 1s}, effects: {become: traitor, summon: gang}}]
    traitor:
      detects: [friendly]
      sight: {main: {range: 9, fov: 90}}
      behavior: {}
duration: 2s
behavior: {}
actors:
  guard: {archetype: loyal, team: court, at: [0, 0]}
  king: {team: court, at: [5, 0]}
  thug: {archetype: traitor, at: [0, 50], present: [], behavior: {group: gang}}
"""


class Tactics(Sandbox):
    def judge(self, text, *expectations, status=0):
        self.write("a.yaml", f"{text}golden: none\nexpect: [{', '.join(expectations)}]")
        return self.sightline("test", "a.yaml", "--fps", "7", status=status)

    def test_only_friends_compete_for_a_role(self):
        self.judge(edited(RIVALS, "ATTITUDES", ""),
                   "{actor: red, target: blue, state: unknown}",
                   "{actor: red, role: attacker}", "{actor: blue, role: attacker}")
        self.judge(edited(RIVALS, "ATTITUDES", "{teams: [red, blue], is: friendly}"),
                   "{actor: red, role: waiter}", "{actor: blue, role: attacker}")

    def test_a_role_is_held_against_one_target(self):
        scene = edited(RIVALS, "ATTITUDES", "")
        self.judge(scene, "{actor: red, target: hero, role: attacker}",
                   "{actor: red, target: page, role: none}")
        self.assertIn("against another target", self.judge(
            scene, "{actor: red, target: page, role: attacker, distance: 45}", status=1))

    def test_no_blade_is_swept_along_a_jump(self):
        still = edited(BEAM, "at: [5, 1]", "at: [5, -1]")
        for scene, move in ((BEAM, "at: [5, 1]"),
                            (edited(still, "0}]", "0}, {t: 1s, at: [0, -2]}]"), "at: [0, -2]"),
                            (edited(still, "0}]", "0}, {t: 1s, facing: -45}]"), "facing: -45")):
            for poses in ("tick", "frame"):
                loop = f"loop: {{poses: {poses}}}\n"
                self.judge(scene + loop, "{actor: mage, hits: 1}")
                self.judge(edited(scene, move, move + ", jump: true") + loop,
                           "{actor: mage, hits: 0}")
        self.judge(edited(BEAM, "at: [5, 1]", "at: [5, 0], jump: true"),
                   "{actor: mage, t: 1s, hits: 1}")

    def test_a_stance_can_duck_a_blade(self):
        # The beam's underside is 1.1 m up, and a body ends 0.3 m above its eye.
        for eye, hits in ((0.79, 0), (0.81, 1)):
            body = f"stance: low, body: {{stances: {{low: {{eye: {eye}}}}}}}"
            self.judge(edited(BEAM, "hero: {", f"hero: {{{body}, "),
                       f"{{actor: mage, hits: {hits}}}")

    def test_one_who_dies_while_disabled_does_not_wake(self):
        scene = edited(edited(RIVALS, "ATTITUDES", ""), "[-5, 0]", "[-5, 0], disabled: [[0s, 1s]]")
        self.judge(scene, "{actor: red, target: hero, becomes: detected}")
        death = "behavior: {cues: [{t: 0.5s, actor: page, hits: red, damage: 100}]}"
        self.judge(edited(scene, "behavior: {}", death), "{actor: red, target: hero, changes: 0}")

    def test_a_shut_door_stops_a_walk_and_that_fails_the_run(self):
        self.judge(DOOR, "{during: [2.45s, 4s], at: [4.9, 0]}", "{t: 6.55s, at: [10, 0]}",
                   "{t: 3s, stuck: true}", "{during: [4s, 7s], stuck: false}")
        self.assertIn("'door' is in the way", self.judge(DOOR, "{mode: go}", status=1))
        self.assertIn("'door' is in the way", self.sightline("explain", "a.yaml", "--at", "3s"))
        ghost = edited(DOOR, "speed: 2", "speed: 2, collides: false")
        self.judge(ghost, "{t: 5s, at: [10, 0]}")
        self.judge(ghost, "{stuck: true}", status=1)

    def test_a_shut_door_stops_flight_and_footwork(self):
        for task in ("flee", "engage"):
            scene = edited(DOOR, "{do: patrol, pause: 0s}", task)
            self.judge(edited(scene, "graph: main", "graph: main, preset: coward"),
                       "{during: [2.45s, 4s], at: [4.9, 0]}")

    def test_a_mode_is_entered_when_it_starts_and_not_when_one_within_it_does(self):
        self.judge(NESTED, "{enters: {outer: 1, outer/inner: 5}}")
        self.judge(edited(edited(NESTED, "9s", "1s"), "0.5s}, to: inner", "0.5s}, to: other"),
                   "{enters: {outer: 3, outer/inner: 3, outer/other: 2}}")

    def test_what_this_actor_could_never_show_is_refused(self):
        for expectation, phrase in {
                "{enters: {boil: 0}}": "for 'guard', unknown mode 'boil'",
                "{starts: {stir: 0}}": "'guard' has no set of actions",
                "{actor: thief, action: none}": "'thief' has no set of actions",
                "{actor: thief, target: guard, hits: 0}": "'thief' has no action with a 'strike'",
                "{role: none}": "'guard' takes no role",
                "{health: [0, 100]}": "could not fail"}.items():
            self.assertIn(phrase, self.judge(NESTED, expectation, status=2))
        for expectation in ("{actor: guard, mode: none}", "{actor: guard, modes: []}"):
            self.assertIn("has no 'graph'", self.judge(TRAITOR, expectation, status=2))
        self.assertIn("runs no behaviour",
                      self.judge(edited(NESTED, "behavior: {}\n", ""), "{at: [0, 0]}", status=2))
        swap = "behavior: {cues: [{t: 1s, actor: guard, become: cook}]}\n"
        self.judge(edited(NESTED, "behavior: {}\n", swap), "{enters: boil, starts: {stir: 0}}")

    def test_a_pair_may_be_one_that_a_swap_makes(self):
        self.judge(TRAITOR, "{observer: guard, target: king, during: [0s, 1s], visible: false}",
                   "{observer: guard, target: king, t: 2s, state: detected, visible: true}")
        self.assertIn("no such pair", self.judge(
            edited(TRAITOR, "become: traitor, ", ""),
            "{observer: guard, target: king, state: unknown}", status=2))

    def test_a_misspelt_summons_is_refused(self):
        alive = "{actor: king, health: 100}"
        typo = edited(TRAITOR, "summon: gang", "summon: gnag")
        self.assertRegex(self.judge(typo, alive, status=2),
                         r"a\.yaml:15:\d+: .*nothing summons 'gang'.*'gnag'")
        cue = "behavior: {cues: [{t: 0s, actor: king, summon: gnag}]}\nactors"
        self.assertRegex(self.judge(edited(TRAITOR, "behavior: {}\nactors", cue), alive, status=2),
                         r"a\.yaml:11:\d+: .*unknown group 'gnag'")
        self.judge(TRAITOR[:TRAITOR.index("  thug:")], alive)
