description: An alert reaches only a guard who is awake both when it is sent and when it arrives.
policy:
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 10, expiry: 5s, delay: 0.5s}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [-8, 0], disabled: [$stunned]}
  thief: {at: [5, 0]}
cases:
  when_sent: {stunned: [0s, 0.05s], told: false}
  in_between: {stunned: [0.05s, 0.5s], told: true}
  when_it_arrives: {stunned: [0.5s, 0.55s], told: false}
expect:
  - {observer: friend, during: [0.5s, 1s], alerted: $told}
