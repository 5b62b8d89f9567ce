description: A walk between two rooms goes by the doorway, where a watcher sees it pass.
policy:
  archetypes:
    camera:
      sight: {main: {range: 20, fov: 20}}
duration: 12s
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  camera: {archetype: camera, at: [6, 13.5]}
  thief:
    path: {walk: [[10, 10], [14, 10]], speed: 1}
expect:  # Straight through the wall, it would stay over 23 degrees aside and arrive after 4 s.
  - {sequence: [detected, lost]}
  - {t: 12s, visible: false}
