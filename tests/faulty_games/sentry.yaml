# Uses the keys that guard.yaml leaves out.
archetypes:
  sentry:
    body: {eye: 1.65, points: [1.6, [0.1, 1.1, 0.2]], radius: 0.35}
    sight:
      focus:
        range: 18
        fov: 70
        lose_range: 22
        vertical_fov: 60
        min_range: 0.5
        gain: 120
        ignores: [glass]
        gain_by_distance: [{distance: 4, factor: 1.5}, {distance: 18, factor: 0.5}]
        gain_by_light: [{light: 0.1, factor: 0}, {light: 1, factor: 1}]
        by_stance: {crouch: {factor: 0.5}}
      side: {range: 8, fov: 170, gain: 60, interval: 0.2s, min_speed: 1, lose_speed: 0.5, min_points: 2}
    hearing:
      rings: [{range: 4, amount: 40}, {range: 12, amount: 20}, {range: 20, kinds: [shot], acquires: true}]
      cap: 80
      muffle: 0.5
    touch: true
    meter: {suspicious: 20, decay: 20, decay_delay: 1s}
    acquire: {delay: 0.3s, samples: 2}
    reacquire: {threshold: 50, delay: 0.1s}
    release: {threshold: 90, delay: 1s}
    memory: {suspicious: 3s, lost: 5s}
    alerts: {range: 15, delay: 0.5s, expiry: 3s, repeat: 2s, hops: 2, windup: 0.4s, muffle: 0.5}
