description: A friend knows where the target was at each report, and nothing in between.
policy: ../policies/squad.yaml
duration: 3s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [-8, 0]}
  thief:
    at: [4, 0]
    path: [{t: 3s, at: [4, 3]}]
expect:
  - {observer: friend, during: [0.2s, 1.15s], last_known: [4, 0]}
  - {observer: friend, during: [1.2s, 2.15s], last_known: [4, 1]}
  - {observer: friend, during: [2.2s, 3s], last_known: [4, 2]}
