description: The noise is 12 m away through a wall, so the guard goes by the door and takes longer than 6 s.
policy: ../policies/acting_guard.yaml
duration: 9s
behavior: {}
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  guard: {archetype: guard, at: [6, 10]}
  thief: {at: [-40, 0]}
noises:
  - {t: 0s, source: thief, at: [18, 10]}
expect:
  - {mode: investigate}
  - {t: 3.5s, at: [12, 13.5], within: 1}
  - {during: [8s, 9s], at: [18, 10], within: 0.1}
