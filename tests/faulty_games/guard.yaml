# A fault can show only in a feature that the policy uses, so this one uses those of them all.
archetypes:
  guard:
    sight:
      main: {range: 20, fov: 90, lose_range: 25, lose_fov: 110, gain: 100}
    hearing: {range: 12, amount: 30, cap: 80}
    meter: {suspicious: 20, decay: 25}
    acquire: {delay: 0.5s}
    release: {delay: 2s}
    memory: {suspicious: 2s, lost: 4s}
    alerts: {range: 15, delay: 0.5s, expiry: 3s, hops: 2}
