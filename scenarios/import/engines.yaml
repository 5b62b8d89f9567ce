description: One scene, pasted from each editor, gives one trace.
space: $space
policy:
  archetypes:
    guard:
      sight: {main: {range: $range, fov: 90}}
duration: 6s
level:
  boxes:
    pillar: {min: $min, max: $max}
actors:
  guard: {archetype: guard, at: $post, facing: $yaw}
  thief:
    at: $from
    path: [{t: 6s, at: $to}]
cases:
  sightline:
    {space: sightline, range: 15, post: [1, 2], yaw: 90, min: [2, 0, 7], max: [3, 3, 7.5],
     from: [-14, 12], to: [16, 12], edge: [11, 0, 12]}
  unreal:
    {space: unreal, range: 1500, post: [100, 200], yaw: 90, min: [200, 700, 0], max: [300, 750, 300],
     from: [-1400, 1200], to: [1600, 1200], edge: [1100, 1200, 0]}
  unity:
    {space: unity, range: 15, post: [-1, 2], yaw: 0, min: [-3, 0, 7], max: [-2, 3, 7.5],
     from: [14, 12], to: [-16, 12], edge: [-11, 0, 12]}
  godot:
    {space: godot, range: 15, post: [1, 2], yaw: 180, min: [2, 0, 7], max: [3, 3, 7.5],
     from: [-14, 12], to: [16, 12], edge: [11, 0, 12]}
  blender:
    {space: blender, range: 15, post: [1, -2], yaw: 180, min: [2, -7.5, 0], max: [3, -7, 3],
     from: [-14, -12], to: [16, -12], edge: [11, -12, 0]}
expect:  # The thief passes 10 m ahead at 5 m/s. The pillar hides it from 1.82 to 4 m past the middle.
  - {during: [0s, 0.95s], state: unknown}
  - {during: [1s, 3.35s], state: detected}
  - {during: [3.4s, 3.8s], why: occluded}
  - {during: [3.85s, 5s], state: detected}
  - {t: 6s, state: lost, last_known: $edge}
