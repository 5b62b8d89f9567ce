description: A floor halves the range of hearing, so a noise upstairs goes unheard.
policy:
  archetypes:
    guard:
      hearing: {range: 10, muffle: 0.5, ignores: [grating]}
duration: 1s
level:
  boxes:
    slab: {min: [-5, 3, -5], max: [$edge, 3.2, 5]}
    walkway: {min: [-5, 4, -5], max: [5, 4.1, 5], layer: grating}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [2, 6, 0]}
noises: [{t: 0.5s, source: thief, at: [2, 6, 0]}]
cases:  # The noise is 6.325 m off.
  over_the_slab: {edge: 5, heard: 0}
  slab_drawn_back: {edge: -1, heard: 1}
expect:
  - {heard: $heard}
