game: '"my game" --fixed-fps {fps} -- {jobs}'
space: unreal
states: {unknown: Idle, detected: [Alert, Combat]}
fps: [30, 60, jitter]
verdicts: [rates, promises]
level: floor.glb
requirements: world.requirements.yaml
timeout: 90s
tolerance: 50ms
findings: {wall: The boss sees through walls.}
