description: A thief is neither seen nor heard before it spawns or after it leaves, and its memory fades as usual.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      hearing: {range: 20}
      memory: {lost: 1s}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], present: [[1s, 2s]]}
noises: [{t: 0s, source: thief, every: 0.5s}]
expect:
  - {during: [0s, 0.95s], state: unknown, why: absent}
  - {during: [1s, 1.95s], state: detected}
  - {during: [2s, 2.95s], state: lost, last_known: [10, 0]}
  - {during: [3s, 4s], state: forgotten}
  - {heard: 2}
