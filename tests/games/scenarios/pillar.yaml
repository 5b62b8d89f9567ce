description: A thief walks across the view, behind a pillar.
space: sightline
duration: 12s
level:
  boxes:
    pillar: {min: [4, -1, -0.3], max: [5, 5, 0.3]}
actors:
  guard: {archetype: npc, at: [0, 0]}
  thief: {at: [7, -10], path: [{t: 4s, at: [7, -2]}, {t: 7s, at: [7, -2]}, {t: 12s, at: [7, 3]}]}
expect:
  - {t: 7s, state: detected}
