"""The jobs that read modules answer as the command does."""

import re

import spvkit
from spvkit import Shader, SpvkitError
from support import ROOT, SAMPLES, Case, command, flags_of, json_lines, plain, sample


class Validate(Case):
    def test_reports(self):
        paths = SAMPLES + [self.binary(path.stem) for path in SAMPLES]
        verdicts = set()
        for options in (
            {},
            {"env": "vulkan1.3"},
            {"env": "vulkan1.0", "strict": True},
            {"env": "opencl2.0", "max_errors": 1},
            {"env": "auto"},
            {"device": "vulkan1.3"},
        ):
            with self.subTest(options):
                reports = [spvkit.validate(path, **options) for path in paths]
                self.assert_as_json(reports, "val", *flags_of(options), *paths)
                verdicts.update(map(bool, reports))
        self.assertEqual(verdicts, {True, False})

    def test_bytes_give_what_their_file_does(self):
        for path in map(self.binary, ("lighting", "triangle")):
            named = spvkit.validate(Shader(path.read_bytes(), str(path)), env="vulkan1.3")
            self.assertEqual(named, spvkit.validate(path, env="vulkan1.3"))
            unnamed = spvkit.validate(path.read_bytes(), env="vulkan1.3")
            self.assertEqual((unnamed.file, unnamed.findings), ("module", named.findings))

    def test_text(self):
        report = spvkit.validate(sample("lighting"), env="vulkan1.3")
        run = command("val", "--target-env", "vulkan1.3", sample("lighting"))
        self.assertIn("error", str(report))
        self.assertIn(str(report), (run.stdout + run.stderr).decode())

    def test_each_switch_is_the_one_that_it_names(self):
        header = (ROOT / "include/spvkit/validate.h").read_text().split("typedef enum spvk_val_flag")[1]
        places = [
            header.index(f"SPVK_VAL_{name.upper()}") for name in spvkit.options.ValidationSwitches.__annotations__
        ]
        self.assertEqual(places, sorted(places))
        self.assertEqual(len(places), header[: places[-1]].count("SPVK_VAL_") + 1)

    def test_allow(self):
        path = self.saved("unbound.spvasm", re.sub(r"OpDecorate \S+ Binding \d+", "", sample("tinted").read_text()))
        options = {"env": "vulkan1.3", "allow": [spvkit.validate(path, env="vulkan1.3").findings[0].rule]}
        report = spvkit.validate(path, **options)
        self.assertEqual((report.valid, report.findings[0].severity), (True, "warning"))
        self.assert_as_json([report], "val", *flags_of(options), path)
        self.assertEqual(spvkit.edit(path, ["strip-debug"], **options).warnings, report.findings)
        self.assertRaisesRegex(ValueError, "cannot be allowed", spvkit.validate, path, allow=["result-type"])

    def test_constants(self):
        data = self.binary("variants").read_bytes()
        self.assertTrue(spvkit.validate(Shader(data, constants={0: 2})))
        self.assertFalse(spvkit.validate(Shader(data, constants={0: 3})))
        self.assertTrue(spvkit.validate(data))

    def test_has(self):
        path = sample("compute")
        for size, verdict in ([1, 1, 1], False), ([1024, 1024, 64], True):
            report = spvkit.validate(path, device="vulkan1.3", has={"maxComputeWorkGroupSize": size})
            self.assertEqual(report.valid, verdict)
            setting = "maxComputeWorkGroupSize=" + ",".join(map(str, size))
            self.assert_as_json([report], "val", "--device", "vulkan1.3", "--has", setting, path)

    def test_check(self):
        spvkit.validate(sample("triangle")).check()
        report = spvkit.validate(sample("lighting"), env="vulkan1.3")
        with self.assertRaises(SpvkitError) as caught:
            report.check()
        self.assertEqual(caught.exception.findings, report.findings)
        self.assertEqual(str(caught.exception), report.findings[0].message)

    def test_explain(self):
        name = spvkit.validate(sample("lighting"), env="vulkan1.3").findings[0].rule
        rule, printed = spvkit.explain(name), " ".join(self.output("explain", name).decode().split())
        self.assertIn(rule.summary, printed)
        self.assertIn(rule.reference, printed)


class Disassemble(Case):
    def test_each_switch(self):
        path = self.binary("tangle")
        for options in {}, *({name: True} for name in spvkit.options.DisassembleOptions.__annotations__):
            with self.subTest(options):
                expected = self.output("dis", *flags_of(options), path).decode()
                self.assertEqual(spvkit.disassemble(path.read_bytes(), **options), expected)

    def test_damage(self):
        path = self.saved("cut.spv", self.binary("tangle").read_bytes()[:-4] + b"\xff" * 4)
        with self.assertRaisesRegex(SpvkitError, r"^instruction \d+: "):
            spvkit.disassemble(path)
        self.assertEqual(spvkit.disassemble(path, recover=True), self.output("dis", "--recover", path).decode())


class Reflect(Case):
    def test_samples(self):
        self.assert_as_json([spvkit.reflect(path) for path in SAMPLES], "reflect", *SAMPLES)

    def test_constants(self):
        reflection = spvkit.reflect(Shader(sample("stages"), constants={"COUNT": 7}))
        self.assertEqual(reflection.spec_constants[0].value, 7)
        self.assert_as_json([reflection], "reflect", "--spec", "COUNT=7", sample("stages"))

    def test_the_deepest_struct(self):
        depth = 254
        text = "OpCapability Shader OpMemoryModel Logical GLSL450 OpDecorate %v DescriptorSet 0 OpDecorate %v Binding 0"
        text += "".join(f" OpMemberDecorate %s{n + 1} 0 Offset 0" for n in range(depth))
        text += f" OpDecorate %s{depth} Block %s0 = OpTypeFloat 32"
        text += "".join(f" %s{n + 1} = OpTypeStruct %s{n}" for n in range(depth))
        text += f" %pointer = OpTypePointer Uniform %s{depth} %v = OpVariable %pointer Uniform"
        member = spvkit.reflect(text).bindings[0].block
        for _ in range(depth):
            (member,) = member.members
        self.assertEqual(member.type, "float")


class Requires(Case):
    def test_one_and_several(self):
        paths = [sample(name) for name in ("resources", "interfaces", "editable")]
        self.assert_as_json([spvkit.requires(paths[0])], "requires", paths[0])
        self.assert_as_json([spvkit.requires(paths)], "requires", *paths)

    def test_device(self):
        def lacking(**has):
            return [one.name for one in spvkit.requires(sample("editable"), device="vulkan1.3", has=has).requirements]

        self.assertIn("Float64", lacking())
        self.assertIn("Float64", lacking(shaderFloat64=False))
        self.assertNotIn("Float64", lacking(shaderFloat64=True))


class Pipeline(Case):
    def compare(self, result, *arguments):
        *reports, layout = json_lines(command("pipeline", "--format", "json", *arguments).stdout)
        self.assertEqual(plain(result), plain(layout | {"reports": reports}))

    def test_stages(self):
        path, verdicts = sample("stages"), set()
        for entry in "Fragment:main", "arrays":
            for options in {}, {"maintenance4": True}, {"all_bindings": True}, {"shader_objects": True}:
                with self.subTest(entry, **options):
                    result = spvkit.pipeline([Shader(path, entry="Vertex:main"), Shader(path, entry=entry)], **options)
                    self.compare(result, *flags_of(options), "--entry", "Vertex:main", path, "--entry", entry, path)
                    verdicts.add(bool(result))
        self.assertEqual(verdicts, {True, False})

    def test_layout(self):
        for options in {}, {"all_bindings": True}, {"device": "vulkan1.0"}:
            result = spvkit.pipeline([sample("tinted")], **options)
            self.assertTrue(result.bindings[0].declarations and result.push_constants)
            self.compare(result, *flags_of(options), sample("tinted"))

    def test_check(self):
        def with_count(count):
            stages = (Shader(sample("stages"), entry=name, constants={5: count}) for name in ("Vertex:main", "arrays"))
            return spvkit.pipeline(stages, maintenance4=True)

        with_count(2).check()
        with self.assertRaises(SpvkitError) as caught:
            with_count(3).check()
        self.assertTrue(caught.exception.findings)

    def test_missing_entry_points(self):
        with self.assertRaisesRegex(ValueError, "no entry point is named 'Geometry:main'"):
            spvkit.pipeline([Shader(sample("stages"), entry="Geometry:main")])
        with self.assertRaisesRegex(SpvkitError, "has no entry point"):
            spvkit.pipeline([sample("scale_library")])
