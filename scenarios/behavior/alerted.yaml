description: >
  A lookout's alert makes a sleeper start, which roots it for a second, and then run to the place. A lookout
  who has fallen to its death sees nothing, and sends none.
policy:
  archetypes:
    lookout:
      sight: {main: {range: 15, fov: 90}}
      alerts: {range: 20, expiry: 10s}
    sleeper:
      behavior: {reactions: waking, movement: {speed: 4}}
  behavior:
    action_sets:
      waking: {actions: {start_up: {reacts_to: alerted, roots: true}}}
duration: 7s
actors:
  lookout: {archetype: lookout, at: [0, 0]}
  sleeper: {archetype: sleeper, at: [-6, 0]}
  thief:
    at: [30, 0]
    path: [{t: 1s, at: [10, 0], jump: true}]
behavior:
  cues: [{t: 0s, actor: lookout, hits: lookout, damage: $damage}]
cases:
  lookout_lives: {damage: 99, reaction: start_up, end: [10, 0]}
  lookout_dies: {damage: 100, reaction: none, end: [-6, 0]}
expect:
  - {actor: sleeper, during: [1.05s, 2s], action: $reaction}
  - {actor: sleeper, during: [0s, 2.05s], at: [-6, 0]}
  - {actor: sleeper, during: [6.05s, 7s], at: $end}
