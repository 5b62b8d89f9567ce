description: A door opens for a guard who walks up to it, and shuts behind him.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 360}}
    listener:
      hearing: {range: 8}
duration: 6s
level:
  mesh: ../levels/keep.obj
  navmesh: ../levels/keep.navmesh
  boxes:
    door: {min: [11.9, 0, 3.5], max: [12.1, 2.8, 6.5], muffle: 0.1, npcs_open: {shuts_after: 1s}}
actors:
  # At 1.45 s he is 1 m from the door, and at 2.1 s his step still comes from inside it.
  guard: {archetype: guard, path: {walk: [[8, 5], [15, 5]], speed: 2}}
  sentry: {archetype: guard, at: [10, 5.5]}
  listener: {archetype: listener, at: [10, 4.5]}
  thief: {at: [16, 5.5]}
noises: [{t: 1.4s, source: thief}, {t: 1.45s, source: thief}, {t: 3.15s, source: thief}]
expect:
  - {observer: sentry, during: [0s, 1.4s], why: occluded}
  - {observer: sentry, during: [1.45s, 3.1s], visible: true}
  - {observer: sentry, during: [3.15s, 6s], why: occluded}
  - {observer: listener, during: [1.45s, 1.5s], heard: 1}
  - {observer: listener, heard: 1}
