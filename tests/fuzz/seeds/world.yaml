description: The world of the parsers that need one. It ends in a fight, with an alert in flight.
policy:
  archetypes:
    guard:
      sight: {main: {range: 10, fov: 90, gain: 250, min_speed: 0.1}}
      hearing: {range: 8, amount: 10}
      touch: true
      meter: {decay: 10}
      alerts: {range: 50, expiry: 2s, delay: 0.3s, repeat: 0.2s, hops: 2}
      behavior: {graph: guard, actions: sword, roles: {}}
  behavior:
    graphs:
      guard:
        start: calm
        transitions: [{when: {aware: detected}, to: fight}]
        modes: {calm: {tasks: patrol}, fight: {graph: close}}
      close: {start: melee, modes: {melee: {tasks: fight}}}
    action_sets:
      sword: {actions: {slash: {duration: 1s, strike: {to: 0.9s, reach: 5}}}}
duration: 1s
level:
  boxes:
    door: {min: [2, 0, 2], max: [3, 2, 3], present: [[0s, 0.5s]], muffle: 0.5, npcs_open: {within: 2}}
    gate: {min: [9, 0, 9], max: [9, 2, 10], turn: 5, hinge: [9, 9], path: [{t: 1s, at: [1, 0], turn: 90}]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  scout: {archetype: guard, at: [-20, 0], facing: 180,
          behavior: {group: watch, patrol: [{at: [-30, 0], wait: 2s, facing: 90}]}}
  thief: {at: [5, 0], path: [{t: 1s, at: [4, 0]}]}
noises: [{t: 0.2s, source: thief}]
