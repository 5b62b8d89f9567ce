description: A crate hides a crouching target and not a standing one.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    crate: {min: [8, 0, -0.5], max: [9, 1.2, 0.5]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], body: {points: [$head]}}
cases:  # The line that clears the crate's far edge is 1.7 - 0.5 x 10 / 9 = 1.144 m up at x = 10.
  crouching: {head: 1.1, outcome: unknown}
  peeking: {head: 1.2, outcome: detected}
expect:
  - {state: $outcome}
