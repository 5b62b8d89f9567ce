description: Leaning on the far side of a thin door touches nobody until it opens.
policy: ../policies/stealth.yaml
duration: 2s
level:
  boxes:
    door: {min: [-0.3, 0, -1], max: [-0.25, 2.2, 1], present: [[0s, 1s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-0.55, 0]}
expect:
  - {during: [0s, 0.95s], state: unknown}
  - {during: [1s, 2s], state: detected, sense: touch}
