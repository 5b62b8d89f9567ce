description: A flanker circles to the nearer side of its target, and again when the target turns to it.
policy:
  archetypes:
    rogue:
      sight: {main: {range: 10, fov: 120}}
      behavior: {preset: flanker}
duration: 5s
behavior: {}
actors:
  rogue: {archetype: rogue, at: [3.2, 2.4], facing: 217}
  hero:
    at: [0, 0]
    path: [{t: 2s, facing: 80, jump: true}]
expect:
  # A stride of 0.15 m at 4 m is 2.148 degrees: 25 of them from 36.87 to 90, and 38 on to 170.
  - {target: hero, distance: 4, visible: true}
  - {t: 1.2s, target: hero, off_facing: [88.4, 88.45]}
  - {during: [1.25s, 2s], at: [0, 4]}
  - {t: 3.85s, target: hero, off_facing: [89.45, 89.5]}
  - {during: [3.9s, 5s], at: [-3.939, 0.695]}
