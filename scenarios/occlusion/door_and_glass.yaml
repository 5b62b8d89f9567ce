description: A door blocks from the moment it shuts, and ignored glass never does.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, ignores: [glass]}}
duration: 5s
level:
  boxes:
    window: {min: [3, 0, -1], max: [3.02, 3, 1], layer: glass}
    door: {min: [6, 0, -1], max: [6.1, 2.2, 1], layer: door, present: [[2s, 4s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
expect:
  - {during: [0s, 1.95s], visible: true}
  - {during: [2s, 3.95s], why: occluded}
  - {during: [4s, 5s], visible: true}
