description: Two guards start on one spot and go to one noise. The second by name follows, and stops short.
policy: ../policies/acting_guard.yaml
duration: 5s
behavior: {}
actors:
  first: {archetype: guard, at: [0, 0]}
  second: {archetype: guard, at: [0, 0]}
  thief: {at: [-40, 0]}
noises: [{t: 0s, source: thief, at: [6, 0]}]
expect:
  - {actor: first, during: [3s, 5s], at: [6, 0]}
  # Two radii make 0.6 m, and a step is 0.1 m.
  - {actor: second, target: first, during: [0.5s, 5s], distance: [0.6, 0.7]}
