description: A noise comes down a ladder, where the stairs are too far.
policy:
  archetypes:
    guard:
      hearing: {range: $range, propagation: navmesh}
duration: 1s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  links:
    ladder: {from: [20, 0, 4], to: [20, 4, 4], one_way: true, sound: $sound}
actors:
  guard: {archetype: guard, at: [23, 4, 4]}
  thief: {at: [18, 4]}
noises: [{t: 0.5s, source: thief}]
cases:  # 3 m, 4 m of ladder, and 2 m. The navmesh floats a little higher on one storey.
  in_range: {range: 9.25, sound: true, heard: 1}
  out_of_range: {range: 8.75, sound: true, heard: 0}
  soundproof: {range: 9.25, sound: false, heard: 0}
expect: [{heard: $heard}]
