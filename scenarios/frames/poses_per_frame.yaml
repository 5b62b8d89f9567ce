description: With poses read once a frame, a crossing gives the same states, each at most a frame early.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 0.5s}
      release: {delay: 0.5s}
      memory: {lost: 1s}
duration: 8s
loop: {poses: frame, fps: [15, 24, 30, 60, 144], tolerance: 0.1s}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, -15]
    path: [{t: 6s, at: [10, 15]}]
expect:  # In the cone from 1 s to 5 s. The windows leave room for a frame at 15 fps.
  - {sequence: [suspicious, detected, lost, forgotten]}
  - {during: [1.4s, 1.5s], becomes: detected}
  - {during: [5.45s, 5.55s], becomes: lost}
