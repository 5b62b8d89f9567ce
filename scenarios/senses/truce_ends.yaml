description: A guard ignores a neutral visitor until a script makes their teams hostile, and forgets it at the next truce.
policy:
  attitudes: [{teams: [npc, player], is: neutral}]
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  visitor: {at: [10, 0]}
script:
  - {t: 1s, teams: [player, npc], is: hostile}
  - {t: 2s, teams: [npc, player], is: neutral}
  - {t: 2s, actor: guard, forget: [visitor]}
expect:
  - {during: [0s, 0.95s], state: unknown}
  - {during: [1s, 1.95s], state: detected}
  - {during: [2s, 3s], state: forgotten}
