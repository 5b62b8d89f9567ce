description: A small mission. A thief in the kitchen wants the strongbox upstairs, past three guards.
policy: ../policies/stealth.yaml
duration: 60s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    chamber_door: {min: [15.9, 4, 6.5], max: [16.3, 6.8, 9.5], present: [[0s, 30s], [50s, never]]}
actors:
  cook:
    archetype: guard
    path:
      speed: 1.2
      loop: true
      walk: [{at: [15, 5], wait: 3s, facing: 180}, {at: [23, 3], wait: 3s, facing: 0}]
  porter:
    archetype: guard
    path:
      speed: 1.2
      loop: true
      walk: [{at: [3, 7], wait: 4s, facing: 180}, {at: [9, 13.5], wait: 4s, facing: 0}]
  steward:
    archetype: guard
    path:
      speed: 1.2
      loop: true
      walk: [{at: [14, 4, 5], wait: 3s, facing: 270}, {at: [14, 4, 14.5], wait: 5s, facing: 90}]
  thief: {at: [13.5, 9.5]}
expect:
  - {observer: every, target: thief, state: unknown}
  - {route: ghost, to: [24, 4, 13], speed: 2, never: noticed}
  # The door opens at 30 s, and the strongbox is 8 m behind it.
  - {route: rush, to: [24, 4, 13], speed: 2, by: 33s, cell: 1, exists: false}
