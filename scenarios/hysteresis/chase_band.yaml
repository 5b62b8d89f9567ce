description: A detected target is followed out to lose_range, even after a moment out of sight there.
policy:
  archetypes:
    guard:
      sight: {main: {range: 10, fov: 90, lose_range: $lose_range, lose_while: $while}}
      release: {delay: 1s}
duration: 6s
level:
  boxes:
    cart: {min: [12, 0, -1], max: [13, 3, 1], present: [[4s, 4.3s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [8, 0]
    path: [{t: 3.5s, at: [15, 0]}]
cases:
  kept: {lose_range: 20, while: detected, until: 6s, outcome: detected}
  band_ends_with_sight: {lose_range: 20, while: seen, until: 4.95s, outcome: lost}
  no_band: {lose_range: 10, while: detected, until: 2s, outcome: lost}  # Out of range from 1.05 s.
expect:
  - {during: [0s, $until], state: detected}
  - {t: 6s, state: $outcome}
