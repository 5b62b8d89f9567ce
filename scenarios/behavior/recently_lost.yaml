description: For 2 s after losing the thief a sentry stays keen; then it is wary, until it forgets at 5 s.
policy:
  archetypes:
    sentry:
      sight: {main: {range: 15, fov: 90}}
      memory: {lost: 4s}
      behavior: {graph: sentry}
  behavior:
    graphs:
      sentry:
        start: &moods [alarmed, aiming, keen, wary, calm]
        transitions: [{to: *moods}]
        modes:
          alarmed: {enter: {state: detected, within: 5}}
          aiming: {enter: {state: detected}}
          keen: {enter: {lost_within: 2s}}
          wary: {enter: {aware: suspicious}}
          calm: {}
duration: 6s
behavior: {}
actors:
  sentry: {archetype: sentry, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 0.5s, at: [5, 0], jump: true}, {t: 1s, at: [-5, 0], jump: true}]
expect:
  - {during: [0s, 0.45s], mode: aiming}
  - {during: [0.5s, 0.95s], mode: alarmed}
  - {during: [1s, 2.95s], mode: keen}
  - {during: [3s, 4.95s], mode: wary}
  - {during: [5s, 6s], mode: calm}
