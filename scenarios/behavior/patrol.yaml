description: A guard walks its round at 2 m/s, stands for a second at each stop, and starts again.
policy: ../policies/acting_guard.yaml
duration: 17s
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {patrol: [[6, 0], [6, 4], [0, 4], [0, 0]]}}
expect:
  - {mode: patrol}
  - {t: 1.5s, at: [3, 0]}
  - {during: [3s, 4s], at: [6, 0]}
  - {t: 4.05s, at: [6, 0.1]}
  - {during: [6s, 7s], at: [6, 4]}
  - {during: [13s, 14s], at: [0, 0]}
  - {t: 17s, at: [6, 0]}
