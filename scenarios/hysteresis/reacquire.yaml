description: A lost target is regained quickly, and a forgotten one takes the full delay again.
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 90}}
      acquire: {delay: 1s}
      reacquire: {delay: 0.2s}
      memory: {lost: 2s}
duration: 7s
level:
  boxes:
    cover: {min: [5, 0, -1], max: [6, 3, 1], present: [[2s, $back]]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [10, 0]}
cases:  # Lost at 2 s, and forgotten at 4 s if still hidden.
  while_lost: {back: 3s, before: 3.15s, waiting: lost, regained: 3.2s}
  once_forgotten: {back: 5s, before: 5.95s, waiting: suspicious, regained: 6s}
expect:
  - {during: [1s, 1.95s], state: detected}
  - {during: [$back, $before], state: $waiting}
  - {during: [$regained, 7s], state: detected}
