description: An open pit blocks a line over the navmesh, though the eye sees straight across.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, los: $los}}
duration: 1s
level: {mesh: ../levels/pit.obj, navmesh: ../levels/pit.navmesh}
actors:
  guard: {archetype: guard, at: [0, $z]}
  thief: {at: [10, $z]}
cases:
  collision: {los: collision, z: 0, outcome: detected}
  navmesh: {los: navmesh, z: 0, outcome: unknown}
  navmesh_beside_the_pit: {los: navmesh, z: 6, outcome: detected}
expect:
  - {state: $outcome}
