description: A thief makes noises behind two guards, and then in front of one.
space: sightline
duration: 15s
actors:
  guard: {archetype: npc, at: [0, 0]}
  mate: {archetype: npc, at: [0, 5], facing: 90}
  thief: {at: [-5, 0], path: [{t: 6s, at: [6, 0], jump: true}]}
noises: [{t: 1.03s, source: thief, every: 0.7s, until: 12s}]
expect:
  - {observer: guard, during: [0s, 5.9s], never: detected}
  - {observer: guard, during: [9s, 15s], state: detected}
