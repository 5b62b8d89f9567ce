description: A noise 2 m off behind a wall is about 14 m off by the door, and is heard at that distance.
policy:
  archetypes:
    guard:
      hearing: {range: 6, propagation: $propagation}
duration: 1s
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  guard: {archetype: guard, at: [16, 7]}
  thief: {at: [16, 9]}
noises: [{t: 0.5s, source: thief, loudness: $loudness}]
cases:  # The doorway begins 6 m along the wall, so the walk is more than 12 m.
  by_path: {propagation: navmesh, loudness: 1, heard: 0}
  twice_as_loud: {propagation: navmesh, loudness: 2, heard: 0}
  three_times_as_loud: {propagation: navmesh, loudness: 3, heard: 1}
  straight_through: {propagation: direct, loudness: 1, heard: 1}
expect:
  - {heard: $heard}
