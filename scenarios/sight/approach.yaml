description: A target that walks straight at the guard is seen on the tick it comes into range.
policy: ../policies/sentry.yaml
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [24, 0]
    path: [{t: 4s, at: [16, 0]}]
expect:
  - {during: [0s, 1.95s], state: unknown, why: range}
  - {during: [2s, 4s], state: detected}
