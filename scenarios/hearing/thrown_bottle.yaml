description: A thrown bottle draws the guard to where it lands, not to the thrower.
policy: ../policies/listener.yaml
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-5, 0]}
noises: [{t: 1s, source: thief, at: [12, 7]}]
expect:
  - {during: [1s, 2s], state: suspicious, last_known: [12, 7]}
