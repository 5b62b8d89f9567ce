# What a guard can sense, and how it makes up its mind. Lengths are metres, and angles degrees.
archetypes:
  guard:
    sight:
      main:
        range: 15
        fov: 110          # The whole angle: 55 to each side
        lose_range: 18    # A detected target is kept in a larger cone
        lose_fov: 130
        gain: 100         # Meter points for a second in view; 100 points detect
    hearing: {range: 8, amount: 30, cap: 80, muffle: 0.5}
    meter: {suspicious: 20, decay: 20, decay_delay: 1s}
    release: {delay: 1s}
    memory: {suspicious: 4s, lost: 6s}
