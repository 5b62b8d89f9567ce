description: A chase survives any occlusion up to the release delay, and not one tick more.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      release: {delay: 1s}
duration: 3s
level:
  boxes:
    cover: {min: [5, 0, -1], max: [6, 3, 1], present: [[1s, $until]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:  # Hidden from 1 s, it is released if it is still hidden at 2 s.
  corner: {until: 1.3s, outcome: detected, changes: 1}
  just_short: {until: 2s, outcome: detected, changes: 1}
  long_enough: {until: 2.05s, outcome: lost, changes: 3}
expect:
  - {t: 1s, why: occluded}
  - {t: 2s, state: $outcome}
  - {changes: $changes}
