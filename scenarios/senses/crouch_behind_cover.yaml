description: Crouching takes a head below a wall, whether it is the thief's or the guard's.
policy:
  archetypes:
    guard:
      body: {stances: {crouch: {eye: 0.9}}}
      sight: {main: {range: 20, fov: 90}}
duration: 3s
level:
  boxes:
    wall: {min: [4.9, 0, -2], max: [5.1, 1.4, 2]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0], body: {stances: {crouch: {eye: 0.9, points: [0.9, 0.5]}}}}
script:
  - {t: 0.96s, actor: $who, stance: crouch}
  - {t: 2s, actor: $who, stance: stand}
cases:  # From 1.7 m to 0.9 m, the line crosses the wall at 1.3 m.
  thief: {who: thief}
  guard: {who: guard}
expect:
  - {during: [0s, 0.95s], state: detected}
  - {during: [1s, 1.95s], why: occluded}
  - {during: [2s, 3s], state: detected}
