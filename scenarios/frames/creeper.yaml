description: A target below the speed gate is unseen at every rate, even with poses read once a frame.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, min_speed: 1}}
duration: 4s
loop: {poses: frame}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 5s, at: [10, $z]}]
cases:
  creeping: {z: 4.5, outcome: unknown, changes: 0}  # 0.9 m/s
  walking: {z: 5.5, outcome: detected, changes: 1}  # 1.1 m/s
expect:
  - {t: 4s, state: $outcome}
  - {changes: $changes}
