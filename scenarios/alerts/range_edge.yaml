description: An alert reaches a friend at exactly its range, and none further off.
policy: ../policies/squad.yaml
duration: 1s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [$x, 0]}
  thief: {at: [5, 0]}
cases:
  on_edge: {x: -10, outcome: suspicious}
  outside: {x: -10.001, outcome: unknown}
expect:
  - {observer: friend, during: [0.2s, 1s], state: $outcome}
