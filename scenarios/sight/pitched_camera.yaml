description: A camera that looks down from a wall has a blind spot at its foot.
policy:
  archetypes:
    camera:
      sight: {lens: {range: 40, fov: 60}}
duration: 1s
actors:
  camera: {archetype: camera, at: [0, 6, 0], pitch: -45}
  thief: {at: [$x, 0]}
cases:  # It covers 15 to 75 degrees down: from 6 / tan 75 = 1.61 m to 6 / tan 15 = 22.39 m.
  underneath: {x: 1.5, outcome: unknown}
  near: {x: 1.7, outcome: detected}
  far: {x: 22, outcome: detected}
  beyond: {x: 23, outcome: unknown}
expect:
  - {state: $outcome}
