description: A reaction carries a task. Hit, the duellist leaps 3 m back at 6 m/s, and the reaction ends with the leap.
policy:
  archetypes:
    duellist:
      sight: {main: {range: 15, fov: 360}}
      behavior: {graph: stand, reactions: nimble}
  behavior:
    graphs:
      stand: {start: stand, modes: {stand: {}}}
    action_sets:
      nimble:
        actions:
          leap: {reacts_to: hit, duration: never, task: {do: flee, speed: 6, distance: 3}}
duration: 2s
behavior: {}
actors:
  duellist: {archetype: duellist, at: [0, 0]}
  hero: {at: [2, 0]}
damage: [{t: 1s, source: hero, victim: duellist}]
expect:
  - {during: [1s, 1.4s], action: leap}
  - {during: [1.45s, 2s], action: none}
  - {during: [1.5s, 2s], at: [-3, 0]}
  - {health: 100}
