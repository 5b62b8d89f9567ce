description: At its first stop a guard waits for 3 s and turns to the thief. At the second it has the usual pause of 1 s.
policy:
  archetypes:
    guard:
      sight: {main: {range: 15, fov: 20}}
      behavior: {graph: round, movement: {speed: 2, turn_rate: 90}}
  behavior:
    graphs:
      round: {start: patrol, modes: {patrol: {tasks: patrol}}}
duration: 9s
actors:
  guard: {archetype: guard, at: [0, 0], behavior: {patrol: [{at: [4, 0], wait: 3s, facing: 90}, [0, 0]]}}
  thief: {at: [4, 5]}
expect:
  - {during: [2s, 5s], at: [4, 0]}
  - {t: 5.05s, at: [3.9, 0]}
  # 4.5 degrees a tick: the 18th brings the thief within 10 degrees.
  - {during: [0s, 2.85s], visible: false}
  - {during: [2.9s, 5s], visible: true}
  - {during: [7s, 8s], at: [0, 0]}
  - {t: 8.05s, at: [0.1, 0]}
