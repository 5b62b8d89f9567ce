description: Edges stay exact 99 km out, where a 32-bit float moves in steps of 8 mm.
policy: ../policies/sentry.yaml
duration: 1s
golden: full
actors:
  guard: {archetype: guard, at: [99000.003, 50, -99000.002], facing: 301.7}
  thief: {at: {from: guard, bearing: $bearing, distance: $distance}}
cases:
  inside: {bearing: 44.999, distance: 19.999, outcome: detected}
  on_both_edges: {bearing: 45, distance: 20, outcome: detected}
  too_wide: {bearing: 45.001, distance: 20, outcome: unknown}
  too_far: {bearing: 45, distance: 20.001, outcome: unknown}
expect:
  - {state: $outcome}
