description: A noise off the navmesh cannot be reached, so the guard faces it for the pause, and the task fails.
policy:
  archetypes:
    guard:
      hearing: {range: 60, amount: 50}
      behavior: {graph: guard}
  behavior:
    graphs:
      guard:
        start: stand
        modes:
          stand: {transitions: [{when: {meter: 50}, to: look}]}
          look:
            tasks: {do: investigate, pause: 2s}
            transitions: [{after: succeeded, to: stand}, {after: failed, to: shrug}]
          shrug: {}
duration: 4s
behavior: {}
level: {mesh: ../levels/keep.obj, navmesh: ../levels/keep.navmesh}
actors:
  guard: {archetype: guard, at: [6, 10]}
  thief: {at: [-40, 10]}
noises: [{t: 1s, source: thief}]
expect:
  - {modes: [stand, look, shrug]}
  - {during: [1s, 3s], mode: look}
  - {at: [6, 10]}
  # Half a turn takes ten ticks, from the one after that on which the walk was refused.
  - {actor: thief, target: guard, during: [1.55s, 4s], off_facing: [0, 0]}
