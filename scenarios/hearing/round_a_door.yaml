description: A noise comes through a shut door or round by two open ones, whichever is louder.
policy:
  archetypes:
    guard:
      hearing: {range: $range, propagation: navmesh}
duration: 1s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    store_door: {min: [11.9, 0, 3.5], max: [12.1, 2.8, 6.5], muffle: $muffle, present: [[0s, never]]}
    kitchen_door: {min: [11.9, 0, 12], max: [12.1, 2.8, 15], muffle: 0, present: $kitchen_shut}
actors:
  guard: {archetype: guard, at: [10, 5]}
  thief: {at: [14, 5]}
noises: [{t: 0.5s, source: thief}]
cases:  # Through the door it is 4 m. By the kitchen it is between 30 m and 35 m.
  through: {muffle: 0.2, range: 20, kitchen_shut: [], heard: 1}
  too_faint: {muffle: 0.199, range: 20, kitchen_shut: [], heard: 0}
  round: {muffle: 0.1, range: 35, kitchen_shut: [], heard: 1}
  too_far_round: {muffle: 0.1, range: 30, kitchen_shut: [], heard: 0}
  both_shut: {muffle: 0.1, range: 35, kitchen_shut: [[0s, never]], heard: 0}
expect: [{heard: $heard}]
