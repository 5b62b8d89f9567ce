description: A patrol brings a thief who never moves into range, 15 m off, after 5 m of walking.
policy: ../policies/acting_guard.yaml
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {patrol: [[10, 0]]}}
  thief: {at: [20, 0]}
expect:
  - {during: [0s, 2.45s], state: unknown}
  - {during: [0s, 2.45s], mode: patrol}
  - {during: [2.5s, 3s], state: detected}
  - {during: [2.5s, 3s], mode: fight}
