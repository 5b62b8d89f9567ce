description: The meter holds for the decay delay, then drains at a steady rate.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, gain: 40}}
      meter: {decay: 20, decay_delay: 1s}
duration: 5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 1s, at: [-10, 0], jump: true}]
expect:  # 20 ticks of 2 points; from 2 s, one point a tick drains away.
  - {during: [0.95s, 1.95s], meter: [40, 40]}
  - {t: 2s, meter: [39, 39]}
  - {t: 3.9s, meter: [1, 1]}
  - {during: [3.95s, 5s], meter: [0, 0]}
  - {never: detected}
