# What the design promises of guard.yaml. `sightline certify` judges each on its worst case.
requirements:
  fair_warning: {never_detects_under: 0.8s, except: [reacquisition, noise]}
  keeps_track: {survives_cover: 0.5s}
  calms_down: {calm_within: 15s}
