description: The last known position is where the target was seen, not where it went.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      release: {delay: 1s}
      memory: {lost: 3s}
duration: 6s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [6, 0]
    path: [{t: 1s, at: [-20, 15], jump: true}]
expect:
  - {during: [0s, 4.95s], last_known: [6, 0], sense: sight}
  - {during: [2s, 4.95s], state: lost}
  - {t: 5s, state: forgotten, last_known: none}
