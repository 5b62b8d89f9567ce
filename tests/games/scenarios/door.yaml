description: A door opens on a thief, and shuts again.
space: sightline
duration: 25s
level:
  boxes:
    door: {min: [3, -1, -4], max: [3.2, 5, 4], present: [[0s, 3s], [8s, never]]}
actors:
  guard: {archetype: npc, at: [0, 0]}
  thief: {at: [6, 0]}
expect:
  - {during: [0s, 2.9s], state: unknown}
  - {t: 7.9s, state: detected}
  - {t: 25s, never: detected}
