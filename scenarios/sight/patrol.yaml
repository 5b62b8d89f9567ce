description: A guard who walks a beat and turns at its end finds the target that was behind.
policy: ../policies/sentry.yaml
duration: 6s
actors:
  guard:
    archetype: guard
    at: [0, 0]
    path:
      - {t: 3s, at: [6, 0], facing: 0}
      - {t: 4s, at: [6, 0], facing: 180}
      - {t: 6s, at: [2, 0]}
  thief: {at: [-4, 0]}
expect:  # The turn passes 135 degrees at 3.75 s.
  - {during: [0s, 3.7s], state: unknown}
  - {during: [3.75s, 6s], state: detected}
