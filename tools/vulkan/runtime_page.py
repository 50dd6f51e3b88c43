"""The part of docs/vuids.md on Vulkan's runtime rules."""

import re
from collections import defaultdict
from pathlib import Path

from .needs import NeedTable

PREFIX = "RuntimeSpirv-"

# Why a module and a device do not decide a VUID, and the numbers that end such VUIDs.
UNDECIDED = {
    "whether invocations agree on a value when they run": "04745 06979 06982 06990 09219 10134 10135 10136 10137 10138"
    " 10139 10140 10141 10142 10143 10144 10145 10146 10147 10148 10149 13558",
    "the addresses, indices or coordinates that the shader works out when it runs": "06315 08731 10713 10714 10834"
    " 11166 11348 11349 11350 11383 11384 11481 12333",
    "the state of a ray query or of a tensor layout when the shader runs": "06353 12429",
    "the paths that the shader takes when it runs": "09190 10934",
    "the buffers, images and samplers that the application binds": "06287 06985 06986 08725 08726 09222 09223 09226"
    " 09645 10718 11819 12203 12204 12205 12206 12207 12208 12379",
    "what the application writes into a descriptor heap": "11340 11341 11342 11343 11345 11379 11380 11382",
    "how the application maps bindings onto a descriptor heap": "11385 11387 11388",
    "how the acceleration structure was built": "06352 06354 06359 06360 06365 07704 07709 08761 11875 11876",
    "which shaders the shader binding table picks": "11855",
    "the flags and state that the pipeline or shader object is created with": "06367 06553 06554 07711 07715 07716"
    " 08732 09921 09923 10771 11630 11877 11886 11887",
    "the size of a fragment, which the shading rate sets": "06344 06345 06346 06347",
    "the render pass, its attachments and its tiles": "06378 10700 10701 10704 10705 10707 10708 10709 10710 10711",
    "a storage class and an instruction that the SPIR-V grammar no longer has": "09194 09195 09196 09197",
}

# What a reader should know about the reach of a check.
REMARKS = {
    "Where the operands are constants.": "06310 06311 06324 06348 06349 06350 06351 06355 06356 06357 06358 06361 06362"
    " 06363 06364 06366 06376 06377 06435 06436 06552 06889 06890 06891 06892 06893 06988 06989 06998 07299 07300 07301"
    " 07302 07332 07333 07705 07706 07707 07708 07710 07712 07713 07714 08986 09225 10096 10097 10098 10099 10100 10101"
    " 11165 11542 11878 11879 11880 11881 11882 11883 11884 11885 11888 12354",
    "Where the device gives its list. Workgroup sizes are not compared.": "06316 10059 10060 10089 10095 10163 10165"
    " 10166 12352 12353 13382 13383",
    "Asks for the feature. Whether the operand is uniform shows only at run time.": "06276 06277",
    "Asks for the feature that the pipeline's flag needs.": "10770 11475 11807 11808 11809",
    "Compares the modes that are spelt out.": "06289 06290 06291 06292",
    "Within one block.": "07118 13560 13561",
    "Where nothing that the entry point reaches does it at all.": "07117 09218 13559",
    "Two may be depth and stencil, so it takes three.": "08727",
    "Counts 16 bytes for a location, and the bare size of a built-in.": "08756 08757",
}

HEADING = """
## Runtime rules

Vulkan has {total} `VUID-RuntimeSpirv-` rules, which depend on the device and on how a shader is used. spvkit checks
{checked} of them: `val`, `requires` and `pipeline` do so when given a [device](devices.md), and the `pipeline-` rules
need the other stages. Each fires in a test. For each of the other {rest}, the table says what else it depends on.

| VUID | Status | Rules | Remarks |
|---|---|---|---|
"""


def by_number(table: dict[str, str]) -> dict[str, str]:
    return {number: text for text, numbers in table.items() for number in numbers.split()}


def read_declared(root: Path, table: NeedTable) -> dict[str, list[str]]:
    """The names of the rules for each VUID."""
    rules: dict[str, list[str]] = defaultdict(list)
    pattern = re.compile(r'^RULE\(\s*\w+,\s*\w+,\s*"([^"]+)",((?:\s*"[^"]*")+),', re.MULTILINE)
    for path in sorted(root.glob("src/**/*.def")):
        for name, vuids in pattern.findall(path.read_text()) if "generated" not in path.parts[-2:] else []:
            for vuid in re.findall(PREFIX + r"[\w-]+", vuids):
                rules[vuid].append(name)
    for need in table.needs:
        if need.vuid.startswith(PREFIX) and need.rule not in rules[need.vuid]:
            rules[need.vuid].append(need.rule)
    return rules


def runtime_section(root: Path, vuids: list[str], table: NeedTable) -> str:
    rules, reasons, remarks = read_declared(root, table), by_number(UNDECIDED), by_number(REMARKS)
    if faults := ({vuid[-5:] for vuid in vuids if vuid not in rules} ^ reasons.keys()):
        raise SystemExit(f"these VUIDs need either a rule or a reason, and not both: {' '.join(sorted(faults))}")
    fixtures = "".join(path.read_text() for path in root.glob("tests/rules/**/*.spvasm"))
    # tests/unit/pipeline.c fires the rules of pipelines.
    if unmarked := [vuid for vuid in rules if vuid not in fixtures and not rules[vuid][0].startswith("pipeline-")]:
        raise SystemExit(f"these VUIDs are named in no fixture's mark: {' '.join(unmarked)}")
    rows = []
    for vuid in sorted(vuids, key=lambda vuid: vuid[-5:]):
        names = ", ".join(f"`{name}`" for name in rules.get(vuid, []))
        remark = remarks.get(vuid[-5:], "") if names else f"Depends on {reasons[vuid[-5:]]}."
        rows.append(f"| {vuid.removeprefix(PREFIX)} | {'checked' if names else 'not checked'} | {names} | {remark} |\n")
    return HEADING.format(total=len(vuids), checked=len(rules), rest=len(reasons)) + "".join(rows)


def unchecked_table(vuids: list[str]) -> str:
    """For spvkit explain."""
    reasons = by_number(UNDECIDED)
    rows = [f'  {{"VUID-{vuid}", "{reasons[vuid[-5:]]}"}},\n' for vuid in vuids if vuid[-5:] in reasons]
    return (
        "/* Generated by tools/generate_vuid_table.py. Do not edit. */\n"
        f"static const struct {{\n  const char *vuid, *depends_on;\n}} unchecked_vuids[] = {{\n{''.join(rows)}}};\n"
    )
