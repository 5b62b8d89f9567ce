description: Both edges of a 90 degree cone lie at 45 degrees, and belong to it.
policy: ../policies/sentry.yaml
duration: 1s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: {from: guard, bearing: $bearing, distance: 10}}
cases:
  inside: {bearing: 44.999, outcome: detected}
  on_right_edge: {bearing: 45, outcome: detected}
  on_left_edge: {bearing: -45, outcome: detected}
  past_right_edge: {bearing: 45.001, outcome: unknown}
  past_left_edge: {bearing: -45.001, outcome: unknown}
  behind: {bearing: 180, outcome: unknown}
expect:
  - {state: $outcome}
