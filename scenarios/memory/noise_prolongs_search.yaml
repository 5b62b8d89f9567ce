description: A noise during a search moves the last known position and starts memory again.
policy: ../policies/listener.yaml
duration: 14s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: 1s, at: [-8, 3], jump: true}]
noises: [{t: 3s, source: thief}]
expect:
  - {during: [1s, 2.95s], state: lost, last_known: [10, 0], sense: sight}
  - {during: [3s, 12.95s], state: lost, last_known: [-8, 3], sense: hearing}
  - {t: 13s, state: forgotten}
