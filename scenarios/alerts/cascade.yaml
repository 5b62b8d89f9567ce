description: An alert travels down a row of guards for as many hops as it is allowed, and no more.
policy:
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 10, delay: 0.2s, expiry: 5s, hops: $hops}
duration: 2s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  post1: {archetype: guard, at: [-8, 0]}
  post2: {archetype: guard, at: [-16, 0]}
  post3: {archetype: guard, at: [-24, 0]}
  post4: {archetype: guard, at: [-32, 0]}
  post5: {archetype: guard, at: [-40, 0]}
  thief: {at: [5, 0]}
cases:
  one_hop: {hops: 1, relayed: false}
  four_hops: {hops: 4, relayed: true}
expect:
  - {observer: post1, during: [0.2s, 2s], alerted: true}
  - {observer: post2, during: [0.4s, 2s], alerted: $relayed}
  - {observer: post3, during: [0.6s, 2s], alerted: $relayed}
  - {observer: post4, during: [0s, 0.75s], alerted: false}
  - {observer: post4, during: [0.8s, 2s], alerted: $relayed}
  - {observer: post5, state: unknown}
