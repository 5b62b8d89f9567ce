# Modelled on the awareness meter of a Soulslike game.
# A value marked "ours" is a choice; docs/certify.md says what the rest follow.
archetypes:
  soldier:
    sight:
      main: {range: 15, lose_range: 18, fov: 180, interval: 0.1s, gain: 90}
    hearing: {range: 12, amount: 45}
    meter: {suspicious: 20, decay: 12.5}  # A full meter drains in 8 s.
    reacquire: {threshold: 0}
    release: {delay: 0.5s}
    memory:
      lost: 5s
      suspicious: 5s  # Ours.
