description: An alert crosses to another team only if the two are friendly.
policy:
  attitudes: [{teams: [watch, militia], is: $attitude}]
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 10, expiry: 5s}
duration: 1s
actors:
  lookout: {archetype: guard, team: watch, at: [0, 0]}
  militiaman: {archetype: guard, team: militia, at: [-8, 0]}
  thief: {at: [5, 0]}
cases:
  friendly: {attitude: friendly, outcome: suspicious}
  neutral: {attitude: neutral, outcome: unknown}
expect:  # Without a delay an alert still takes one tick.
  - {observer: militiaman, target: thief, t: 0s, state: unknown}
  - {observer: militiaman, target: thief, during: [0.05s, 1s], state: $outcome}
