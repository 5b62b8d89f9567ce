description: >
  The laser's score passes idling's after 2 s, so it starts on the manager's next beat. It pauses the
  manager, so the call for minions waits. Below half health the boss swaps to its second phase.
policy:
  archetypes:
    boss:
      sight: &all_round {main: {range: 30, fov: 360}}
      behavior:
        task_set: first_phase
        movement: {speed: 0}
        triggers: [{when: {health_below: 0.5}, effects: {become: enraged_boss}}]
    enraged_boss:
      sight: *all_round
      behavior: {task_set: second_phase, movement: {speed: 0}}
    minion:
      sight: *all_round
      behavior: {}
  behavior:
    task_sets:
      first_phase:
        tasks:
          idle: {score: 0.5}
          laser:
            recharge: 4s
            duration: 3s
            pauses: true
            strike: {from: 1s, to: 3s, reach: 20, start_angle: 0, end_angle: 0, damage: 5}
          spawn:
            when: {health_below: 0.8}
            score: 0.9
            duration: 1s
            cooldown: never
            pauses: true
            effects: {summon: minions}
      second_phase:
        tasks:
          wide_laser:
            duration: 2s
            cooldown: 10s
            strike: {to: 2s, reach: 20, start_angle: -90, end_angle: 90, damage: 40}
duration: 15s
actors:
  boss: {archetype: boss, at: [0, 0]}
  minion: {archetype: minion, at: [10, 10], present: [], behavior: {group: minions}}
  hero: {at: [10, 0], facing: 180}
behavior:
  cues:
    - {t: 4s, actor: hero, hits: boss, damage: 30}
    - {t: 12s, actor: hero, hits: boss, damage: 30}
expect:
  - {actor: boss, actions: [idle, laser, spawn, idle, laser, idle, wide_laser]}
  - {actor: boss, during: [2.5s, 5.45s], action: laser}
  - {actor: boss, during: [5.5s, 6.45s], action: spawn}
  - {actor: boss, during: [8s, 10.95s], action: laser}
  - {actor: boss, during: [12.5s, 14.45s], action: wide_laser}
  - {actor: minion, during: [0s, 5.55s], at: [10, 10]}
  - {observer: minion, target: hero, during: [5.55s, 15s], state: detected}
  - {actor: hero, during: [5.5s, 8.95s], health: 85}
  - {actor: hero, t: 15s, health: 30}
