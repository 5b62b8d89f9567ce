description: A scripted walk goes round by the kitchen if the door is shut when it would pass.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 60}}
duration: 20s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    door: {min: [11.9, 0, 3.5], max: [12.1, 2.8, 6.5], present: $shut}
actors:
  guard: {archetype: guard, at: [18, 14], facing: 270}
  thief: {path: {walk: [[8, 5], [15, 5]], speed: 2}}
cases:  # Straight on, he is in the doorway from 1.95 s to 2.05 s.
  opens_in_time: {shut: [[0s, 1.9s]], then: [15, 5], near: 0.001, changes: 0}
  shuts_behind: {shut: [[2.1s, never]], then: [15, 5], near: 0.001, changes: 0}
  shut_just_then: {shut: [[1.9s, 2.1s]], then: [11, 11.3], near: 0.5, changes: 3}
expect:
  - {actor: thief, t: 3.5s, at: $then, within: $near}
  - {actor: thief, t: 20s, at: [15, 5]}
  - {changes: $changes}
