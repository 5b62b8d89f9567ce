description: A guard climbs to a noise overhead, and does not hang on the ladder when he forgets it.
policy:
  archetypes:
    guard:
      hearing: {range: 18, amount: 50}
      memory: {suspicious: $memory}
      behavior: {graph: guard, movement: {speed: 2}}
  behavior:
    graphs:
      guard:
        start: idle
        modes:
          idle: {tasks: wait, transitions: [{when: {aware: suspicious}, to: look}]}
          look: {tasks: investigate, transitions: [{when: {none: [{aware: suspicious}]}, to: idle}]}
duration: 5s
behavior: {}
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  links:
    ladder: {from: [20, 0, 4], to: [20, 4, 4]}
actors:
  guard: {archetype: guard, at: [18, 4]}
  thief: {at: [22, 4, 4]}
noises: [{t: 0s, source: thief}]
cases:  # From 0.05 s: 2 m, 4 m of ladder, and 2 m.
  gets_there: {memory: 20s, ends: [22, 4, 4]}
  forgets_halfway: {memory: 2s, ends: [20, 4, 4]}
expect:
  - {actor: guard, t: 2.05s, at: [20, 2, 4]}
  - {actor: guard, t: 3.05s, at: [20, 4, 4]}
  - {actor: guard, during: [4.05s, 5s], at: $ends}
