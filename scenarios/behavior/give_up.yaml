description: After 8 s of searching the guard forgets, idles for 2 s and walks back to its post.
policy: ../policies/acting_guard.yaml
duration: 21s
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 1s, at: [-40, 0], jump: true}]
expect:
  - {modes: [fight, search, idle, patrol]}
  - {during: [1s, 8.95s], mode: search}
  - {during: [9s, 11s], mode: idle}
  - {during: [9s, 21s], state: forgotten}
  # No spot of the search is more than 18 m from the post.
  - {during: [20.05s, 21s], at: [0, 0]}
