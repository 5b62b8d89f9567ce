"""Does what the tutorial and the walkthrough say, and holds the program to the output they show.

A `yaml` or `csv` block is saved under the name that ends the line before it, and a `diff` block
edits that file. In a `console` block, a command starts with `$ ` and exits 0 unless it says
`# exits N`; a line `...` stands for any lines.
"""

import re
import shlex

from sandbox import PROGRAM, REPOSITORY, Sandbox, edited

BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def tutorial_part(heading):
    page = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8")
    return page.split(f"\n## {heading}\n")[1].split("\n## ")[0]


class Tutorial(Sandbox):
    def follow(self, command, shown):
        program, *arguments = shlex.split(command, comments=True)
        self.assertEqual(program, "sightline")
        status = re.search(r"# exits (\d)$", command)
        output = self.sightline(*arguments, status=int(status[1]) if status else 0)
        output = output.replace(shlex.quote(PROGRAM), "sightline")
        pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line + "\n")
                          for line in shown)
        self.assertTrue(re.fullmatch(pattern, output), f"$ {command}\n{output}")

    def follow_part(self, part):
        commands = 0
        for name, language, text in BLOCK.findall(part):
            if language in ("yaml", "csv"):
                self.write(name, text)
            elif language == "diff":
                old, new = ("\n".join(line[1:] for line in text.splitlines() if line[0] != other)
                            for other in "+-")
                self.write(name, edited(self.read(name), old, new))
            else:
                self.assertEqual((language, text[:2]), ("console", "$ "))
                for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                    command, *shown = step.splitlines()
                    self.follow(command, shown)
                    commands += 1
        self.assertEqual(commands, part.count("\n$ "))
        self.assertGreater(commands, 4)

    def test_i_have_a_game(self):
        manual = (REPOSITORY / "docs/adapters.md").read_text(encoding="utf-8")
        self.write("adapter.py", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
        self.write("my_game.py", (REPOSITORY / "tools/examples/my_game.py").read_bytes())
        self.follow_part(tutorial_part("I have a game"))

    def test_i_am_designing_a_policy(self):
        self.follow_part(tutorial_part("I am designing a policy"))

    def test_a_whole_level(self):
        self.write("levels/keep.obj", (REPOSITORY / "scenarios/levels/keep.obj").read_bytes())
        self.follow_part((REPOSITORY / "docs/walkthrough.md").read_text(encoding="utf-8"))
