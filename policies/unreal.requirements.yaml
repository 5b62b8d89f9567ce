# Sight has no delay and nothing is forgotten, so there is no promise of a warning or of calm.
requirements:
  blind_from_afar: {never_detects_under: 60s, beyond: 30m}
  not_relayed: {alerts_stay_within: 20m}
