description: The joint between two wall panels is as solid as the panels.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    left: {min: [5, 0, -3], max: [5.2, 3, $left]}
    right: {min: [5, 0, $right], max: [5.2, 3, 3]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:
  joined: {left: 0, right: 0, outcome: unknown}
  cracked: {left: -0.001, right: 0.001, outcome: detected}
expect:
  - {state: $outcome}
