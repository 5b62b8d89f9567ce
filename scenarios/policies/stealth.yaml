# A whole guard for a stealth game: a place to start tuning from.
archetypes:
  guard:
    sight:
      focus: {range: 20, fov: 60, lose_range: 25, lose_fov: 80, interval: 0.1s, gain: 100}
      peripheral: {range: 8, fov: 160, interval: 0.1s, gain: 25}
    hearing:
      rings: [{range: 4, amount: 40}, {range: 12, amount: 20}]
      cap: 80
      muffle: 0.5
    touch: true
    meter: {suspicious: 20, decay: 10, decay_delay: 2s}
    reacquire: {threshold: 50}
    release: {delay: 1s}
    memory: {suspicious: 4s, lost: 6s}
    alerts: {range: 15, delay: 0.5s, expiry: 5s}
