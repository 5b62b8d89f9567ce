description: A 180 degree cone takes in a target that is exactly abeam, and none behind.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 180}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 3]}
cases:
  abeam: {x: 0, outcome: detected}
  just_ahead: {x: 0.001, outcome: detected}
  just_behind: {x: -0.001, outcome: unknown}
expect:
  - {state: $outcome}
