description: A guard who loses the target searches for as long as memory lasts, and then gives up.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      memory: {lost: $memory}
duration: 8s
level:
  boxes:
    door: {min: [5, 0, -1], max: [5.1, 3, 1], present: [[2s, 9s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:
  three_seconds: {memory: 3s, outcome: forgotten}
  for_ever: {memory: never, outcome: lost}
expect:
  - {during: [0s, 1.95s], state: detected}
  - {during: [2s, 4.95s], state: lost}
  - {during: [5s, 8s], state: $outcome}
