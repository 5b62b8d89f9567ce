description: A stone draws suspicion to where it lands and none to the thrower, even in a ring that acquires.
policy:
  archetypes:
    guard:
      hearing: {range: 10, acquires: true}
      memory: {suspicious: 1s}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-5, 0]}
noises: [{t: 1s, at: [6, 8]}]
expect:
  - {target: (noise), during: [1s, 1.95s], state: suspicious, last_known: [6, 8], primary: (noise)}
  - {target: (noise), sequence: [suspicious, forgotten]}
  - {target: thief, state: unknown}
