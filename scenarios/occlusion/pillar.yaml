description: A target that walks behind a pillar is hidden for exactly the width of its shadow.
policy: ../policies/sentry.yaml
duration: 4s
level:
  boxes:
    pillar: {min: [5, 0, -0.525], max: [6, 3, 0.525]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, -4]
    path: [{t: 4s, at: [10, 4]}]
expect:  # At x = 10 the shadow covers z from -1.05 to 1.05.
  - {during: [0s, 1.45s], state: detected}
  - {during: [1.5s, 2.5s], state: lost, why: occluded, last_known: [10, -1.1]}
  - {during: [2.55s, 4s], state: detected}
