description: A door far from the straight line muffles a noise whose walk goes through it.
policy:
  archetypes:
    guard:
      hearing: {range: 16, propagation: $propagation}
duration: 2s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    door: {min: [22, 0, 7.9], max: [25, $height, 8.1], muffle: 0.05, present: [[0s, 1s]]}
actors:
  guard: {archetype: guard, at: [16, 7]}
  thief: {at: [16, 9]}
noises: [{t: 0.5s, source: thief, every: 1s}]
cases:  # The walk is about 14 m, or 18 m round by the hall. Sound goes 1 m above the floor.
  by_path: {propagation: navmesh, height: 2.8, while_shut: 0}
  over_a_low_gate: {propagation: navmesh, height: 0.5, while_shut: 1}
  straight_through: {propagation: direct, height: 2.8, while_shut: 1}
expect:
  - {during: [0s, 0.95s], heard: $while_shut}
  - {during: [1s, 2s], heard: 1}
