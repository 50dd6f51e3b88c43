"""switches.py SPVKIT FILE: writes a shader of about 1 MB with 50 features, each behind a specialization constant."""

import random
import subprocess
import sys

from shaders import function, prologue

SWITCHES = 50
FUNCTIONS_PER_SWITCH = 12


def feature(switch: int, names: list[str]) -> str:
    calls = "".join(
        f"%f{switch}_{i + 1} = OpFunctionCall %vec4 %{name} %f{switch}_{i}\n" for i, name in enumerate(names)
    )
    return (
        f"OpSelectionMerge %after{switch} None\nOpBranchConditional %switch{switch} %on{switch} %after{switch}\n"
        f"%on{switch} = OpLabel\n%f{switch}_0 = OpLoad %vec4 %color\n{calls}OpStore %color %f{switch}_{len(names)}\n"
        f"OpBranch %after{switch}\n%after{switch} = OpLabel\n"
    )


def shader() -> str:
    chance = random.Random(1)
    features = [[f"shade{switch}x{i}" for i in range(FUNCTIONS_PER_SWITCH)] for switch in range(SWITCHES)]
    names = [name for group in features for name in group]
    spec_ids = "".join(f"OpDecorate %switch{switch} SpecId {switch}\n" for switch in range(SWITCHES))
    return (
        prologue(names).replace("%void =", f"{spec_ids}%void =")
        + "".join(f"%switch{switch} = OpSpecConstantFalse %bool\n" for switch in range(SWITCHES))
        + "%main = OpFunction %void None %main_type\n%start = OpLabel\n%color = OpVariable %Function_vec4 Function\n"
        + "%first = OpLoad %vec4 %input\nOpStore %color %first\n"
        + "".join(feature(switch, group) for switch, group in enumerate(features))
        + "%last = OpLoad %vec4 %color\nOpStore %output %last\nOpReturn\nOpFunctionEnd\n"
        + "".join(function(name, chance) for name in names)
    )


def main(spvkit: str, path: str) -> None:
    subprocess.run([spvkit, "as", "--target-env", "vulkan1.1", "-o", path], input=shader(), text=True, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
