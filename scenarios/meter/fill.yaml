description: A gain of 50 fills the meter on the 60th tick at 30 ticks a second, at any frame rate.
policy:
  tick_rate: 30
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, gain: 50}}
      meter: {decay: 10}
duration: 3s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:  # Tick 0 counts, so the 30th tick is at 0.967 s and the 60th at 1.967 s.
  - {t: 0.97s, meter: [50, 50]}
  - {during: [0s, 1.95s], state: suspicious}
  - {t: 1.97s, state: detected}
