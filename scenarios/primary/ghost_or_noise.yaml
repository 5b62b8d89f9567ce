description: A target heard now outranks a nearer one that was lost three seconds ago.
policy: ../policies/listener.yaml
duration: 5s
actors:
  guard: {archetype: guard, at: [0, 0]}
  ghost:
    at: [5, 0]
    path: [{t: 1s, at: [-60, 0], jump: true}]
  intruder: {at: [-15, 0]}
noises: [{t: 4s, source: intruder}]
expect:
  - {during: [0s, 3.95s], primary: ghost}
  - {target: ghost, during: [1s, 5s], state: lost}
  - {during: [4s, 5s], primary: intruder}
