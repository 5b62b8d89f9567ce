requirements:
  fair_warning: {never_detects_under: 1s, except: [reacquisition, noise]}
  keeps_track: {survives_cover: 0.5s}
  calms_down: {calm_within: 6s}
