description: A guard goes to a noise in the store by the way that its doors leave him.
policy:
  archetypes:
    guard:
      hearing: {range: 18, amount: 50}
      memory: {suspicious: 20s}
      behavior: {graph: guard, movement: {speed: 4}}
  behavior:
    graphs:
      guard:
        start: idle
        modes:
          idle: {tasks: wait, transitions: [{when: {aware: suspicious}, to: look}]}
          look: {tasks: investigate}
duration: 10.5s
behavior: {}
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    door: {min: [11.9, 0, 3.5], max: [12.1, 2.8, 6.5], present: $shut, npcs_open: $opens}
actors:
  guard: {archetype: guard, at: [8, 5]}
  thief: {at: [16, 5]}
noises: [{t: 0s, source: thief}]
cases:  # He sets out at 0.05 s. Straight on it is 8 m; by the kitchen's doorway, at z = 12.6, it is about 30 m.
  open: {shut: [], opens: false, t: 2.05s, at: [16, 5], near: 0.001}
  opens_it: {shut: [[0s, never]], opens: true, t: 2.05s, at: [16, 5], near: 0.001}
  shut: {shut: [[0s, never]], opens: false, t: 2.15s, at: [12, 12.6], near: 0.5}
  shuts_before_him: {shut: [[0.5s, never]], opens: false, t: 2.5s, at: [12, 12.6], near: 0.5}
expect:
  - {actor: guard, t: $t, at: $at, within: $near}
  - {actor: guard, t: 10.5s, at: [16, 5], within: 0.001}
