description: A guard who turns on the spot sees a still target for a quarter of each turn.
policy: ../policies/sentry.yaml
duration: 8s
actors:
  guard:
    archetype: guard
    at: [0, 0]
    path: [{t: 8s, facing: 720}]
  thief: {at: [0, 10]}
expect:  # At 90 degrees a second, the facing is 45 at 0.5 s and 135 at 1.5 s.
  - {during: [0s, 0.45s], state: unknown, why: angle}
  - {during: [0.5s, 1.5s], state: detected}
  - {during: [1.55s, 4.45s], state: lost}
  - {during: [4.5s, 5.5s], state: detected}
  - {sequence: [detected, lost, detected, lost]}
