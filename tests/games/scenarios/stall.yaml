description: A thief comes into view as a long frame ends.
space: sightline
duration: 8s
actors:
  guard: {archetype: npc, at: [0, 0]}
  thief: {at: [-40, 0], path: [{t: 2.9s, at: [6, 0], jump: true}]}
script: [{t: 1s, stall: 2s}]
expect:
  - {t: 8s, state: detected}
