description: A target that sways across the cone's edge is acquired once, thanks to a wider cone for losing.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, lose_fov: $lose_fov}}
duration: 2s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: {from: guard, bearing: 44, distance: 8}
    path:
      - {t: 0.25s, at: {from: guard, bearing: 46, distance: 8}}
      - {t: 0.5s, at: {from: guard, bearing: 44, distance: 8}}
      - {t: 0.75s, at: {from: guard, bearing: 46, distance: 8}}
      - {t: 1s, at: {from: guard, bearing: 44, distance: 8}}
      - {t: 1.25s, at: {from: guard, bearing: 46, distance: 8}}
      - {t: 1.5s, at: {from: guard, bearing: 44, distance: 8}}
cases:
  steady: {lose_fov: 100, changes: 1}
  flickers: {lose_fov: 90, changes: 7}  # Detected, then lost and regained on each of three sways.
expect:
  - {t: 0s, state: detected}
  - {changes: $changes}
