description: A guard walks to a thrown bottle and not to the thrower, forgets it, and goes back to its post.
policy: ../policies/acting_guard.yaml
duration: 18s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-30, 0]}
noises:
  - {t: 1s, source: thief, at: [0, 8]}
expect:
  - {modes: [patrol, investigate, idle, patrol]}
  - {during: [1s, 10.95s], mode: investigate}
  - {t: 3s, at: [0, 4]}
  - {during: [5s, 13.05s], at: [0, 8]}
  - {during: [11s, 13s], mode: idle}
  - {during: [17.05s, 18s], at: [0, 0]}
