description: A thief walks out from behind a wall, and is detected after a second in view.
policy: ../policies/guard.yaml
duration: 4s
level:
  boxes:                                    # Or your own level, with mesh: level.obj
    floor: {min: [-2, -0.2, -8], max: [18, 0, 8]}
    wall: {min: [4, 0, -5], max: [4.2, 3, 0]}
actors:
  guard: {archetype: guard, at: [0, 0]}     # [x, z], looking along +X
  thief:
    at: [8, -2]
    path: [{t: 4s, at: [8, 2]}]
expect:
  - {during: [0s, 2s], why: occluded}
  - {t: 2.2s, becomes: suspicious}
  - {t: 3s, becomes: detected}
