description: A jumpy guard calls out at a noise, and a friend who only heard the call does not call out in turn.
policy:
  archetypes:
    guard:
      hearing: {range: 6}
      alerts: {range: 10, expiry: 5s, from: $from}
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  friend: {archetype: guard, at: [-8, 0]}
  far_friend: {archetype: guard, at: [-16, 0]}
  thief: {at: [5, 0]}
noises: [{t: 1s, source: thief}]
cases:
  jumpy: {from: suspicious, outcome: suspicious}
  steady: {from: detected, outcome: unknown}
expect:
  - {observer: friend, during: [0s, 1s], state: unknown}
  - {observer: friend, during: [1.05s, 2s], state: $outcome}
  - {observer: far_friend, state: unknown}
