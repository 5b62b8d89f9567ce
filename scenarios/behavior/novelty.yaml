description: >
  A use takes half of an action's novelty, and a second gives 0.2 back. So bite (1) falls to 0.7 and
  loses to claw (0.8); then it has 0.9 against 0.56, 0.6 against 0.72, and 0.8 against 0.48.
policy:
  archetypes:
    wolf:
      sight: {main: {range: 10, fov: 360}}
      behavior: {actions: wolf}
  behavior:
    action_sets:
      wolf: {actions: {bite: {weight: 1}, claw: {weight: 0.8}}}
duration: 4.5s
behavior: {}
actors:
  wolf: {archetype: wolf, at: [0, 0]}
  sheep: {at: [3, 0]}
expect:
  - {actions: [bite, claw, bite, claw, bite]}
