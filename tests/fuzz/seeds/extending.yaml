extends: [world.yaml]
level:
  floor: lowest
  boxes: {door: none, ground: {min: [-40, -1, -9], max: [9, 0.5, 9]}}
actors:
  scout: {behavior: {patrol: none}}
  thief: {path: {keyframes: [{t: 0.2s, at: [4, 0]}, {t: 0.4s, at: [5, 0]}], loop: true}}
