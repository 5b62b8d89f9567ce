requirements:
  fair_warning: {never_detects_under: 0.4s, beyond: 5m, except: [reacquisition, noise]}
  keeps_track: {survives_cover: 0.5s, for: [guard]}
  calms_down: {calm_within: 20s}
  contained: {alerts_stay_within: 40m}
