requirements:
  fair_warning: {never_detects_under: 0.5s, except: [reacquisition, noise]}
  safer_far_off: {never_detects_under: 2s, beyond: 20m, except: [reacquisition, noise]}
  keeps_track: {survives_cover: 2s, for: guard}
  calms_down: {calm_within: 25s}
  contained: {alerts_stay_within: 50m}
