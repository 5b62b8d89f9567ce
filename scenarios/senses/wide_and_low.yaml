description: A view 120 degrees wide and 90 high has corners, and each of its edges belongs to it.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 120, vertical_fov: 90}}
duration: 0.5s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0], pitch: $pitch}
  thief: {at: $at}
cases:
  on_side_edge: {pitch: 0, at: {from: guard, bearing: 60, distance: 10}, outcome: detected}
  past_side_edge: {pitch: 0, at: {from: guard, bearing: 60.001, distance: 10}, outcome: unknown}
  on_top_edge: {pitch: 0, at: [10, 10, 0], outcome: detected}
  past_top_edge: {pitch: 0, at: [10, 10.001, 0], outcome: unknown}
  past_bottom_edge: {pitch: 0, at: [10, -10.001, 0], outcome: unknown}
  # 60 degrees aside and 45 up is 69 off the axis, where a round cone would not reach.
  in_the_corner: {pitch: 0, at: [5, 10, 8.660254], outcome: detected}
  looking_down: {pitch: -0.001, at: [10, 10, 0], outcome: unknown}
expect:
  - {state: $outcome}
