description: A pike swings out of a narrow view when its bearer turns, but not when only the head does.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 10}}
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], facing: $facing, head: $head, body: {points: [[2, 1.7, 0]]}}
cases:  # Turned, the point is at [10, 2], which is 11 degrees off.
  head_turned: {facing: 0, head: 90, outcome: detected}
  body_turned: {facing: 90, head: -90, outcome: unknown}
expect:
  - {state: $outcome}
