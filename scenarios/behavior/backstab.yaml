description: A scripted player's blade hits a guard from behind; the guard senses the damage and fights.
policy: ../policies/acting_guard.yaml
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-2, 0]}
behavior:
  cues: [{t: 1s, actor: thief, performs: slash}]
expect:
  - {actor: guard, during: [1.25s, 2s], health: 75}
  - {during: [0s, 1.25s], state: unknown}
  - {t: 1.3s, state: detected, sense: damage}
  - {actor: guard, t: 1.3s, mode: fight}
