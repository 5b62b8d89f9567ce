description: Navmesh sight passes through a doorway and stops at the wall beside it.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, los: navmesh}}
duration: 1s
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  guard: {archetype: guard, at: [6, $z]}
  thief: {at: [18, $z]}
cases:
  through_the_door: {z: 13.5, outcome: detected}
  behind_the_wall: {z: 10, outcome: unknown}
expect:
  - {state: $outcome}
