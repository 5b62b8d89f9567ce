description: One who stands in a thicket sees out of it, and is hidden from those outside.
policy:
  archetypes:
    scout: {sight: {main: {range: 20, fov: 360}}}
duration: 2s
level:
  volumes:
    thicket: {kind: smoke, min: [-1, 0, -1], max: [1, 3, 1], see_out: true}
actors:
  inside: {archetype: scout, team: red, at: [0, 0], path: [{t: 2s, at: [-2, 0]}]}
  outside: {archetype: scout, team: blue, at: [10, 0]}
expect:
  - {observer: inside, target: outside, during: [0s, 1s], visible: true}
  - {observer: inside, target: outside, during: [1.05s, 2s], why: smoke}
  - {observer: outside, target: inside, why: smoke}
