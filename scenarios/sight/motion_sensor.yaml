description: A sight that needs movement opens at one speed and stays open down to a lower one.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90, min_speed: 1, lose_speed: 0.5}}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [10, 0]
    path:
      - {t: 1s, at: [10, 0.9]}  # 0.9 m/s
      - {t: 2s, at: [10, 1.9]}  # 1
      - {t: 3s, at: [10, 2.4]}  # 0.5
      - {t: 4s, at: [10, 2.8]}  # 0.4
expect:
  - {during: [0s, 1s], why: still}
  - {during: [1.05s, 3s], visible: true}
  - {during: [3.05s, 4s], why: still}
