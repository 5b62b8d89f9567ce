description: A cone wider than 180 degrees leaves a blind wedge behind, which closes at 360.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: $fov}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: 5}}
cases:
  over_the_shoulder: {fov: 270, bearing: 130, outcome: detected}
  in_the_wedge: {fov: 270, bearing: 140, outcome: unknown}
  all_round: {fov: 360, bearing: 180, outcome: detected}
expect:
  - {state: $outcome}
