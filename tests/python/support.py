"""What the tests share: sample modules, and the command to compare with, which SPVKIT_COMMAND names."""

import dataclasses
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = sorted([*ROOT.glob("tests/modules/*.spvasm"), *ROOT.glob("examples/*.spvasm")])


def sample(name):
    return next(path for path in SAMPLES if path.stem == name)


def command(*arguments):
    return subprocess.run([os.environ["SPVKIT_COMMAND"], *map(str, arguments)], capture_output=True, check=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def flags_of(options):
    """The command's flags for keyword arguments."""
    renamed = {"env": "target-env", "allow_local_size_id": "allow-localsizeid", "explain": "report"}
    for name, value in options.items():
        flag = "--" + renamed.get(name, name.replace("_", "-"))
        if value is True:
            yield flag
        else:
            for item in value if isinstance(value, list) else [value]:
                yield from (flag, item)


def plain(value):
    """A result as JSON's types, less what JSON may leave out."""
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.repr}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item not in (None, (), [])}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def saved(self, name, data):
        path = self.folder / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def output(self, *arguments):
        """What a command that succeeds writes."""
        run = command(*arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def binary(self, name):
        return self.saved(name + ".spv", self.output("as", sample(name), "-o", "-"))

    def assert_as_json(self, results, *arguments):
        self.assertEqual(plain(results), plain(json_lines(command(*arguments, "--format", "json").stdout)))
