description: The stab fades from 2 m to 4 m and the throw grows from 2 m to 6 m, so they cross at 3.333 m.
policy:
  archetypes:
    spearman:
      sight: {main: {range: 20, fov: 360}}
      behavior: {actions: spear, movement: {speed: 0, turn_rate: 0}}
  behavior:
    action_sets:
      spear:
        actions:
          stab: {distance: [0, 0, 2, 4], angle: [0, 0, 30, 60]}
          throw: {distance: [2, 6, 10, 12], angle: [0, 0, 30, 60]}
          spin: {weight: 0.1, angle: [90, 120, 180, 180]}
duration: 0.5s
behavior: {}
actors:
  spearman: {archetype: spearman, at: [0, 0]}
  hero: {at: $at}
cases:
  near: {at: [3.333, 0], choice: stab}
  far: {at: [3.334, 0], choice: throw}
  too_far: {at: [12, 0], choice: none}
  behind: {at: [-2, 0], choice: spin}
expect:
  - {action: $choice}
