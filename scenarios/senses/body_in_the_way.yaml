description: An ally between guard and thief hides the thief, though neither of those two moves.
policy:
  archetypes:
    guard: {sight: {main: {range: 20, fov: 100, blocked_by: [friendly]}}}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  brute: {team: $team, body: {eye: $eye, radius: 0.8}, at: [$x, 0], path: [{t: 4s, at: [$x, 1.6]}]}
  thief: {at: [9, 0]}
cases:
  tall: {team: npc, eye: 2.4, x: 3, check: {target: thief, during: [0s, 2s], why: occluded}}
  just_tall_enough: {team: npc, eye: 1.6, x: 3, check: {target: thief, during: [0s, 2s], why: occluded}}
  too_short: {team: npc, eye: 1.599, x: 3, check: {target: thief, visible: true}}
  of_another_attitude: {team: town, eye: 2.4, x: 3, check: {target: thief, visible: true}}
  round_the_eye: {team: npc, eye: 2.4, x: 0.001, check: {target: thief, visible: true}}
  behind_the_thief: {team: npc, eye: 2.4, x: 10, check: {target: thief, visible: true}}
expect:
  - $check
  - {target: thief, during: [2.05s, 4s], visible: true}
