description: An exposure of 0.3 s never outlasts a delay of 0.5 s, however many frames it spans.
policy:
  tick_rate: 60
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 0.5s}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-10, 0]
    path:
      - {t: 1s, at: [10, 0], jump: true}
      - {t: $gone, at: [-10, 0], jump: true}
cases:
  brief: {gone: 1.3s, states: [suspicious]}
  long: {gone: 1.8s, states: [suspicious, detected, lost]}
expect:
  - {during: [1s, 1.49s], state: suspicious}
  - {sequence: $states}
