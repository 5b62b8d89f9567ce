description: A target that runs across the view is seen from one edge of the cone to the other.
policy: ../policies/sentry.yaml
duration: 6s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, -15]
    path: [{t: 6s, at: [10, 15]}]
expect:  # At 5 m/s it passes z = -10 at 1 s and z = 10 at 5 s.
  - {during: [0s, 0.95s], state: unknown}
  - {during: [1s, 5s], state: detected}
  - {during: [5.05s, 6s], state: lost, last_known: [10, 10]}
