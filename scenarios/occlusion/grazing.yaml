description: A line that only touches the top edge of a wall is blocked.
policy: ../policies/sentry.yaml
duration: 1s
level:
  boxes:
    wall: {min: [5, 0, -3], max: [5.2, $height, 3]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:  # Both eyes are 1.7 m up.
  below: {height: 1.699, outcome: detected}
  level: {height: 1.7, outcome: unknown}
  above: {height: 1.701, outcome: unknown}
expect:
  - {state: $outcome}
