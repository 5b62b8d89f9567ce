description: An alert makes a guard suspicious, never more, and runs out counting from the sighting.
policy: ../policies/squad.yaml
duration: 7s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [-8, 0]}
  thief:
    at: [5, 0]
    path: [{t: 0.5s, at: [50, 50], jump: true}]
expect:
  - {observer: friend, during: [0s, 0.15s], state: unknown}
  - {observer: friend, during: [0.2s, 4.95s], state: suspicious, alerted: true, sense: alert}
  - {observer: friend, during: [5s, 7s], state: forgotten, alerted: false}
