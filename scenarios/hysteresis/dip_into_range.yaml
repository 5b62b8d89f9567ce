description: One sample in range does not open the chase band, so nobody is spotted from beyond the range.
policy:
  archetypes:
    guard:
      sight: {main: {range: 15, fov: 90, lose_range: 20, lose_while: $while, gain: 50}}
      meter: {decay: 10}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [16, 0]
    path:
      - {t: 1s, at: [14.95, 0], jump: true}
      - {t: 1.05s, at: [18, 0], jump: true}
cases:
  band_once_detected: {while: detected, outcome: suspicious}
  band_once_seen: {while: seen, outcome: detected}  # 40 ticks of 2.5 points, from 1 s
expect:
  - {during: [1s, 2.9s], state: suspicious}
  - {during: [2.95s, 4s], state: $outcome}
