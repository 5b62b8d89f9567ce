description: Two targets that take turns at being 0.1 m nearer do not swap the guard's attention.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      primary: {margin: $margin}
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  left:
    at: [10, -1]
    path: [{t: 0.5s, at: [10.1, -1]}, {t: 1s, at: [10, -1]}, {t: 1.5s, at: [10.1, -1]}]
  right:
    at: [10.1, 1]
    path: [{t: 0.5s, at: [10, 1]}, {t: 1s, at: [10.1, 1]}, {t: 1.5s, at: [10, 1]}]
cases:
  with_margin: {margin: 1, when_right_is_nearer: left}
  without: {margin: 0, when_right_is_nearer: right}
expect:
  - {during: [0s, 0.25s], primary: left}
  - {during: [0.3s, 0.75s], primary: $when_right_is_nearer}
  - {during: [0.8s, 1.25s], primary: left}
  - {during: [1.3s, 2s], primary: $when_right_is_nearer}
