description: A thief comes, leaves until all is calm, and comes again.
space: sightline
duration: 62s
actors:
  guard: {archetype: npc, at: [0, 0]}
  thief:
    at: [-40, 0]
    path:
      - {t: 1s, at: [6, 0], jump: true}
      - {t: 6s, at: [-40, 0], jump: true}
      - {t: 56s, at: [6, 0], jump: true}
expect:
  - {during: [0s, 0.9s], state: unknown}
  - {during: [4s, 5.9s], state: detected}
  - {t: 55s, state: unknown}
  - {t: 62s, state: detected}
