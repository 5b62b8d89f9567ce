description: Attention moves once another target is nearer by more than the margin of 1 m.
policy: ../policies/sentry.yaml
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  loiterer: {at: [8, 6]}
  runner:
    at: [13, 0]
    path: [{t: 3s, at: [7, 0]}]
expect:  # The loiterer is 10 m off; the runner is at 9 m at 2 s.
  - {during: [0s, 2s], primary: loiterer}
  - {during: [2.05s, 3s], primary: runner}
