description: A soldier leans round a corner, and sees and is seen while his feet stay behind it.
policy:
  archetypes:
    soldier:
      body: {stances: {lean_right: {eye: [0, 1.6, 0.35]}}}
      sight: {main: {range: 30, fov: 120}}
duration: 2s
level:
  boxes:
    corner: {min: [0.5, 0, -4], max: [0.8, 3, 0.15]}
actors:
  soldier: {archetype: soldier, at: [0, 0]}
  foe: {archetype: soldier, team: foes, at: [12, 0.3], facing: 180}
script: [{t: 1s, actor: soldier, stance: lean_right}]
expect:
  - {observer: soldier, target: foe, during: [0s, 0.95s], why: occluded}
  - {observer: soldier, target: foe, during: [1s, 2s], visible: true}
  - {observer: foe, target: soldier, t: 1s, becomes: detected}
