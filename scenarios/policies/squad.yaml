# Short-sighted guards who tell each other what they see.
archetypes:
  guard:
    sight: {main: {range: 6, fov: 90}}
    alerts: {range: 10, delay: 0.2s, expiry: 5s, repeat: 1s, hops: 3}
    memory: {lost: 10s}
