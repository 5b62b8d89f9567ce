description: One hidden tick starts the acquire delay again.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 1s}
duration: 3s
level:
  boxes:
    blade: {min: [5, 0, -1], max: [5.1, 3, 1], present: [[0.9s, 0.95s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:
  - {during: [0s, 1.9s], state: suspicious}
  - {during: [1.95s, 3s], state: detected}
