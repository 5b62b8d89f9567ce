description: A boss that never releases stays in the fight, but still knows only where it last saw the target.
policy:
  archetypes:
    boss:
      sight: {main: {range: 20, fov: 90}}
      release: {delay: never}
duration: 15s
actors:
  boss: {archetype: boss, at: [0, 0]}
  hero:
    at: [10, 0]
    path: [{t: 1s, at: [-30, 0], jump: true}]
expect:
  - {state: detected, last_known: [10, 0]}
  - {during: [1s, 15s], visible: false}
