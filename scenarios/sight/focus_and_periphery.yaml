description: A long narrow sight and a short wide one each cover what the other misses.
policy:
  archetypes:
    guard:
      sight:
        focus: {range: 30, fov: 30}
        peripheral: {range: 8, fov: 200}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: $distance}}
cases:
  far_ahead: {bearing: 10, distance: 25, outcome: detected}
  near_aside: {bearing: 95, distance: 6, outcome: detected}
  far_aside: {bearing: 20, distance: 10, outcome: unknown}
expect:
  - {state: $outcome}
