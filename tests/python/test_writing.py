"""The jobs that make modules write the command's bytes, and fail with its findings."""

import re

import spvkit
from spvkit import Shader, SpvkitError
from support import SAMPLES, Case, command, flags_of, json_lines, plain, sample


class Writing(Case):
    def written(self, *arguments):
        return self.output(*arguments, "-o", "-")

    def assert_fails_as(self, job, *arguments):
        with self.assertRaises(SpvkitError) as caught:
            job()
        run = command(*arguments, "--format", "json", "-o", self.folder / "unwritten.spv")
        self.assertTrue(caught.exception.findings)
        self.assertEqual(plain(caught.exception.reports), plain(json_lines(run.stdout)))


class Assemble(Writing):
    def test_samples(self):
        for path in SAMPLES:
            for options in {}, {"env": "vulkan1.1"}, {"preserve_numeric_ids": True}, {"exact": True}:
                with self.subTest(path.name, **options):
                    expected = self.written("as", *flags_of(options), path)
                    self.assertEqual(spvkit.assemble(path.read_text(), **options), expected)

    def test_each_error_is_a_finding(self):
        with self.assertRaisesRegex(SpvkitError, "^line 2, column 1: ") as caught:
            spvkit.assemble(Shader("OpCapability Shader\nOpNoSuchThing\nOpCapability Shade\n", "typo.spvasm"))
        places = [(finding.source.file, finding.source.line) for finding in caught.exception.findings]
        self.assertEqual(places, [("typo.spvasm", 2), ("typo.spvasm", 3)])

    def test_a_binary_is_refused(self):
        with self.assertRaisesRegex(SpvkitError, "expected SPIR-V assembly, but this is a SPIR-V binary"):
            spvkit.assemble(self.binary("triangle"))


class Specialize(Writing):
    def test_values(self):
        path = sample("resources")
        for constant in spvkit.reflect(path).spec_constants:
            value = {"bool": not constant.default, "float": -2.5}.get(constant.data_type.base, 3)
            expected = self.written("specialize", "--spec", f"{constant.id}={str(value).lower()}", path)
            self.assertNotEqual(expected, spvkit.specialize(path))
            self.assertEqual(spvkit.specialize(path, {constant.id: value}), expected)
            self.assertEqual(spvkit.specialize(Shader(path, constants={constant.id: str(value).lower()})), expected)

    def test_the_argument_wins_over_the_shader(self):
        both = spvkit.specialize(Shader(sample("variants"), constants={0: 3}), {0: 2})
        self.assertEqual(both, spvkit.specialize(sample("variants"), {0: 2}))

    def test_a_value_that_makes_it_invalid(self):
        with self.assertRaises(SpvkitError) as caught:
            spvkit.specialize(sample("variants"), {0: 3})
        self.assertTrue(caught.exception.findings)

    def test_a_setting_that_does_not_suit(self):
        for constants in {"NO_SUCH": 1}, {0: 1.5}, {0: 1 << 40}, {0: ""}:
            with self.subTest(constants), self.assertRaises(ValueError):
                spvkit.specialize(sample("variants"), constants)


class Optimize(Writing):
    def test_each_option(self):
        path, results = sample("wasteful"), set()
        choices = [({}, []), ({"recipe": "size"}, ["-Os"]), ({"validate": False}, ["--no-validate"])]
        for name in "keep_bindings", "keep_interface", "keep_spec_constants", "keep_ids", "freeze", "legalize":
            choices.append(({name: True}, flags_of({name: True})))
        for options, flags in choices:
            with self.subTest(options):
                module = spvkit.optimize(path, **options).module
                self.assertEqual(module, self.written("opt", *flags, path))
                results.add(module)
        self.assertGreaterEqual(len(results), 6)  # the default, each thing to keep, and freezing

    def test_constants(self):
        path = sample("stages")
        module = spvkit.optimize(Shader(path, constants={5: 4}), freeze=True).module
        self.assertEqual(module, self.written("opt", "--spec", "5=4", "--freeze", path))

    def test_tally_and_warnings(self):
        text = re.sub(r"(OpFunction \S+) None", r"\1 DontInline", sample("wasteful").read_text())
        path = self.saved("not-inlined.spvasm", text)
        result = spvkit.optimize(path, explain=True)
        (report,) = json_lines(self.output("opt", "--report", "--format", "json", path, "-o", self.folder / "out.spv"))
        self.assertEqual(result.tally, report["done"])
        self.assertEqual(plain(result.warnings), plain(report["findings"]))
        self.assertTrue(result.warnings and any(result.tally.values()))

    def test_invalid_input(self):
        for path in sample("lighting"), self.binary("lighting"):
            self.assert_fails_as(
                lambda path=path: spvkit.optimize(path, env="vulkan1.3"), "opt", "--target-env", "vulkan1.3", path
            )


class Edit(Writing):
    def test_edits(self):
        path = sample("editable")
        edits = ["keep-entry=paint", "rename-entry=paint=main", "shift-set=0=4", "strip-debug", "trim-capabilities"]
        expected = self.written("edit", *flags_of({"apply": edits, "env": "vulkan1.1"}), path)
        self.assertEqual(spvkit.edit(path, edits, env="vulkan1.1"), spvkit.Edited(module=expected, warnings=()))

    def test_a_move_that_finds_nothing(self):
        path = sample("tinted")
        self.assert_fails_as(lambda: spvkit.edit(path, ["rebind=9:9=1:1"]), "edit", "--rebind", "9:9=1:1", path)
        expected = self.written("edit", "--rebind", "9:9=1:1", "--ignore-missing", path)
        self.assertEqual(spvkit.edit(path, ["rebind=9:9=1:1"], ignore_missing=True).module, expected)

    def test_invalid_input(self):
        path, flags = sample("lighting"), ["edit", "--strip", "debug", "--target-env", "vulkan1.3"]
        self.assert_fails_as(lambda: spvkit.edit(path, ["strip-debug"], env="vulkan1.3"), *flags, path)
        unchecked = spvkit.edit(path, ["strip-debug"], env="vulkan1.3", validate=False)
        self.assertEqual(unchecked.module, self.written(*flags, "--no-validate", path))


class Link(Writing):
    def test_options(self):
        paths = [sample("scale_main"), self.binary("scale_library")]
        for options in {}, {"env": "vulkan1.1"}, {"create_library": True}:
            self.assertEqual(spvkit.link(paths, **options), self.written("link", *flags_of(options), *paths))
        partial = spvkit.link(paths[:1], allow_partial_linkage=True)
        self.assertEqual(partial, self.written("link", "--allow-partial-linkage", paths[0]))

    def test_versions(self):
        older = self.saved("older.spv", spvkit.assemble(sample("scale_library"), env="spv1.2"))
        paths = [sample("scale_main"), older]
        self.assert_fails_as(lambda: spvkit.link(paths), "link", *paths)
        expected = self.written("link", "--use-highest-version", *paths)
        self.assertEqual(spvkit.link(paths, use_highest_version=True), expected)

    def test_modules_without_names_are_numbered(self):
        library = self.binary("scale_library").read_bytes()
        with self.assertRaises(SpvkitError) as caught:
            spvkit.link([sample("scale_main"), library, library])
        self.assertEqual([report.file for report in caught.exception.reports], ["module 3"])
