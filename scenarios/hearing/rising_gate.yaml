description: A mesh door in a wall at 40 degrees muffles until it has risen.
policy:
  archetypes:
    guard:
      hearing: {range: 10}
duration: 2s
level:
  mesh:
    file: ../levels/gatehouse.obj
    at: [4, 0, 0]
    turn: 40
    objects: {Gate: {muffle: 0.1, path: [{t: 1s, at: [0, 4, 0]}]}}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [8, 0]}
noises: [{t: 0s, source: thief}, {t: 0.4s, source: thief}, {t: 0.45s, source: thief}]
expect:  # The line between their eyes is 1.7 m high, which the gate's foot passes at 0.425 s.
  - {during: [0s, 0.4s], heard: 0}
  - {heard: 1}
