description: A glimpse that leaves the meter below the suspicious mark goes unnoticed.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, gain: 40}}
      meter: {suspicious: 20, decay: 10}
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path: [{t: $gone, at: [-10, 0], jump: true}]
cases:  # 2 points a tick
  nine_ticks: {gone: 0.45s, outcome: unknown}
  ten_ticks: {gone: 0.5s, outcome: suspicious}
expect:
  - {during: [0s, 0.4s], state: unknown, visible: true}
  - {during: [0.45s, 2s], state: $outcome}
