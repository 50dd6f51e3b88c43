"""Times glslc on a large shader, with the libraries of SPIRV-Tools and with the drop-in's in their place."""

import argparse
import random
import resource
import subprocess
import tempfile
from pathlib import Path

HEAD = """#version 450
layout(binding = 0) uniform sampler2D maps[4];
layout(binding = 1) uniform Scene { vec4 lights[16]; mat4 view; uint features; } scene;
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 colour;
struct Surface { vec3 normal; vec3 albedo; float roughness; };
float falloff(float range, float limit) { if (range > limit) return 0.0; return 1.0 / (1.0 + range * range); }
vec3 reflected(Surface surface, vec4 light) {
  vec3 towards = light.xyz - position.xyz;
  float angle = max(dot(surface.normal, normalize(towards)), 0.0);
  return surface.albedo * pow(angle, surface.roughness) * falloff(length(towards), light.w);
}
"""

LAYER = """vec3 layer{number}(inout Surface surface, vec3 below) {{
  if ((scene.features & {bit}u) == 0u) return below;
  vec4 texel = texture(maps[{texture}], position.xy * {scale:.3f});
  surface.albedo = mix(surface.albedo, texel.rgb, {share:.3f});
  surface.normal = normalize((scene.view * vec4(surface.normal + texel.xyz, 0.0)).xyz);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < {lights}; i++) sum += reflected(surface, scene.lights[i]);
  return texel.a > {share:.3f} ? below + sum : below * {scale:.3f};
}}
"""


def shader(layers: int) -> str:
    """A material of many layers, each with a texture, a loop over lights, calls and an early return."""
    choose = random.Random(layers)
    functions = "".join(
        LAYER.format(
            number=number,
            bit=1 << choose.randrange(32),
            texture=choose.randrange(4),
            scale=choose.uniform(0.5, 4),
            share=choose.random(),
            lights=choose.randint(2, 16),
        )
        for number in range(layers)
    )
    calls = "".join(f"  sum = layer{number}(surface, sum);\n" for number in range(layers))
    start = "  Surface surface = Surface(vec3(0, 0, 1), vec3(1), 2.0);\n  vec3 sum = vec3(0);\n"
    return f"{HEAD}{functions}void main() {{\n{start}{calls}  colour = vec4(sum, 1);\n}}\n"


def cpu_seconds(command: list[str | Path]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("prefix", type=Path, help="one with bin/glslc and shared libraries, such as conda-forge's")
    parser.add_argument("--layers", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3, help="the least time of these counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source, output, swapped = (Path(folder) / name for name in ("large.frag", "large.spv", "swapped"))
        source.write_text(shader(options.layers))
        swap = Path(__file__).resolve().parents[1] / "tools/swap_libraries.sh"
        subprocess.run([swap, options.build, options.prefix, swapped], check=True)
        print(f"| {source.read_text().count(chr(10)):,} lines of GLSL | CPU time | Output |\n|---|---|---|")
        for title, prefix, flag in (
            ("`glslc`, not optimizing", options.prefix, "-O0"),
            ("`glslc -O` with SPIRV-Tools", options.prefix, "-O"),
            ("`glslc -O` with spvkit", swapped, "-O"),
        ):
            command: list[str | Path] = [prefix / "bin/glslc", flag, source, "-o", output]
            seconds = min(cpu_seconds(command) for _ in range(options.rounds))
            subprocess.run([options.prefix / "bin/spirv-val", "--target-env", "vulkan1.0", output], check=True)
            print(f"| {title} | {seconds:.2f} s | {output.stat().st_size:,} bytes |")


if __name__ == "__main__":
    main()
