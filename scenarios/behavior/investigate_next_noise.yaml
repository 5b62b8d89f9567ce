description: A second noise turns an investigation aside without the mode starting again.
policy: ../policies/acting_guard.yaml
duration: 7s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-30, 0]}
noises:
  - {t: 1s, source: thief, at: [0, 8]}
  - {t: 3s, source: thief, at: [6, 4]}
expect:
  - {modes: [patrol, investigate]}
  - {t: 3s, at: [0, 4]}
  - {during: [6s, 7s], at: [6, 4]}
