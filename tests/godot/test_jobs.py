"""The addon plays jobs. The guards in `project` are plain enough to work each time out by hand."""

from godot_sandbox import ADDON, GodotSandbox

# At 1 m/s from 12 m, so a guard who sees 10 m does so after 2 s.
APPROACH = """
    duration: 4s
    actors:
      guard: {archetype: guard, at: [0, 0]}
      thief: {at: [0, -12], path: [{t: 4s, at: [0, -8]}]}
    """
# He faces +X. The thief, 6 m away, is behind a kerb, a door that opens at 1 s and shuts at 2 s.
DOOR = """
    duration: 3s
    level:
      boxes:
        floor: {min: [90, 4, -9], max: [110, 5, 9]}
        kerb: {min: [101, 5, -2], max: [102, 5.5, 2]}
        door: {min: [103, 5, -2], max: [103, 8, 2], present: [[0s, 1s], [2s, never]]}
    actors:
      guard: {archetype: guard, at: [100, 5, 0], facing: -90}
      thief: {at: [106, 5, 0]}
    """
# The gate is 2 m wide and hinged 1 m from the line, which it leaves at 60 degrees, after 1 s. It
# is back at 2.5 s, and overhead from 4 s.
GATE = """
    duration: 5s
    level:
      boxes:
        gate: {min: [-1, 0, -3], max: [1, 2, -3], hinge: [-1, -3],
               path: [{t: 1.5s, turn: 90}, {t: 2s, turn: 90}, {t: 2.5s, turn: 0, jump: true},
                      {t: 3s, at: [0, 0]}, {t: 4s, at: [0, 5, 0], jump: true}]}
    actors:
      guard: {archetype: guard, at: [0, 0]}
      thief: {at: [0, -6]}
    """
# A whole turn to the left at 90 degrees a second, from -Z. The thief is at -X.
TURN = """
    duration: 4s
    actors:
      guard: {archetype: guard, at: [0, 0], path: [{t: 1s, facing: 90}, {t: 2s, facing: 180}]}
      thief: {at: [-5, 0]}
    """


class Playing(GodotSandbox):
    def test_in_3d(self):
        glass = DOOR.replace("present:", "layer: glass, present:")
        approach, door, turn, pane, gate = self.play(APPROACH, DOOR, TURN, glass, GATE)
        self.assert_events(gate, [(1, True), (2.5, False), (4, True)])
        self.assert_events(approach, [(2, True)])
        self.assert_events(door, [(1, True), (2, False)])
        self.assert_events(turn, [(0.5, True), (1.5, False)])
        self.assert_events(pane, [(0, True)])

    def test_in_2d(self):
        self.use_2d()
        # The game gets them in pixels, though they are written in metres.
        approach, door, turn, gate = self.play(
            *(text + "space: godot" for text in (APPROACH, DOOR, TURN, GATE)))
        self.assert_events(gate, [(1, "detected"), (2.5, "unknown"), (4, "detected")])
        self.assert_events(approach, [(2, "detected")])
        self.assert_events(door, [(1, "detected"), (2, "unknown")])
        # Half of his triangle's angle is atan(1/2), or 26.6 degrees.
        self.assert_events(turn, [(0.705, "detected"), (1.295, "unknown")])

    def test_a_level_s_own_guard_keeps_what_the_level_sets(self):
        scenario = APPROACH + 'level: {scene: "res://zoo.tscn"}'
        own, new = self.play(scenario.replace("guard: {", "Owl: {"), scenario)
        self.assert_events(own, [(0, True)])
        self.assert_events(new, [(2, True)])

    def test_actors_that_need_surroundings(self):
        self.append("guard.gd", "func _ready():\n\tsight_range += $'/root/Zoo/Leg'.get_index()\n")
        self.edit("sightline_adapter.gd", "\tplayer =", "\tempty_level = 'zoo.tscn'\n\tplayer =")
        self.assert_events(self.play(APPROACH)[0], [(1, True)])

    def test_signals_that_all_guards_share(self):
        self.edit("sightline_adapter.gd", "guard.player_spotted, guard.player_lost",
                  "Shared.spotted, Shared.lost")
        self.launch(APPROACH + "  far: {archetype: guard, at: [0, 50]}\n"
                    "      idler: {at: [0, 45]}")
        self.assertEqual([(line["observer"], line["target"]) for line in self.trace()[1:-1]],
                         [("far", "idler"), ("guard", "thief")])

    def test_a_new_guard_knows_nothing(self):
        self.edit("sightline_adapter.gd", "\tplayer =", "\trespawns = true\n\tplayer =")
        events, = self.play(APPROACH + "script: [{t: 3s, actor: guard, respawn: true}]")
        self.assert_events(events, [(2, True), (3, False), (3, True)])

    def test_nothing_is_left_of_one_job_in_the_next(self):
        self.edit("guard.tscn", "guard.gd", "leaky_guard.gd")
        there_and_back = APPROACH.replace("4s\n", "7.3s\n").replace(
            "-8]}", "-8]}, {t: 4.1s, at: [0, -30]}, {t: 5s, at: [0, -15.9], jump: true}")
        for fps in 24, 59, 144:
            first, *others = self.play(*[there_and_back] * 3, fps=fps)
            # Within one job he does see 6 m further the second time.
            self.assertEqual([seen for _, seen in first], [True, False, True])
            self.assertEqual(others, [first, first])

    def test_what_it_cannot_play_is_unsupported(self):
        self.launch(APPROACH + "noises: [{t: 1s, source: thief}]\n    script: [{t: 1s, stall: 1s},"
                    " {t: 2s, save_load: true}, {t: 3s, actor: thief, respawn: true}]")
        header, _ = self.trace()
        self.assertCountEqual(header["unsupported"], ["hearing", "stall", "save_load", "respawn"])
        self.launch(APPROACH)
        self.assertIn("hearing", self.trace()[0]["unsupported"])


class Refusing(GodotSandbox):
    def assert_refused(self, words, scenario=APPROACH, **keys):
        self.assertRegex(self.launch(scenario, status=1, **keys), "sightline: .*" + words)
        self.assertFalse((self.folder / "trace0.jsonl").exists())

    def test_a_script_error_ends_the_launch_in_that_frame(self):
        self.edit("guard.gd", "seen.append(player)", "seen[7].append(player)")
        output = self.launch(DOOR.replace("[0s, 1s]", "[0s, 2s]"), APPROACH, status=1)
        self.assertRegex(output, r"sightline: res://guard.gd:16: .*'7'")
        self.assertEqual(output.count("SCRIPT ERROR"), 1)
        self.assertEqual(self.trace(0)[-1]["event"], "end")
        self.assertFalse((self.folder / "trace1.jsonl").exists())

    def test_scripts_that_do_not_parse(self):
        for script in "guard.gd", "sightline_adapter.gd", "shared.gd":
            self.append(script, "func (\n")
            self.assert_refused(f"res://{script}:.*Parse Error")

    def test_mistakes_in_the_adapter(self):
        sound = self.read("sightline_adapter.gd")
        for old, new, words in [
                ("res://guard", "res://gaurd", "no scene 'res://gaurd.tscn'"),
                ('"guard":', '"sentry":', "no 'guard', only: sentry"),
                ("res://player", "res://flat/player", "all Node3D or all Node2D"),
                ("player_lost", "player_gone", "sightline_adapter.gd:10: .*player_gone"),
                ("func watch", "func wacth", "neither the sight nor the state"),
                ("\tplayer =", "\twall_layers = [0]\n\tplayer =", "from 1 to 32")]:
            self.write("sightline_adapter.gd", sound.replace(old, new).encode())
            self.assert_refused(words)

    def test_jobs_that_are_not_for_this_launch(self):
        self.assert_refused("for 59 fps", fps=59, engine_fps=60)
        self.assert_refused("no physics layer is named 'oak'",
                            DOOR.replace("present:", "layer: oak, present:"))
        self.edit("sightline.yaml", "space: godot", "space: unity")
        self.assert_refused("space: godot")
        self.assertIn("-- {jobs}", self.godot("-s", ADDON + "play.gd", status=1))

    def test_a_signal_must_say_which_of_two_targets_it_means(self):
        self.use_2d()
        self.assert_refused("several targets", APPROACH + "  idler: {at: [0, 45]}")

    def test_the_wall_clock_is_refused_or_waited_for(self):
        self.edit("guard.gd", "var seen", "var born := Time.get_ticks_msec()\nvar seen")
        self.edit("guard.gd", "can_see(player)", "Time.get_ticks_msec() - born > 300")
        self.assert_refused("guard.gd:9: Time.get_ticks_msec")
        self.edit("sightline_adapter.gd", "\tplayer =", "\twall_clock = WallClock.WAIT\n\tplayer =")
        events, = self.play(APPROACH.replace("4s\n", "0.4s\n").replace("4s, at", "0.4s, at"))
        # A busy machine can only make the wall clock run ahead.
        self.assertEqual([seen for _, seen in events], [True])

    def test_a_guard_who_reloads_the_scene(self):
        self.edit("guard.gd", "seen.append(player)",
                  "get_tree().unload_current_scene.call_deferred()")
        self.assert_refused("the game removed guard")
