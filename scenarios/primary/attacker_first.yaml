description: Whoever deals damage takes the guard's attention, for as long as that sense is held.
policy: ../policies/sentry.yaml
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  decoy: {at: [4, 1]}
  archer: {at: [15, 0]}
damage: [{t: 1s, source: archer, victim: guard}]
expect:  # A sense stays current for 1 s.
  - {during: [0s, 0.95s], primary: decoy}
  - {during: [1s, 2s], primary: archer}
  - {during: [2.05s, 3s], primary: decoy}
