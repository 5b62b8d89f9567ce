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

# The keys that GUARD lacks, each with an effect.
EVERY_KEY = """\
archetypes:
  guard:
    body: {stances: {crouch: {eye: 0.9}, prone: {eye: 0.3, points: [0.2]}}}
    sight:
      calm:
        range: 20
        half_angle: 50
        vertical_fov: 60
        min_range: 1
        apex_behind: 0.5
        fov_by_distance: [{distance: 5, factor: 1}, {distance: 18, factor: 0.5}]
        when: [unknown, forgotten, suspicious]
        gain: 100
        gain_by_distance: [{distance: 4, factor: 2}, {distance: 16, factor: 0.4}]
        gain_by_angle: [{angle: 10, factor: 1}, {angle: 30, factor: 0.6}]
        gain_by_light: [{light: 0.1, factor: 0}, {light: 0.9, factor: 1}]
        gain_by_speed: [{speed: 1, factor: 0.8}, {speed: 3, factor: 1.5}]
        by_stance: {crouch: {factor: 0.7, min_points: 2}}
      hunting: {range: 30, fov: 140, vertical_fov: 360, point: 2, when: [lost, detected],
                los: none, ignores: [fog]}
    hearing:
      rings:
        - {range: 8, amount: 30, scatter: 2}
        - {range: 8, amount: 60, kinds: [shot, scream], when: [unknown, lost]}
      ignores: [curtain]
    meter: {suspicious: 20, decay: 10}
    alerts: {range: 20, expiry: 4s, windup: 1s, muffle: 0.25, ignores: [glass], from: suspicious}
    listens: [default, radio]
  camera:
    alerts: {range: 30, expiry: 2s, channel: radio}
    listens: []
"""
