description: A hacked camera goes blind at once, and sees again on its first sample after the hack.
policy:
  archetypes:
    camera:
      sight: {lens: {range: 20, fov: 90, interval: 0.5s}}
duration: 3s
golden: full
actors:
  camera: {archetype: camera, at: [0, 0], disabled: [[0.7s, $until]]}
  thief: {at: [10, 0]}
cases:
  ends_on_a_sample: {until: 2s, blind: [0.7s, 1.95s], sees: [2s, 3s]}
  ends_after_a_sample: {until: 2.05s, blind: [0.7s, 2.45s], sees: [2.5s, 3s]}
expect:
  - {during: [0s, 0.65s], state: detected}
  - {during: $blind, state: lost, why: disabled}
  - {during: $sees, state: detected}
