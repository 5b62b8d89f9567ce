description: Timers of 2 s end on their tick, where frame times summed in floats would be a frame late.
policy:
  tick_rate: $rate
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 2s}
      release: {delay: 2s}
      memory: {lost: 2s}
duration: 8s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 3s, at: [-10, 0], jump: true}]
cases:
  ticks_10: {rate: 10}
  ticks_30: {rate: 30}
  ticks_60: {rate: 60}
  ticks_144: {rate: 144}
expect:
  - {during: [0s, 1.999s], state: suspicious}
  - {during: [2s, 4.999s], state: detected}
  - {during: [5s, 6.999s], state: lost}
  - {during: [7s, 8s], state: forgotten}
