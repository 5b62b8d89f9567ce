description: Guards of two teams are each other's targets, and the one who faces away is caught out.
policy: ../policies/sentry.yaml
duration: 2s
actors:
  red: {archetype: guard, team: red, at: [0, 0]}
  blue:
    archetype: guard
    team: blue
    at: [10, 0]
    path: [{t: 1s, facing: 180, jump: true}]
expect:
  - {observer: red, target: blue, state: detected}
  - {observer: blue, target: red, during: [0s, 0.95s], state: unknown}
  - {observer: blue, target: red, during: [1s, 2s], state: detected}
