description: A view that is wide close up and narrow far off.
policy:
  archetypes:
    guard:
      sight:
        main:
          range: 30
          fov: 180
          fov_by_distance: [{distance: 2, factor: 1}, {distance: 10, factor: 0.5}, {distance: 20, factor: 0.1}]
duration: 0.5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: $distance}}
cases:  # The factor is 1 at 1 m, 0.75 at 6 m and 0.1 at 25 m, so the edge is at 90, 67.5 and 9 degrees.
  near_edge: {distance: 1, bearing: 90, outcome: detected}
  past_near_edge: {distance: 1, bearing: 90.001, outcome: unknown}
  middle_edge: {distance: 6, bearing: -67.5, outcome: detected}
  past_middle_edge: {distance: 6, bearing: -67.501, outcome: unknown}
  far_edge: {distance: 25, bearing: 9, outcome: detected}
  past_far_edge: {distance: 25, bearing: 9.001, outcome: unknown}
expect:
  - {state: $outcome}
