# A guard with the usual loop: patrol, investigate, fight, search, give up.
archetypes:
  guard:
    sight: {main: {range: 15, fov: 120}}
    hearing: {range: 20, amount: 50}
    memory: {suspicious: 10s, lost: 8s}
    behavior:
      graph: guard
      actions: sword
      movement: {speed: 2}
      footwork: {attacker: {min_distance: 1, max_distance: 2, strafe: {duration: 0}}}
  # The same fighter on the native loop.
  brute:
    sight: {main: {range: 15, fov: 120}}
    behavior:
      actions: sword
      movement: {speed: 2}
      footwork: {attacker: {min_distance: 1, max_distance: 2, strafe: {duration: 0}}}
behavior:
  graphs:
    guard:
      start: [fight, investigate, patrol]
      transitions:
        - {when: {state: detected}, to: fight}
        - {when: {state: lost}, to: search}
        - {when: {state: suspicious}, to: investigate}
      modes:
        patrol: {tasks: patrol}
        investigate:
          enter: {state: suspicious}
          tasks: investigate
          transitions: &give_up [{when: {none: [{aware: suspicious}]}, to: idle}]
        fight: {enter: {state: detected}, tasks: fight, transitions: *give_up}
        search: {tasks: search, transitions: *give_up}
        idle:
          tasks: {do: wait, for: 2s}
          transitions: [{after: succeeded, to: patrol}]
  action_sets:
    sword:
      actions:
        slash:
          distance: [0, 0, 2, 2]
          duration: 0.5s
          cooldown: 0.5s
          strike: {from: 0.2s, to: 0.3s, damage: 25}
