description: A guard who spots a sniper takes the shortest walk out of its sight, if there is one.
policy:
  behavior:
    graphs:
      duck:
        start: run
        modes:
          run:
            tasks: {do: move_to, query: cover}
            transitions: [{after: succeeded, to: hide}, {after: failed, to: cornered}]
          hide: {tasks: wait}
          cornered: {tasks: wait}
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 360}}
      behavior: {graph: duck}
    sniper:
      team: player
      sight: {main: {range: 20, fov: 360}}
duration: 3s
level:
  mesh: ../levels/pit.obj
  navmesh: ../levels/pit.navmesh
  boxes: {shed: {min: [4, 0, -3], max: [6, $height, 3]}}
behavior: {}
actors:
  guard: {archetype: guard, at: [0, 5]}
  sniper: {archetype: sniper, at: [11, 5]}
cases:
  # The shed's shadow is z < 3 - (4 - x) x 2 / 7. Its nearest whole point is 22 strides away.
  tall_shed: {height: 3, ends: hide, spot: [1, 2], seen: false}
  low_shed: {height: 1, ends: cornered, spot: [0, 5], seen: true}
expect:
  - {modes: [run, $ends]}
  - {during: [1.1s, 3s], mode: $ends, at: $spot}
  - {observer: sniper, during: [0s, 1s], visible: true}
  - {observer: sniper, during: [1.1s, 3s], visible: $seen}
