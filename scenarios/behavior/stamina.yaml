description: A smash takes 0.8 of the stamina, which returns at 0.2 a second, so the next waits for 3 s.
policy:
  archetypes:
    troll:
      sight: {main: {range: 10, fov: 360}}
      behavior: {actions: club}
  behavior:
    action_sets:
      club: {actions: {smash: {stamina: 0.8}}}
duration: 7.5s
behavior: {}
actors:
  troll: {archetype: troll, at: [0, 0]}
  hero: {at: [3, 0]}
expect:
  - {during: [1s, 2.95s], action: none}
  - {during: [3s, 3.95s], action: smash}
  - {during: [4s, 6.95s], action: none}
  - {t: 7s, action: smash}
