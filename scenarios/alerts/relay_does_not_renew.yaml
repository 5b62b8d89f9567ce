description: A slow relay uses up an alert's life, so it ends everywhere on the same tick.
policy:
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 10, delay: 1s, expiry: 3s, hops: 5}
duration: 6s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  post1: {archetype: guard, at: [-8, 0]}
  post2: {archetype: guard, at: [-16, 0]}
  post3: {archetype: guard, at: [-24, 0]}
  thief: {at: [5, 0]}
expect:
  - {observer: post1, during: [1s, 2.95s], alerted: true}
  - {observer: post2, during: [2s, 2.95s], alerted: true}
  - {observer: post1, during: [3s, 6s], state: forgotten}
  - {observer: post2, during: [3s, 6s], state: forgotten}
  - {observer: post3, state: unknown}  # It would arrive at 3 s, just expired.
