"""The policy that the tests of certify and of requirements share."""

# At 20 ticks a second: 2.5 points a tick, and a sample on every fourth tick.
GUARD = """\
archetypes:
  guard:
    sight:
      main: {range: 10, fov: 90, lose_range: 12, interval: 0.2s, gain: 50}
    meter: {suspicious: 25, decay: 20}
    acquire: {delay: 0.1s}
    release: {delay: 1s}
    memory: {suspicious: 3s, lost: 4s}
    alerts: {range: 15, delay: 1s, expiry: 2.5s, hops: 5}
"""
