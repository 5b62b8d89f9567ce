# Five archetypes which, between them, state nearly every key.
tick_rate: 30
attitudes: [{teams: [npc, wildlife], is: neutral}]
archetypes:
  guard:
    body: {eye: 1.65, points: [1.6, [0.1, 1.1, 0.2]], radius: 0.35}
    sight:
      focus: {range: 20, fov: 60, lose_range: 25, lose_fov: 80, interval: 0.1s, gain: 100}
      side: {range: 8, fov: 160, interval: 0.2s, gain: 25, ignores: [glass], min_points: 2}
    hearing: {rings: [{range: 4, amount: 40}, {range: 12, amount: 20}], cap: 80, muffle: 0.5}
    touch: true
    meter: {suspicious: 20, decay: 15, decay_delay: 2s}
    reacquire: {threshold: 50}
    release: {delay: 1s}
    memory: {suspicious: 4s, lost: 6s}
    alerts: {range: 15, delay: 0.5s, expiry: 5s, repeat: 2s, hops: 2}
    primary: {priority: [damage, sight, hearing, alert], hold: 0.5s, margin: 2}
  sniper:
    sight: {scope: {range: 120, fov: 12, lose_fov: 20, lose_while: seen, interval: 0.25s}}
    acquire: {delay: 0.6s}
    release: {delay: 2s}
    memory: {lost: 20s}
    alerts: {range: 60, expiry: 8s}
  dog:
    detects: [hostile, neutral]
    body: {eye: 0.5}
    sight: {eyes: {range: 10, fov: 220, los: navmesh, gain: 80}}
    hearing: {rings: [{range: 3, acquires: true}, {range: 25, amount: 30}], propagation: navmesh}
    meter: {decay: 20}
    acquire: {threshold: 70}
    release: {threshold: 30}
  camera:
    body: {eye: 3}
    sight: {lens: {range: 15, fov: 50, interval: 0.5s}}
    acquire: {samples: 3}
    release: {delay: never}
  sensor:
    team: wildlife
    sight: {motion: {range: 6, fov: 360, los: none, min_speed: 1.5, lose_speed: 0.5}}
    hearing: {range: 5, muffle: 0.2, ignores: [curtain]}
    acquire: {delay: 0.3s}
