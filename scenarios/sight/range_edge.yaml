description: Range is measured to the millimetre, and the limit itself is in range.
policy: ../policies/sentry.yaml
duration: 1s
golden: full
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [$x, 0]}
cases:
  inside: {x: 19.999, outcome: detected}
  on_edge: {x: 20, outcome: detected}
  rounds_down: {x: 20.0004, outcome: detected}
  rounds_up: {x: 20.0006, outcome: unknown}
  outside: {x: 20.001, outcome: unknown}
expect:
  - {state: $outcome}
