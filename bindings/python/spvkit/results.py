"""Findings, and what the jobs give. The fields are the keys of the command's JSON, which the manual describes."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Literal

from ._records import record


@record
class Place:
    """A place in a shader's source, or in assembly. Lines and columns count from 1."""

    file: str | None
    line: int
    column: int | None
    text: str | None


@record
class NamedId:
    name: str
    id: int


@record
class Note:
    message: str
    instruction: int | None
    source: Place | None


@record
class Finding:
    rule: str
    severity: Literal["error", "warning"]
    message: str
    vuid: str | None
    instruction: int | None  # counted from 1; None for the module as a whole
    instruction_text: str | None
    function: str | None
    source: Place | None  # in the shader if the module says where, and otherwise as `assembly`
    assembly: Place | None
    ids: tuple[NamedId, ...]
    notes: tuple[Note, ...]


@record
class Report:
    """What is known of one input. It is true if that is valid, and prints as the command's findings do."""

    file: str
    valid: bool
    findings: tuple[Finding, ...] = ()
    cut_short: bool = False  # whether checking stopped at the limit on errors
    chosen_env: str | None = None  # what the environment "auto" stood for
    error: str | None = None  # why the input could not be checked at all, such as that it is another kind of file
    text: str = field(default="", repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.text

    def check(self) -> None:
        """Raises SpvkitError unless the input is valid."""
        if not self.valid:
            raise SpvkitError(self.error or "", [self])


class SpvkitError(Exception):
    """The input is at fault. An option that is at fault gives ValueError or TypeError instead."""

    reports: tuple[Report, ...]  # one for each module that has findings
    findings: tuple[Finding, ...]  # those of all the reports; none if the message is all that is known

    def __init__(self, message: str = "", reports: Iterable[Report] = ()) -> None:
        self.reports = tuple(report for report in reports if report.findings)
        self.findings = tuple(finding for report in self.reports for finding in report.findings)
        errors = (finding.message for finding in self.findings if finding.severity == "error")
        super().__init__(message or next(errors, ""))
        for report in self.reports:  # a traceback then shows every finding
            self.add_note(report.text.rstrip())


@record
class Edited:
    module: bytes = field(repr=False)
    warnings: tuple[Finding, ...]


@record
class Optimized(Edited):
    _counts: tuple[tuple[str, int], ...] = field(repr=False)

    @property
    def tally(self) -> Mapping[str, int]:
        """What was done and how often, under names such as "calls-inlined"."""
        return dict(self._counts)


@record
class Enabler:
    """One way to meet a requirement."""

    kind: str
    name: str
    struct: str | None
    value: str | None
    version: str | None
    extension: str | None
    figure: int | None = None  # for a limit
    index: int | None = None


@record
class Requirement:
    kind: str
    name: str
    implied: bool
    alternatives: tuple[Enabler, ...]
    rule: str
    vuid: str | None
    file: str | None
    instruction: int | None
    instruction_text: str | None
    source: Place | None


@record
class Requirements:
    spirv_version: str
    vulkan_version: str | None  # None if no version of Vulkan takes the modules
    requirements: tuple[Requirement, ...]


@record
class Rule:
    summary: str
    reference: str  # where the rule stands in a specification
