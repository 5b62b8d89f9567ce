description: The release delay starts only once the meter has drained to the release threshold.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, gain: 100}}
      meter: {decay: 50}
      release: {threshold: 50, delay: 0.5s}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 2s, at: [-10, 0], jump: true}]
expect:  # 20 ticks of 2.5 points, the first of them at 2 s
  - {t: 2.95s, meter: [50, 50]}
  - {during: [0.95s, 3.4s], state: detected}
  - {t: 3.45s, state: lost}
