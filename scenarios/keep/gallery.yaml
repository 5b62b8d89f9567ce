description: From the hall, a thief on the gallery shows at its edge and is hidden further back.
policy: ../policies/sentry.yaml
duration: 1s
level: {mesh: ../levels/keep.obj}
actors:
  guard: {archetype: guard, at: [8, 10], pitch: 20}
  thief: {at: [$x, 4, 10]}
cases:  # The line over the edge at (12, 4) reaches head height, 5.7, at x = 8 + 4 x 4 / 2.3 = 14.96.
  at_the_edge: {x: 12.5, outcome: detected}
  head_showing: {x: 14.9, outcome: detected}
  further_back: {x: 15, outcome: unknown}
expect:
  - {state: $outcome}
