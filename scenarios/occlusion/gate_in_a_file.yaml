description: The gate of a level file, in a wall that is turned by 40 degrees, opens in several ways.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 120}}
duration: 2s
cases:
  vanishes: {gate: {present: [[0s, 1s]]}}
  # The line passes the middle of the gate, 1.7 m high.
  rises: {gate: {path: [{t: 1.15s, at: [0, 2, 0]}]}}
  # The post is 0.766 m from the line, which the gate's end leaves at 67.5 degrees in all.
  swings: {gate: {hinge: GatePost, path: [{t: 1.4s, turn: 40}]}}
level:
  mesh: {file: ../levels/gatehouse.obj, at: [4, 0, 0], turn: 40, objects: {Gate: $gate}}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [8, 0]}
expect:
  - {during: [0s, 0.95s], why: occluded}
  - {during: [1s, 2s], visible: true}
