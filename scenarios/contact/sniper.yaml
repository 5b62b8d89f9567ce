description: A hit gives the shooter away at any distance, to the victim alone and only for that moment.
policy: ../policies/sentry.yaml
duration: 3s
actors:
  victim: {archetype: guard, at: [0, 0]}
  bystander: {archetype: guard, at: [0, 2]}
  sniper:
    at: [-150, 0]
    path: [{t: 1.5s, at: [-150, 20], jump: true}]
damage: [{t: 1s, source: sniper, victim: victim}]
expect:
  - {observer: victim, t: 1s, state: detected}
  - {observer: victim, during: [1.05s, 3s], state: lost, last_known: [-150, 0], sense: damage}
  - {observer: bystander, state: unknown}
