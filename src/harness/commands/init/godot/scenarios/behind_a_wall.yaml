description: A guard sees the player in front of him, but not while a wall stands between them.
space: godot    # in metres, for a 2D game too; leave it out to use that of sightline.yaml
duration: 6s
level:
  boxes:
    floor: {min: [-20, -1, -20], max: [20, 0, 20]}
    wall: {min: [-4, 0, -2.2], max: [4, 3, -2], present: [[0s, 3s]]}
actors:
  guard: {archetype: guard, at: [0, 0]}    # looks along -Z
  player: {at: [0, -4]}
expect:
  - {during: [0s, 2.9s], visible: false}
  - {t: 5s, visible: true}
