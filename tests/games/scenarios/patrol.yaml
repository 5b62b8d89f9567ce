description: A guard upstairs walks away from a thief, and turns round.
space: sightline
duration: 12s
actors:
  guard:
    archetype: npc
    at: [104, 8, 50]
    path: [{t: 3s, at: [107, 8, 50]}, {t: 4s, facing: 0}, {t: 6s, facing: 180}]
  thief: {at: [100, 8, 50]}
expect:
  - {during: [0s, 4s], state: unknown}
  - {t: 12s, state: detected}
