description: >
  Without a navmesh a guard walks straight to a noise at 2 m/s. It climbs stairs, and stops at a wall or a drop.
policy: ../policies/acting_guard.yaml
duration: 5s
behavior: {}
level:
  boxes:
    floor: {min: [-9, -1, -9], max: [9, 0, 9]}
    first_stair: {min: [1.95, 0, -1], max: [6, 0.3, 1]}
    second_stair: {min: [2.45, 0.3, -1], max: [6, 0.6, 1]}
    wall: {min: [-9, 0, 3], max: [9, 3, 3.2]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-40, 0]}
noises: [{t: 0s, source: thief, at: $noise}]
cases:
  stairs: {noise: [5, 0.6, 0], midway: [2, 0.3, 0], end: [5, 0.6, 0], stuck: false}
  drop: {noise: [8, 0, 0], midway: [2, 0.3, 0], end: [6, 0.6, 0], stuck: true}
  wall: {noise: [0, 0, 8], midway: [0, 0, 2], end: [0, 0, 2.9], stuck: true}
expect:
  - {t: 1s, at: $midway}
  - {during: [3s, 5s], at: $end}
  - {stuck: $stuck}
