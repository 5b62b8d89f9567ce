description: >
  A guard closes from 10 m to 2 m in 4 s and slashes once a second. With a graph and on the native loop
  the fight is the same; only the graph has a mode to go to when the thief is dead.
policy: ../policies/acting_guard.yaml
duration: 9s
behavior: {}
actors:
  guard: {archetype: $archetype, at: [0, 0]}
  thief: {at: [10, 0], facing: 180}
cases:
  graph:
    archetype: guard
    fighting: {during: [0s, 7.25s], mode: fight}
    afterwards: {during: [7.3s, 9s], mode: idle}
  native_loop:
    archetype: brute
    fighting: {during: [0s, 7.25s], primary: thief}
    afterwards: {during: [7.5s, 9s], action: none}
expect:
  - {actor: guard, during: [0s, 3.95s], action: none}
  - {actor: guard, during: [4s, 9s], at: [8, 0]}
  - {actor: guard, during: [4s, 4.45s], action: slash}
  - {actor: guard, during: [4.5s, 4.95s], action: none}
  - {actor: guard, starts: {slash: 4}, hits: 4}
  - {actor: thief, during: [0s, 4.2s], health: 100}
  - {actor: thief, during: [4.25s, 5.2s], health: 75}
  - {actor: thief, during: [7.25s, 9s], health: 0}
  - $fighting
  - $afterwards
