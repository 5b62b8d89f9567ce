# Modelled on Splinter Cell: Blacklist: a cone, a peripheral shape and a far shape that widens and
# then narrows; eight body points with a quota for each stance; time to detect by distance and
# light; sound that follows the path. Every number but the eight is ours; see docs/certify.md.
archetypes:
  guard:
    body:
      points: [1.7, 1.4, [0, 1.35, -0.25], [0, 1.35, 0.25], 1, [0, 0.5, -0.15], [0, 0.5, 0.15], 0.1]
    sight:
      cone:
        range: 10
        fov: 90
        interval: 0.1s
        gain: 120
        min_points: 2
        by_stance: &quota {crouch: {min_points: 3}, cover: {min_points: 5}}
        gain_by_distance: [{distance: 3, factor: 1.5}, {distance: 10, factor: 0.8}]
        gain_by_light: [{light: 0, factor: 0.3}, {light: 1, factor: 1}]
      peripheral:
        range: 4
        fov: 190
        interval: 0.1s
        gain: 50
        min_points: 2
        by_stance: *quota
        gain_by_angle: [{angle: 50, factor: 1}, {angle: 95, factor: 0.4}]
      far:
        range: 35
        fov: 70
        fov_by_distance:
          - {distance: 10, factor: 0.7}
          - {distance: 16, factor: 1}
          - {distance: 35, factor: 0.2}
        interval: 0.1s
        gain: 60
        min_points: 2
        by_stance: *quota
        gain_by_distance: [{distance: 10, factor: 1}, {distance: 35, factor: 0.3}]
        gain_by_light: [{light: 0.2, factor: 0}, {light: 1, factor: 1}]
    hearing:
      propagation: navmesh
      rings:
        - {range: 7, amount: 30}
        - {range: 40, acquires: true, kinds: [gunshot], scatter: 2}
      cap: 60
    touch: true
    meter: {suspicious: 30, decay: 15, decay_delay: 1s}
    reacquire: {threshold: 50}
    release: {delay: 2s}
    memory: {suspicious: 8s, lost: 20s}
    alerts: {range: 30, expiry: 10s, delay: 0.5s, windup: 1.5s, channel: radio}
    listens: [radio, cameras]

  camera:
    body: {eye: 3}
    sight:
      lens: {range: 14, fov: 60, vertical_fov: 100, gain: 70}
    meter: {suspicious: 40, decay: 50}
    release: {delay: 1s}
    alerts: {range: 50, expiry: 6s, channel: cameras, from: suspicious}
    listens: []
