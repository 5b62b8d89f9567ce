description: A noise straight overhead has to come down the stairs.
policy:
  archetypes:
    guard:
      hearing: {range: $range, propagation: navmesh}
duration: 1s
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  guard: {archetype: guard, at: [14, 5]}
  thief: {at: [14, 4, 5]}
noises: [{t: 0.5s, source: thief}]
cases:  # The stairs can be mounted only west of x = 6: 8 to 11 m there, and as far back.
  short_range: {range: 15, heard: 0}
  long_range: {range: 25, heard: 1}
expect:
  - {heard: $heard}
