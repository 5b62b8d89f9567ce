description: A flat wedge sees whatever is over or under it, but its range still counts height.
policy:
  archetypes:
    guard:
      sight: {main: {range: 13, half_angle: 45, vertical_fov: $vertical_fov}}
duration: 0.5s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0], pitch: -20}
  thief: {at: $at}
cases:
  high_on_the_edge: {vertical_fov: 360, at: [1, 10, 1], check: {state: detected}}
  high_past_the_edge: {vertical_fov: 360, at: [1, 10, 1.001], check: {why: angle}}
  overhead: {vertical_fov: 360, at: [0, 10, 0], check: {state: detected}}
  at_the_range: {vertical_fov: 360, at: [5, 12, 0], check: {state: detected}}
  past_the_range: {vertical_fov: 360, at: [5, 12.001, 0], check: {why: range}}
  round_cone: {vertical_fov: round, at: [1, 10, 1], check: {why: angle}}
expect: [$check]
