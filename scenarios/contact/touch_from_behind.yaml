description: Bumping into a guard's back is detected at once, whatever the meter needs.
policy: ../policies/stealth.yaml
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-2.6, 0]
    path: [{t: 2.1s, at: [-0.5, 0]}]
expect:  # Two radii of 0.3 m meet at 2 s.
  - {during: [0s, 1.95s], state: unknown}
  - {during: [2s, 3s], state: detected, sense: touch, visible: false}
