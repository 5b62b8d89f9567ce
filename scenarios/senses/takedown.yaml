description: A guard takes 1 s to raise the alarm, and a takedown in that time stops it.
policy:
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      alerts: {range: 10, expiry: 5s, windup: 1s}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0], disabled: [$down]}
  friend: {archetype: guard, at: [-8, 0]}
  thief: {at: [5, 0], path: [{t: 0.5s, at: [0, 3], jump: true}]}
cases:  # Slipping out of view at 0.5 s does not stop the call, which tells of the last sighting.
  in_time: {down: [1s, never], place: none}
  a_tick_late: {down: [1.05s, never], place: [5, 0]}
  only_stunned: {down: [0.6s, 0.7s], place: none}
expect:
  - {observer: friend, during: [0s, 1s], state: unknown}
  - {observer: friend, during: [1.05s, 3s], last_known: $place}
