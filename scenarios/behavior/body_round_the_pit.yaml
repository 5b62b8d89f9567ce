description: A patrol takes the shortest walk round a pit, and sees what its own turns bring into view.
policy:
  behavior:
    graphs:
      round: {start: patrol, modes: {patrol: {tasks: {do: patrol, pause: 5s}}}}
  archetypes:
    guard:
      sight: {main: {range: 4, fov: 40}}
      behavior: {graph: round}
duration: 5s
level: {mesh: ../levels/pit.obj, navmesh: ../levels/pit.navmesh}
actors:
  guard: {archetype: guard, at: [0, -1], behavior: {patrol: [[10, -1]]}}
  thief: {at: [13.2, 1]}  # In line with the last segment, 3.774 m past its end.
expect:
  # By the corners (3.2, -3), (5, -3.6) and (6.8, -3) it is 11.342 m: 76 strides of 0.15 m.
  - {t: 1.9s, at: [5.028, -3.591], within: 2cm}
  - {t: 3.75s, target: thief, distance: [3.86, 3.87]}
  - {during: [3.8s, 5s], at: [10, -1]}
  - {during: [0s, 3.65s], state: unknown}
  - {during: [3.75s, 5s], state: detected}
