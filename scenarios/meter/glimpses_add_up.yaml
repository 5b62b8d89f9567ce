description: A second glimpse starts from what is left of the first.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, gain: 50}}
      meter: {decay: 10}
duration: 4s
level:
  boxes:
    cover: {min: [5, 0, -1], max: [6, 3, 1], present: [[1s, 2s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:  # 50 gained, 10 drained; the other 60 take 24 ticks, the first of them at 2 s.
  - {t: 1.95s, meter: [40, 40]}
  - {during: [0s, 3.1s], state: suspicious}
  - {t: 3.15s, state: detected}
