"""Running `salescoach` as its user does, with none of this machine's settings."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("salescoach"))
_SETTINGS = ("SALESCOACH_", "OPENAI_", "SLACK_", "FEISHU_", "REDIS_", "LANGSMITH_", "LANGCHAIN_")
_SETTINGS += ("SALESFORCE_", "HUBSPOT_")


class CommandLine:
    def __init__(self, folder, program=PROGRAM):
        self.folder = folder
        self.program = program
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)
        }
        self.environment |= {"SALESCOACH_HOME": str(folder / "home"), "COLUMNS": "200"}

    def __call__(self, *arguments, status=0, **variables):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **variables):
        return json.loads(self(*arguments, "--json", **variables).stdout)

    def refusal(self, *arguments, **variables):
        done = self(*arguments, status=2, **variables)
        assert done.stdout == ""
        return done.stderr
