# Sight has no delay and nothing is forgotten, so there is no promise of a warning or of calm.
requirements:
  blind_from_afar: {never_detects_under: 60s, beyond: 30m, for: guard}
  # Its far edge is a circle about the apex, whose corners are 30.513 m from the eye.
  watcher_blind_from_afar: {never_detects_under: 60s, beyond: 30.52m, for: watcher}
  not_relayed: {alerts_stay_within: 20m}
