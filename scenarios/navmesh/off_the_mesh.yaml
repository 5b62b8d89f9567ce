description: A target that jumps more than a metre off the navmesh drops out of navmesh sight.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 120, los: navmesh}}
duration: 3s
level: {mesh: ../levels/pit.obj, navmesh: ../levels/pit.navmesh}
actors:
  guard: {archetype: guard, at: [0, 6]}
  thief:
    at: [10, 6]
    path:
      - {t: 1s, at: [10, 2, 6], jump: true}
      - {t: 2s, at: [10, 6], jump: true}
expect:
  - {during: [1s, 1.95s], why: off_navmesh}
  - {sequence: [detected, lost, detected]}
