description: A shutter rolls down over two seconds. The head is hidden first, and the knees last.
policy:
  archetypes:
    turret:
      body: {eye: 1}
      sight: {main: {range: 20, fov: 90}}
duration: 3s
level:
  boxes:
    shutter: {min: [5, 3, -2], max: [5.1, 6, 2], path: [{t: 2s, at: [0, -3, 0]}]}
actors:
  turret: {archetype: turret, at: [0, 0]}
  head: {at: [10.1, 0], body: {points: [1.7]}}
  whole: {at: [10.1, 0], body: {points: [1.7, 0.4]}}
expect:
  # The lines leave the shutter 1.353 m high, and enter it 0.703 m high. It falls at 1.5 m/s.
  - {target: head, during: [0s, 1.05s], visible: true}
  - {target: head, during: [1.1s, 3s], why: occluded}
  - {target: whole, during: [0s, 1.5s], visible: true}
  - {target: whole, during: [1.55s, 3s], why: occluded}
