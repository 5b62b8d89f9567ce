description: A door shuts while a guard is in its frame. The guard walks on out of it, and the next is stopped.
policy: ../policies/acting_guard.yaml
duration: 3s
level:
  boxes:
    floor: {min: [-9, -1, -9], max: [9, 0, 9]}
    door: {min: [1.85, 0, -2], max: [2.25, $height, 2], present: [[1s, never]]}
actors:
  first: {archetype: guard, at: [0, 0], behavior: {patrol: [[6, 0]]}}
  next: {archetype: guard, at: [-1, 0], behavior: {patrol: [[6, 0]]}}
cases: {tall: {height: 3}, low: {height: 1.2}}
expect:
  - {actor: first, t: 1s, at: [2, 0]}
  - {actor: first, t: 3s, at: [6, 0]}
  - {actor: next, t: 3s, at: [1.8, 0], stuck: true}
