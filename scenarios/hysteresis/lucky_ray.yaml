description: One sample is held long enough to outlast a short delay, unless two samples are asked for.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, interval: 0.5s}}
      acquire: {delay: 0.3s, samples: $samples}
duration: 3s
level:
  boxes:
    shutter: {min: [5, 0, -1], max: [5.1, 3, 1], present: [[0s, 1s], [$until, 4s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:
  one_is_enough: {samples: 1, until: 1.05s, calm_until: 1.25s, states: [suspicious, detected, lost]}
  one_of_two: {samples: 2, until: 1.05s, calm_until: 3s, states: [suspicious]}
  two_of_two: {samples: 2, until: 1.55s, calm_until: 1.45s, states: [suspicious, detected, lost]}
expect:
  - {during: [1s, $calm_until], state: suspicious}
  - {sequence: $states}
