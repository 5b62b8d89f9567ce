"""sightline explain. Its figures are worked out from the model."""

from sandbox import GLIMPSE, Sandbox, edited


def scene(guard, actors, more="", duration="4s"):
    return (f"policy: {{archetypes: {{guard: {{{guard}}}}}}}\nduration: {duration}\n"
            f"actors: {{guard: {{archetype: guard, at: [0, 0]}}, {actors}}}\n{more}\n")


class Explaining(Sandbox):
    def assert_says(self, scenario, flags, *wanted):
        self.write("scene.yaml", scenario)
        output = self.sightline("explain", "scene.yaml", *flags.split())
        for text in wanted:
            self.assertIn(text, output)
        return output


class Senses(Explaining):
    def test_margins(self):
        self.assert_says(
            scene("sight: {main: {range: 15, fov: 90}}",
                  "thief: {at: {from: guard, bearing: 51, distance: 10.2}}"), "--at 1s",
            "guard and thief at 1.000 s (tick 20): unknown, not seen\n",
            "sight main: does not see (angle)\n",
            "distance: 10.200 m, 4.800 m inside the range of 15.000 m\n",
            "angle: 51.000 degrees, 6.000 outside the cone's half angle of 45.000\n")

    def test_what_blocks_each_body_point(self):
        # The line to a height of 0.7 has dropped by 0.4 after 4 of its 10 m.
        self.assert_says(
            scene("sight: {main: {range: 15, fov: 90, min_points: 2, ignores: [glass]}}",
                  "thief: {at: [10, 0], body: {points: [1.7, 0.7]}}",
                  "level: {boxes: {pane: {min: [2, 0, -1], max: [3, 3, 1], layer: glass},"
                  " hedge: {min: [4, 0, -1], max: [5, 1.5, 1], layer: leaves}}}"), "",
            "points: 1 of 2 pass, and it needs 2", "point 1 at [10.000, 1.700, 0.000]: passes",
            "point 2 at [10.000, 0.700, 0.000]: fails (occluded)",
            "blocked by 'hedge' (layer leaves) at [4.000, 1.300, 0.000]")

    def test_a_held_verdict_is_explained_by_its_own_sample(self):
        self.assert_says(edited(GLIMPSE, "fov: 90", "fov: 90, interval: 0.75s"), "--at 2.2s",
                         "thief: at [-5.000, 0.000, 0.000]", "angle: 0.000 degrees",
                         "sees; sampled at 1.500 s, and next at 2.250 s",
                         "the target is 10.000 m from there")

    def test_hearing_touch_and_damage(self):
        self.assert_says(
            scene("hearing: {range: 10, muffle: 0.5}, touch: true", "thief: {at: [6, 0]}",
                  "level: {boxes: {wall: {min: [4, 0, -1], max: [5, 3, 1]}}}\n"
                  "noises: [{t: 1s, source: thief, loudness: 2}, {t: 2s, source: thief}]\n"
                  "damage: [{t: 3s, source: thief, victim: guard}]"), "",
            "did not hear a noise at 2.000 s", "muffled: x 0.5 by 'wall' at [4.000, 1.700, 0.000]",
            "6.000 m, 1.000 m outside its reach of 5.000 m", "last that it heard was at 1.000 s",
            "touch: no contact; 6.000 m, 5.400 m outside the reach of 0.600 m",
            "damage: last hurt at 3.000 s")

    def test_the_authors_space(self):
        self.assert_says(
            "space: unreal\n" + scene("sight: {main: {range: 1000, fov: 90}}",
                                      "thief: {at: [1200, 0, 0]}"), "",
            "thief: at [1200.0, 0.0, 0.0]", "1200.0 cm, 200.0 cm outside the range of 1000.0 cm")


class Awareness(Explaining):
    def test_each_timer_ends_when_the_state_changes(self):
        slow = edited(GLIMPSE, "      sight", "      acquire: {delay: 0.5s}\n"
                      "      release: {delay: 0.3s}\n      memory: {lost: 0.4s}\n      sight")
        for time, timer, start, end, state in [
                ("1.45s", "acquire.delay", "1.000", "1.500", "detected"),
                ("2s", "release.delay", "2.000", "2.300", "lost"),
                ("2.3s", "memory.lost", "2.300", "2.700", "forgotten")]:
            self.assert_says(slow, "--at " + time, f"it becomes {state} at {end} s",
                             f"timer: {timer} has run since {start} s, and ends at {end} s")

    def test_the_meter(self):
        metered = edited(GLIMPSE, "90}}", "90, gain: 40}}\n"
                         "      meter: {suspicious: 30, decay: 20, decay_delay: 0.5s}")
        self.assert_says(metered, "--at 1.2s", "gain: 40.000 a second",
                         "meter: 10.000, up from 8.000; suspicion needs 30.000")
        self.assert_says(metered, "--at 2.45s", "meter: 40.000;", "memory.suspicious has run since "
                         "1.950 s", "meter.decay_delay has run since 2.000 s, and ends at 2.500 s")
        self.assert_says(metered, "--at 2.5s", "meter: 39.000, down from 40.000")

    def test_a_failed_span_is_explained_where_it_turns(self):
        # In sight from 1 s to 1.95 s. The slow meter is highest then, and never fills.
        slow = edited(GLIMPSE, "90}}", "90, gain: 40}}\n      meter: {decay: 20, decay_delay: 0}")
        for scenario, check, where, tick in [
                (GLIMPSE, "sequence: []", "first went another way", 20),
                (GLIMPSE, "sequence: [detected, suspicious]", "first went another way", 40),
                (GLIMPSE, "changes: 1", "first went another way", 40),
                (slow, "becomes: detected", "came nearest", 39)]:
            self.write("scene.yaml", scenario + f"golden: none\nexpect: [{{{check}}}]")
            self.assertRegex(self.sightline("test", "scene.yaml", status=1),
                             rf"where it {where}:\n +\| guard and thief at \S+ s \(tick {tick}\)")

    def test_the_road_of_an_alert(self):
        posts = scene(
            "sight: {main: {range: 10, fov: 90}}, alerts: {range: 9, delay: 0.5s, expiry: 3s, "
            "hops: 2}", "thief: {at: [5, 0]}, " + ", ".join(
                f"{name}: {{archetype: guard, at: [{x}, 0], facing: 180}}"
                for name, x in [("a", -8), ("b", -16), ("c", -24)]))
        self.assert_says(posts, "--observer b --at 1s", """\
  alert: held until 3.000 s
    guard sensed the target by sight at 0.000 s, at [5.000, 0.000, 0.000]
    hop 1: from guard to a, arrived at 0.500 s
    hop 2: from a to b, arrived on this tick
""", "b stood at 16.000 m, 7.000 m outside its range of 9.000 m")
        self.assert_says(posts, "--observer b --at 0.7s", "alert: none has come",
                         "a sent an alert at 0.500 s, which arrives at 1.000 s")
        self.assert_says(posts, "--observer c", "b was alerted at 1.000 s, but the alert had no")

    def test_the_primary_among_several(self):
        self.assert_says(
            scene("sight: {main: {range: 10, fov: 90}}", "thief: {at: [5, 0]}, rat: {at: [2, 0]}"),
            "--target thief", "primary target: rat",
            "thief: detected, by sight, last known 5.000 m")


class RicherSenses(Explaining):
    def test_each_shapes_margin(self):
        # From the apex the point is 4 m ahead and 4 m up. From the eye it is 5 m off.
        self.assert_says(
            scene("sight: {main: {range: 9, fov: 100, vertical_fov: 60, min_range: 6, apex_behind:"
                  " 1, fov_by_distance: [{distance: 0, factor: 1}, {distance: 10, factor: 0}]}}",
                  "thief: {at: [3, 4, 0]}"), "",
            "does not see (too_near)", "apex at [-1.000, 1.700, 0.000]",
            "blind zone: 1.000 m nearer than min_range, which is 6.000 m",
            "25.000 inside the level half angle of 25.000 at this distance",
            "vertical angle: 45.000 degrees, 15.000 outside the vertical half angle of 30.000")

    def test_each_factor_of_the_gain(self):
        curves = ", ".join(
            f"gain_by_{key}: [{{{key}: 0, factor: {near}}}, {{{key}: {end}, factor: {far}}}]"
            for key, near, end, far in [("distance", 1, 20, 0), ("angle", 0.8, 45, 0),
                                        ("light", 0, 1, 1), ("speed", 2, 1, 3)])
        self.assert_says(
            scene(f"sight: {{main: {{range: 20, fov: 90, gain: 100, {curves}, "
                  "by_stance: {crouch: {factor: 0.1}}}}, meter: {decay: 1}",
                  "thief: {at: [10, 0], stance: crouch, body: {stances: {crouch: {eye: 1.7}}}}",
                  "level: {volumes: {shade: {kind: light, min: [9, -1, -1], max: [11, 3, 1], "
                  "light: 0.25}}}"), "", "in the stance crouch", """\
    gain: 2.000 a second, from 100.000 a second
      x 0.5 for a distance of 10.000 m
      x 0.8 for an angle of 0.000
      x 0.25 for a light of 0.25 in 'shade'
      x 2 for a speed of 0.000 m/s
      x 0.1 for the stance crouch
""")

    def test_smoke_hiding_absence_and_being_disabled(self):
        room = edited(scene(
            "sight: {main: {range: 20, fov: 90}}", "thief: {at: [10, 0], present: [[0, 2]]}",
            "level: {volumes: {bush: {kind: hiding, min: [9, 0, -1], max: [11, 2, 1], reveal: 3, "
            "present: [[0, 1]]}, fog: {kind: smoke, min: [4, 0, -1], max: [5, 2, 1]}}}"),
            "at: [0, 0]", "at: [0, 0], disabled: [[3, never]]")
        self.assert_says(room, "--at 0", "in 'bush'; 10.000 m, 7.000 m outside its reveal distance")
        self.assert_says(room, "--at 1", "(smoke)", "the line passes through 'fog'")
        self.assert_says(room, "--at 2", "(absent)", "absent, so it neither senses nor is sensed")
        self.assert_says(room, "--at 3", "(disabled)", "disabled, so it senses nothing")

    def test_kinds_of_noise_and_doors(self):
        self.assert_says(
            scene("hearing: {rings: [{range: 5}, {range: 40, kinds: [shot]}]}",
                  "thief: {at: [12, 0]}", "noises: [{t: 1s, source: thief, kind: shot}]\n"
                  "level: {boxes: {gate: {min: [4, 0, -1], max: [5, 3, 1], muffle: 0.25}}}"), "",
            "did not hear a noise of the kind shot", "x 0.25 by the door 'gate'",
            "ring of 5.000 m: this kind of noise has rings of its own",
            "ring of 40.000 m: 12.000 m, 2.000 m outside its reach of 10.000 m")

    def test_wind_ups_channels_and_muffled_shouts(self):
        pair = scene("sight: {main: {range: 10, fov: 90}}, alerts: {range: 10, expiry: 9s, "
                     "windup: 1s, muffle: 0.5, channel: radio}",
                     "thief: {at: [5, 0]}, mate: {archetype: guard, at: [-8, 0]}")
        self.assert_says(pair, "--observer guard --at 0.5",
                         "alerts.windup has run since 0.000 s, and ends at 1.000 s")
        for flags, text in [
                ("--at 0.5", "guard is winding up to send an alert at 1.000 s"),
                ("", "hop 1: from guard to mate, arrived at 1.050 s"),
                ("--set actors.guard.disabled=[[0.5,9]]", "its wind-up cancelled at 0.500 s"),
                ("--set archetypes.guard.listens=[horn]", "radio, and mate listens to [horn]")]:
            self.assert_says(pair, "--observer mate " + flags, text)
        self.assert_says(pair + "level: {boxes: {wall: {min: [-5, 0, -1], max: [-4, 3, 1]}}}",
                         "--observer mate",
                         "3.000 m outside its muffled range of 5.000 m, behind 'wall' at [-4.000,")


BOXER = """\
policy:
  archetypes:
    boxer:
      sight: {main: {range: 10, fov: 360}}
      behavior: {graph: bout, actions: fists}
  behavior:
    graphs:
      bout:
        start: rest
        modes:
          rest: {tasks: wait, transitions: [{when: {state: detected, in_mode_for: 1s}, to: box}]}
          box: {tasks: act}
    action_sets:
      fists:
        actions:
          jab: {duration: 0.5s, weight: 2, cooldown: 2s}
          cross: {duration: 0.5s, weight: 0.8, follows: jab, distance: [0, 4, 5, 6], cooldown: 3s}
          bite: {when: {health_below: 0.5}}
duration: 3s
behavior: {}
actors:
  boxer: {archetype: boxer, at: [0, 0]}
  sack: {at: [2, 0]}
"""


class Behavior(Explaining):
    def test_how_a_mode_was_entered(self):
        self.assert_says(BOXER, "--at 0.5", "mode: rest since 0.000 s", "as the graph started",
                         "task wait of rest: running", "action: none")
        self.assert_says(BOXER, "--at 2", "mode: box since 1.000 s (was rest)",
                         "by the transition at scene.yaml:11:",
                         "when {state: detected, in_mode_for: 1.000 s}")

    def test_why_this_action(self):
        self.assert_says(
            BOXER, "--at 1.7", "action: cross, chosen by utility at 1.500 s, from the set fists",
            "cross: wins with 0.6 = weight 0.8 x distance 0.5 x angle 1 x health 1 x novelty 1 x "
            "chain 1.5 x runtime 1 x jitter 1",
            "jab: not eligible (cooldown): it is ready at 3.500",
            "bite: not eligible (condition): it needs {health_below: 0.5}")

    def test_a_cooldown_that_never_ends(self):
        self.assert_says(BOXER.replace("cooldown: 2s", "cooldown: never"), "--at 1.7",
                         "jab: not eligible (cooldown): it is never ready again")

    def test_why_no_action(self):
        self.assert_says(BOXER, "--at 2.5", "action: none; cross ended at 2.000 s",
                         "last choice: it started nothing", "(cooldown): it is ready at 5.000 s")


class Flags(Explaining):
    def test_a_friend_is_not_a_target(self):
        self.assert_says(
            scene("sight: {main: {range: 10, fov: 90}}", "cook: {at: [5, 0], team: npc}"),
            "--observer guard --target cook", "the team npc is friendly to the team npc")

    def test_set(self):
        self.assert_says(GLIMPSE, "--at 1s --set archetypes.guard.sight.main.range=4",
                         "1.000 m outside the range of 4.000 m")

    def test_bad_input(self):
        self.write("scene.yaml", GLIMPSE + "  rat: {at: [1, 1]}\n")
        for flags, cause in [("", "name one with --target: rat or thief"),
                             ("--target theif", "did you mean 'thief'"),
                             ("--observer rat", "it has no archetype"),
                             ("--observer guard --target guard", "the observer itself"),
                             ("--target rat --at 4s", "ends at 3.000 s")]:
            with self.subTest(flags):
                self.assertIn(cause, self.sightline("explain", "scene.yaml", *flags.split(),
                                                    status=2))
