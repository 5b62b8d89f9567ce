"""Games that crash, hang or write nonsense, and commands that could not work."""

import os
import signal
import subprocess
import time
from pathlib import Path

from mock_game import GAME, GameSandbox, accepting_all_but, event, sights, trace
from sandbox import GLIMPSE, PROGRAM

GOOD = trace(sights(1, 2))
# `timeout` puts the second sleeper in a process group of its own.
FAMILY = """\
sleep 600 & echo $! >>ids
timeout 600 sh -c 'echo $$ >>ids; exec sleep 600' &
echo "$1" >job_path; echo waiting; echo $$ >>ids
wait
"""


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(") ", 1)[1][0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Faults(GameSandbox):
    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def assert_family_ends(self):
        self.wait_until(lambda: not any(map(is_running, self.read("ids").split())))

    def test_a_crash_is_no_pass_even_with_a_good_trace(self):
        self.write("good", GOOD)
        for ending, cause in (("exit 1", "exited with status 1"),
                              ("kill -KILL $$", "crashed with signal 9")):
            output = self.play(f'cp good "$2"; {ending}', status=3)
            self.assertIn("at fps 30: the game " + cause, output)

    def test_only_the_end_of_the_output_is_shown(self):
        output = self.play(r"seq 100000; printf '\033[2Jlast words' >&2; exit 1", status=3)
        self.assertIn("    | 100000\n    | [2Jlast words\n", output)
        self.assertLess(len(output), 2000)

    def test_a_program_that_is_not_there(self):
        self.assertIn("could not be started: ./absent",
                      self.sightline("test", "--game", "./absent {job} {trace}", status=3))

    def test_closed_standard_streams_do_no_harm(self):
        command = '"$0" test --game "touch ran {job} {trace}" --junit a.xml <&- >&- 2>&-'
        done = subprocess.run(["sh", "-c", command, PROGRAM], cwd=self.folder, check=False)
        self.assertIn(done.returncode, (2, 3))
        self.assertTrue((self.folder / "ran").exists())
        self.assertTrue(self.read("a.xml").startswith("<?xml"))

    def test_a_hang_ends_with_all_its_children(self):
        output = self.play(FAMILY, "--timeout", "2s", status=3)
        self.assertIn("did not end within --timeout", output)
        self.assertIn("| waiting", output)
        self.assert_family_ends()

    def test_an_interrupt_ends_the_games_and_removes_their_files(self):
        self.scenario(GLIMPSE, "b")
        self.write("game.sh", FAMILY)
        for number in (signal.SIGINT, signal.SIGTERM):
            self.write("ids", "")
            with subprocess.Popen(
                    [PROGRAM, "test", "--jobs", "2", "--game", GAME], cwd=self.folder,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                self.wait_until(lambda: len(self.read("ids").split()) == 6)
                process.send_signal(number)
                self.assertEqual(process.wait(30), -number)
            self.assert_family_ends()
            self.assertFalse(Path(self.read("job_path").strip()).parent.exists())

    def test_the_trace_of_the_rate_before_is_not_read(self):
        self.write("good", GOOD)
        results = self.played('[ "$fps" = 60 ] || cp good "$2"', fps="30,60", status=3)
        self.assert_verdicts(results[0], "ok", "broke")

    def test_a_pipe_in_place_of_the_trace_is_not_waited_for(self):
        self.play('mkfifo "$2"', status=3)

    def test_a_game_that_keeps_breaking_is_given_up(self):
        self.scenario(GLIMPSE + "cases: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}}\n")
        outcomes = [one["outcome"] for one in self.played("exit 1", "--jobs", "1", status=3)]
        self.assertEqual(outcomes[:7], ["broke"] * 5 + ["not_checked"] * 2)

    def test_every_cut_of_a_trace_is_refused(self):
        for size in range(0, len(GOOD) - 1, 13):
            self.judge(GOOD[:size], status=3)

    def test_nonsense_is_refused_with_its_cause(self):
        seen = event(1, "sight", visible=True)
        for text, cause in [
                (b"\xff\x00\x01", "{trace}"),
                ("[]\n", "must be a JSON object"),
                ('{"format":"other"}\n', "sightline-game-trace"),
                (trace([], version=2), "version 2 needs a newer Sightline"),
                (trace([], ["sights"]), "'sight'"),
                (trace([], "sight"), "expected a list of words"),
                (trace([], unsupported=["magic"]), "magic"),
                (trace([], ["last_known"]), "'last_known' needs 'state'"),
                (trace([], end=2.95), "ends at 2.950 s, before the last tick at 3.000 s"),
                (GOOD + GOOD, "{trace}:5:1: a line follows the end"),
                (trace(sights(2, 1)), "{trace}:3:1: t: time goes back"),
                (trace(sights(-1)), "t: expected seconds"),
                (trace(sights(1000, 2000), end=3000), "times are in seconds"),
                (trace([seen], ["state"]), "'reports' does not list 'sight'"),
                (trace([{**seen, "visible": 1}]), "true or false"),
                (trace([{**seen, "colour": 1}]), "'colour' does not belong"),
                (trace([{**seen, "target": "ghost"}]), "no actor 'ghost'"),
                (trace([{**seen, "observer": "thief"}]), "'thief' is not an observer"),
                (trace([{**seen, "sight": "xray"}]), "no sight 'xray'"),
                (trace([{**seen, "sight": "main"}, seen]), "name their sight and some do not"),
                (trace([event(1, "state", to="detected")], ["state", "last_known"]),
                 "'last_known' is missing")]:
            with self.subTest(cause):
                self.assertIn(cause, self.judge(text, status=3))

    def test_a_game_may_not_drop_a_claim_at_one_rate(self):
        self.assertIn("declares other things than at fps 30",
                      self.judge({"30": GOOD, "60": trace([], ["touch"])}, status=3))


class Commands(GameSandbox):
    def test_words_and_paths_reach_the_game_as_they_are(self):
        odd = self.folder / "a b;$(touch hit) {trace}"
        odd.mkdir()
        self.write("good", GOOD)
        self.write("my game.sh", 'printf "%s\\n" "$@" >words; cp good "${2#--out=}"')
        command = """sh 'my game.sh' {job} --out={trace} $HOME * "it's > here" '' a\\b"""
        subprocess.run([PROGRAM, "test", "--game", command, *accepting_all_but("sight")],
                       cwd=self.folder, check=True,
                       env={**os.environ, "TMPDIR": str(odd)}, stdout=subprocess.DEVNULL)
        job, _, *words = self.read("words").splitlines()
        self.assertEqual(Path(job).parents[1], odd)
        self.assertEqual(words, ["$HOME", "*", "it's > here", "", "a\\b"])
        self.assertEqual(list(odd.iterdir()), [])

    def test_bad_usage(self):
        for flags, cause in [(["--game", ""], "need {job}"),
                             (["--game", "game {job}"], "need {trace}"),
                             (["--game", "game {job} > {trace}"], "no shell reads the command"),
                             (["--game", "game '{job} {trace}"], "is not closed"),
                             (["--game", GAME, "--timeout", "0"], "--timeout: 0 is out of range"),
                             (["--game", GAME, "--tolerance", "1m"], "'1m' is not a time"),
                             (["--tolerance", "1"], "--tolerance: this needs --game")]:
            with self.subTest(cause):
                self.assertIn(cause, self.sightline("test", *flags, status=2))
