"""compare_folder.py FOLDER: every module under it gets the command's report and reflection."""

import sys
from pathlib import Path

import spvkit
from support import command, json_lines, plain

folder = Path(sys.argv[1])
disagreements = 0
for job, arguments in (
    (lambda path: spvkit.validate(path, env="vulkan1.1"), ["val", "--target-env", "vulkan1.1"]),
    (spvkit.reflect, ["reflect"]),
):
    answers = json_lines(command(*arguments, "--format", "json", folder).stdout)
    for expected in answers:
        try:
            agrees = plain(job(Path(expected["file"]))) == plain(expected)
        except spvkit.SpvkitError as error:
            agrees = str(error) == expected.get("error")
        if not agrees:
            print(f"{expected['file']}: {arguments[0]} differs")
            disagreements += 1
    print(f"{arguments[0]}: {len(answers)} modules compared")
    disagreements += not answers
sys.exit(disagreements != 0)
