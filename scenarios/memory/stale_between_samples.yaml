description: Between samples the guard knows only where the target was at the last one.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, interval: 1s}}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 3s, at: [10, 6]}]
expect:
  - {during: [0s, 0.95s], last_known: [10, 0]}
  - {during: [1s, 1.95s], last_known: [10, 2]}
  - {during: [2s, 2.95s], last_known: [10, 4]}
