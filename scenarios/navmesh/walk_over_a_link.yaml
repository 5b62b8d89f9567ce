description: A scripted walk drops from the gallery by a link, and has to come back by the stairs.
policy:
  archetypes:
    guard:
      sight: {main: {range: 3, fov: 360}}
duration: 4s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  links:
    drop: {from: [13.5, 4, 10], to: [10.5, 0, 10], one_way: true}
actors:
  guard: {archetype: guard, at: [7, 10]}
  thief: {path: {walk: [[14.5, 4, 10], [8.5, 10], [14.5, 4, 10]], speed: 5}}
expect:  # 1 m, a drop of 5 m, and 2 m.
  - {actor: thief, t: 0.2s, at: [13.5, 4, 10], within: 0.001}
  - {actor: thief, t: 0.7s, at: [12, 2, 10], within: 0.001}
  - {actor: thief, t: 1.6s, at: [8.5, 10], within: 0.001}
  - {actor: thief, t: 3s, at: [5.5, 3.7], within: 1.5}
