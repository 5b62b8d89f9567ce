description: A guard walks a beat, looks aside where it waits, and comes round again.
policy:
  archetypes:
    guard:
      sight: {main: {range: 5, fov: 90}}
duration: 20s
actors:
  guard:
    archetype: guard
    path:
      walk: [[0, 0], {at: [8, 0], wait: 2s, facing: 90}]
      speed: 2
      loop: true
  thief: {at: [8, 4]}
expect:  # A round is 4 s out, 2 s of waiting and 4 s back. On the way the thief is too far or too wide.
  - {during: [0s, 3.95s], visible: false}
  - {during: [4s, 5.95s], visible: true}
  - {during: [6s, 13.95s], visible: false}
  - {during: [14s, 15.95s], visible: true}
