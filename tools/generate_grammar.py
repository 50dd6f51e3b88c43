#!/usr/bin/env python3
"""Writes the grammar tables and enums from a SPIRV-Headers `include/spirv` folder."""

from grammar import effects, enums, groups, model, tables
from grammar.output import run_generator


def main() -> int:
    return run_generator(
        __doc__,
        lambda registry, root: {
            **enums.files(grammar := model.load(registry, enums.released_numbers(root))),
            **tables.files(grammar),
            **effects.files(grammar),
            **groups.files(grammar),
        },
    )


if __name__ == "__main__":
    raise SystemExit(main())
