description: A flail that crosses a body between two ticks hits it once, at 5 frames a second and at 240.
policy:
  tick_rate: $ticks
  behavior:
    graphs:
      stand: {start: swing, modes: {swing: {tasks: act}}}
    action_sets:
      flail:
        actions:
          whirl:
            cooldown: never
            # At 20 ticks a second the ball is at -90, 0 and 90 degrees, and never near the thief.
            strike: {from: 0.2s, to: 0.3s, shape: sphere, start_angle: -90, end_angle: 90}
  archetypes:
    knight:
      sight: {main: {range: 10, fov: 120}}
      behavior: {graph: stand, actions: flail}
duration: 2s
loop: {poses: frame, fps: [5, 240, hitch]}
behavior: {}
actors:
  knight: {archetype: knight, at: [0, 0]}
  thief: {at: {from: knight, bearing: 45, distance: $distance}}
cases:
  # It reaches 2 m, and the ball's radius and the body's add 0.4.
  ticks_5: {ticks: 5, distance: 2, hits: 1, health: 90}
  ticks_20: {ticks: 20, distance: 2, hits: 1, health: 90}
  ticks_240: {ticks: 240, distance: 2, hits: 1, health: 90}
  grazed: {ticks: 20, distance: 2.4, hits: 1, health: 90}
  missed: {ticks: 20, distance: 2.401, hits: 0, health: 100}
expect:
  - {actions: [whirl], hits: $hits}
  - {actor: thief, during: [0s, 0.2s], health: 100}
  - {actor: thief, during: [0.4s, 2s], health: $health}
