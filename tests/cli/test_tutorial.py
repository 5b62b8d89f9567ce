"""Does what docs/tutorial.md says, and holds the program to the output that it shows.

A `yaml` block is saved under the name that ends the line before it. In a `console` block, a command
starts with `$ ` and exits 0 unless it says `# exits N`; a line `...` stands for any lines.
"""

import re
import shlex

from sandbox import PROGRAM, REPOSITORY, Sandbox

BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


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

    def test_every_step(self):
        page = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8")
        commands = 0
        for name, language, text in BLOCK.findall(page):
            if language == "yaml":
                self.write(name, text)
                continue
            self.assertEqual((language, text[:2]), ("console", "$ "))
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                self.follow(command, shown)
                commands += 1
        self.assertEqual(commands, page.count("\n$ "))
        self.assertGreater(commands, 5)
