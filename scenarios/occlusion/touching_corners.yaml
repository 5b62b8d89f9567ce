description: No line slips between two boxes that touch at a corner, from either side.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
duration: 1s
level:
  boxes:
    east: {min: [$x, 0, 0], max: [2, 3, 1]}
    south: {min: [0, 0, $x], max: [1, 3, 2]}
actors:
  red: {archetype: guard, team: red, at: [0.5, 0.5], facing: 45}
  blue: {archetype: guard, team: blue, at: [1.5, 1.5], facing: 225}
cases:
  touching: {x: 1, outcome: unknown}
  apart: {x: 1.01, outcome: detected}
expect:
  - {observer: red, target: blue, state: $outcome}
  - {observer: blue, target: red, state: $outcome}
