description: A guard in the hall sees a thief in the kitchen only while the doorway lines up.
policy: ../policies/sentry.yaml
duration: 6s
level: {mesh: ../levels/keep.obj}
actors:
  guard: {archetype: guard, at: [6, 13.5]}
  thief:
    at: [18, 9]
    path: [{t: 6s, at: [18, 15]}]
expect:  # The jamb at (12.2, 12) hides z up to 13.5 - 1.5 x 12 / 6.2 = 10.597.
  - {during: [0s, 1.55s], why: occluded}
  - {during: [1.6s, 6s], state: detected}
