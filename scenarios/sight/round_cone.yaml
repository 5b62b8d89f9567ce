description: The cone is round, so being within 45 degrees both sideways and upwards is not enough.
policy: ../policies/sentry.yaml
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, $offset, $offset]}
cases:
  inside: {offset: 7, outcome: detected}     # atan(7 x 1.414 / 10) = 44.7 degrees
  in_corner: {offset: 8, outcome: unknown}   # 48.5 degrees
expect:
  - {state: $outcome}
