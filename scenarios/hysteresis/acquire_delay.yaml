description: A glimpse detects only if it outlasts the acquire delay.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 0.5s}
duration: 2s
level:
  boxes:
    shutter: {min: [5, 0, -1], max: [5.1, 3, 1], present: [[0s, 1s], [$until, 3s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:  # Seen from 1 s, it is detected if it is still seen at 1.5 s.
  just_short: {until: 1.5s, outcome: suspicious}
  long_enough: {until: 1.55s, outcome: detected}
expect:
  - {during: [1s, 1.45s], state: suspicious}
  - {t: 1.5s, state: $outcome}
