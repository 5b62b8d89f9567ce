# Modelled on Thief: several cones, each with two angles and its own response to light and motion.
# The wide cone's 150 degrees, 15 m and 40 m, and the four body points, follow The Dark Mod.
# Every other number is ours; see docs/certify.md.
archetypes:
  guard:
    body: {points: [1.7, 1.3, 0.9, 0.2]}
    sight:
      # Straight ahead, it makes out a target even in the dark.
      focus:
        range: 12
        fov: 40
        vertical_fov: 30
        interval: 0.1s
        gain: 150
        gain_by_light: [{light: 0, factor: 0.1}, {light: 0.6, factor: 1}]
      wide:
        range: 40
        fov: 150
        vertical_fov: 90
        interval: 0.1s
        gain: 60
        gain_by_distance: [{distance: 15, factor: 1}, {distance: 40, factor: 0}]
        gain_by_light: [{light: 0.1, factor: 0}, {light: 1, factor: 1}]
        by_stance: {crouch: {factor: 0.6}}
      # The corner of the eye sees only what moves.
      corner:
        range: 6
        fov: 220
        vertical_fov: 60
        interval: 0.1s
        gain: 40
        gain_by_light: [{light: 0, factor: 0.3}, {light: 1, factor: 1}]
        gain_by_speed: [{speed: 0.5, factor: 0}, {speed: 4, factor: 2}]
    hearing:
      rings:
        - {range: 8, amount: 25, scatter: 1}
        - {range: 14, amount: 15, scatter: 3, when: [suspicious, lost]}
        - {range: 25, amount: 50, scatter: 2, kinds: [clatter]}
      cap: 70
      muffle: 0.5
    touch: true
    meter: {suspicious: 25, decay: 8, decay_delay: 2s}
    reacquire: {threshold: 60}
    release: {delay: 3s}
    memory: {suspicious: 12s, lost: 25s}
    alerts: {range: 20, expiry: 10s, windup: 0.8s, muffle: 0.4}
