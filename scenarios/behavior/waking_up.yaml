description: >
  A swap brings new senses and timers. Asleep, the guard only hears and would brood for ever; a noise wakes
  it, and from the next tick it sees the thief, whom it forgets a second after losing.
policy:
  archetypes:
    asleep:
      hearing: {range: 10, amount: 10}
      memory: {lost: never}
      behavior:
        movement: &still {speed: 0}
        triggers: [{when: {aware: suspicious}, effects: {become: awake}}]
    awake:
      sight: {main: {range: 10, fov: 90}}
      memory: {lost: 1s}
      behavior: {movement: *still}
duration: 4s
behavior: {}
actors:
  guard: {archetype: asleep, at: [0, 0]}
  thief:
    at: [5, 0]
    path: [{t: 2s, at: [30, 0], jump: true}]
noises: [{t: 1s, source: thief}]
expect:
  - {during: [0s, 0.95s], state: unknown}
  - {t: 1s, state: suspicious}
  - {during: [1.05s, 1.95s], state: detected}
  - {during: [2s, 2.95s], state: lost}
  - {during: [3s, 4s], state: forgotten}
