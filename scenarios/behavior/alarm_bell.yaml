description: >
  The lookout rings for the king alone, and not for the beggar whom it sees first. The world's tag reaches
  the sleeper on the next tick and swaps its action set.
policy:
  archetypes:
    lookout:
      sight: {main: {range: 10, fov: 90}}
      behavior:
        movement: {speed: 0}
        triggers: [{when: {of: king, aware: detected}, effects: {add_world_tags: alarm}}]
    sleeper:
      behavior:
        actions: asleep
        triggers: [{when: {world_tags: {all: alarm}}, effects: {actions: awake}}]
  behavior:
    action_sets:
      asleep: {actions: {snore: {needs_sight: false, duration: 0.05s, novelty_cost: 0}}, interval: 0s}
      awake: {actions: {salute: {needs_sight: false, duration: never}}}
duration: 2s
behavior: {}
actors:
  lookout: {archetype: lookout, at: [0, 0]}
  sleeper: {archetype: sleeper, at: [-9, 0]}
  beggar: {at: [3, 0]}
  king:
    at: [30, 0]
    path: [{t: 1s, at: [5, 0], jump: true}]
expect:
  - {actor: sleeper, during: [0s, 1s], action: snore}
  - {actor: sleeper, during: [1.05s, 2s], action: salute}
