description: A mesh drives past, turns side on as it goes, and is taken away.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
duration: 4s
level:
  meshes:
    cart:
      file: ../levels/gatehouse.obj
      only: Gate
      at: [5, 0, -5.05]
      turn: 90
      present: [[0s, 2.5s]]
      path: [{t: 1s, turn: 180}, {t: 2s, at: [5, 0, -0.05]}, {t: 4s, at: [9, 0, -0.05]}]
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:
  # From 1 s it reaches 1 m ahead of its `at`, which moves at 2.5 m/s: the line is met at 1.62 s.
  - {during: [0s, 1.6s], visible: true}
  - {during: [1.65s, 2.45s], why: occluded}
  - {during: [2.5s, 4s], visible: true}
