description: A thief passes behind a collider and a turned, mirrored gate, both from a glTF file.
policy:
  archetypes:
    guard:
      sight: {main: {range: 30, fov: 90}}
duration: 12s
level:
  mesh: {file: ../levels/yard.gltf, only: [(physics), Gate]}  # The gate has no collider.
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: Start
    path: [{t: 12s, at: [20, 8.025]}]
expect:
  # The thief's z is t - 3.975. The crate's shadow ends at z = -20 / 10.5. The gate runs 4 m from
  # [10, 0] to [6.536, 2], so its shadow lies from z = 0 to 6.12.
  - {during: [0s, 2.05s], why: occluded}
  - {during: [2.1s, 3.95s], visible: true}
  - {during: [4s, 10.05s], why: occluded}
  - {during: [10.1s, 12s], visible: true}
