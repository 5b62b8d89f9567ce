description: The cone has a top, so a target on a roof just ahead is not seen.
policy: ../policies/sentry.yaml
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 5, 0]}
cases:
  overhead: {x: 1, outcome: unknown}      # atan(5 / 1) = 78.7 degrees up
  on_edge: {x: 5, outcome: detected}
  further_off: {x: 8, outcome: detected}  # 32.0 degrees up
expect:
  - {state: $outcome}
