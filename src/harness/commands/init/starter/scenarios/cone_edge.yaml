description: The cone ends 55 degrees to the side. Each case is one run.
policy: ../policies/guard.yaml
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: {from: guard, bearing: $bearing, distance: 10}
cases:
  inside: {bearing: 54, outcome: detected}
  outside: {bearing: 56, outcome: unknown}
expect:
  - {t: 2s, state: $outcome}
