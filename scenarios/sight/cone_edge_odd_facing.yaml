description: The edge of the cone is just as sharp when the guard faces along no axis.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 110}}
duration: 1s
golden: full
actors:
  guard: {archetype: guard, at: [3.7, -12.1], facing: 217.3}
  thief: {at: {from: guard, bearing: $bearing, distance: 13.3}}
cases:
  inside: {bearing: -54.999, outcome: detected}
  on_edge: {bearing: -55, outcome: detected}
  outside: {bearing: -55.001, outcome: unknown}
expect:
  - {state: $outcome}
