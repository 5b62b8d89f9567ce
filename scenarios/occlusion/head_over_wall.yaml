description: A head above a low wall is seen, unless the sight asks for two body points.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, min_points: $points}}
duration: 1s
level:
  boxes:
    wall: {min: [9.5, 0, -3], max: [9.6, $height, 3]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], body: {points: [0.9, 1.7]}}
cases:  # The line to the lower point passes the wall 0.94 m up.
  head_is_enough: {points: 1, height: 1.2, outcome: detected}
  two_needed: {points: 2, height: 1.2, outcome: unknown}
  two_showing: {points: 2, height: 0.8, outcome: detected}
expect:
  - {state: $outcome}
