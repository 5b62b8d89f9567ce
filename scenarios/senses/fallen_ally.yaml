description: A comrade who goes down in view is a clue until he gets up, and is never detected as a friend.
policy:
  archetypes:
    guard:
      notices_disabled: [friendly]
      sight: {main: {range: 20, fov: 110, interval: 0.5s}}
      memory: {suspicious: 1s}
duration: 4s
actors:
  witness: {archetype: guard, at: [0, 0]}
  victim: {team: npc, at: [8, 0], disabled: [[1s, 2.1s]]}
script: [{t: 1.6s, actor: victim, team: $team}]
cases:
  gets_up: {team: npc, check: {observer: witness, target: victim, sequence: [suspicious, forgotten]}}
  changes_sides: {team: player, check: {observer: witness, target: victim, t: 1.6s, becomes: detected}}
expect:
  - {observer: witness, target: victim, during: [0s, 0.95s], state: unknown}
  - {observer: witness, target: victim, during: [1s, 1.55s], state: suspicious, last_known: [8, 0]}
  - $check
