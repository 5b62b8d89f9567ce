"""Runs the adapter in tools/adapters, and our own runtime as a game, on the scenario library."""


from mock_game import OURSELVES, GameSandbox
from sandbox import REPOSITORY, Sandbox

YUKA = "node tools/adapters/yuka/adapter.js {job} {trace}"
# Between them, these need every conversion of axes and angles to be right.
PLAIN_SIGHT = ["sight/pitched_camera", "sight/round_cone", "occlusion/door_and_glass",
               "occlusion/pillar", "occlusion/through_walls", "memory/gives_up",
               "teams/neutral_bystander"]


class Engine(Sandbox):
    def play(self, game, scenarios, *flags, status=0):
        paths = [f"scenarios/{name}.yaml" for name in scenarios]
        return self.sightline("test", *paths, "--game", game, "--accept", "primary", *flags,
                              status=status, folder=REPOSITORY)

    def assert_all_checked(self, output):
        self.assertRegex(output, r"rates: sight \d+, state \d+, last_known \d+\n")
        self.assertRegex(output, r"\n\d+ passed, 0 failed(, \d+ quiet)?\n")

    def assert_lists_unsupported_features(self, game):
        self.assertIn("not checked: the game does not support volumes",
                      self.play(game, ["senses/tall_grass"], "--case", "in_it", status=1))

    def assert_ties(self, game, scenario, case):
        self.play(game, [scenario], "--case", case, "--fps", "60", "--accept", "quiet")
        self.play(game, [scenario], "--case", case, "--fps", "60", "--strict-ties", status=1)

    def assert_turns_the_right_way(self, game):
        # The target is on an edge of the cone on some ticks, and those are ties.
        self.assert_all_checked(self.play(game, ["sight/turning_guard"], "--fps", "60"))


class Yuka(Engine):
    def test_it_passes_to_the_tick(self):
        self.assert_all_checked(self.play(YUKA, PLAIN_SIGHT, "--fps", "24,hitch"))
        self.assert_turns_the_right_way(YUKA)

    def test_it_does_not_round_to_the_millimetre(self):
        self.assert_ties(YUKA, "sight/range_edge", "rounds_down")

    def test_what_it_lacks_is_not_checked(self):
        self.assertIn("not checked: the game does not support hearing",
                      self.play(YUKA, ["hearing/thrown_bottle"], status=1))
        self.assert_lists_unsupported_features(YUKA)


class Ourselves(GameSandbox):
    def test_the_library_passes(self):
        self.play(OURSELVES + '--fps "$fps"', REPOSITORY / "scenarios", "--accept", "behavior",
                  fps="15,60")
