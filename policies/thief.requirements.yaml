requirements:
  fair_warning: {never_detects_under: 0.6s, except: [reacquisition, noise]}
  safer_far_off: {never_detects_under: 2.5s, beyond: 25m, except: reacquisition}
  keeps_track: {survives_cover: 3s}
  calms_down: {calm_within: 30s}
  one_shout: {alerts_stay_within: 20m}
