description: Footsteps behind a guard make it suspicious, but never give the thief away.
policy: ../policies/guard.yaml
duration: 8s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, -2]
    path: [{t: 2s, at: [-5, 2]}]
noises: [{t: 0.5s, every: 0.5s, until: 2s, source: thief}]
expect:
  - {heard: 4, never: detected}
  - {t: 0.5s, becomes: suspicious}
  - {t: 2s, last_known: [-5, 2]}
