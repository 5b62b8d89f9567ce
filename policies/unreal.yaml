# Modelled on the defaults of Unreal's AI Perception. Lengths are in centimetres.
# A value marked "ours" is a choice; docs/certify.md says what the rest follow.
space: unreal
archetypes:
  guard:
    body: {eye: 152, points: [88]}  # Ours: the one ray goes to the middle of the capsule.
    sight:
      main: {range: 3000, lose_range: 3500, lose_while: seen, half_angle: 90, point: 1}
    hearing: {range: 3000}
    touch: true
    memory: {suspicious: never, lost: never}
    alerts: {range: 2000, expiry: 10s}  # Ours. One hop, as team reports are not relayed.

  # The same with the backward offset and the near clipping radius in use. Unreal measures both
  # radii from the apex, and adds the offset to the far one.
  watcher:
    extends: guard
    sight:
      main:
        half_angle: 60    # Ours.
        apex_behind: 100  # Ours.
        min_range: 50     # Ours.
        range_from: apex
        range: 3100
        lose_range: 3600
