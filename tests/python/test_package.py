"""What holds of every job: the inputs that it takes, its errors, its results, threads and memory."""

import contextlib
import dataclasses
import gc
import io
import mmap
import pickle
import random
import re
import sys
import threading
import unittest
from array import array
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, resources
from pathlib import Path

import spvkit
from spvkit import Shader, SpvkitError
from support import ROOT, SAMPLES, Case, sample

JOBS = {
    "validate": lambda source, **options: spvkit.validate(source, **options).check(),
    "disassemble": spvkit.disassemble,
    "reflect": spvkit.reflect,
    "specialize": spvkit.specialize,
    "optimize": spvkit.optimize,
    "edit": lambda source, **options: spvkit.edit(source, ["strip-debug"], **options),
    "link": lambda source, **options: spvkit.link([source], **options),
    "requires": spvkit.requires,
    "pipeline": lambda source, **options: spvkit.pipeline([source], **options),
}


def outcomes(source):
    """Each job's result, or the message with which it refuses the input."""
    results = []
    for job in JOBS.values():
        try:
            results.append(job(source))
        except SpvkitError as error:
            results.append(str(error))
    return results


class Installation(Case):
    def test_it_is_the_wheel_that_is_tested(self):
        self.assertFalse(resources.files(spvkit).is_relative_to(ROOT))
        self.assertTrue((resources.files(spvkit) / "py.typed").is_file())

    def test_version(self):
        self.assertEqual(spvkit.__version__, metadata.version("spvkit"))
        self.assertIn(spvkit.__version__, self.output("--version").decode())

    def test_names(self):
        self.assertIn("vulkan1.3", spvkit.ENVIRONMENTS)
        self.assertIn("VP_KHR_roadmap_2024", spvkit.DEVICES)
        self.assertIn("strip-debug", spvkit.EDITS)


class Inputs(Case):
    def test_every_form_of_a_binary(self):
        data = self.binary("tinted").read_bytes()
        words, swapped = array("I", data), array("I", data)
        swapped.byteswap()
        as_hex = ", ".join(map(hex, words))
        for form in bytearray(data), memoryview(b"x" + data)[1:], words, swapped.tobytes(), as_hex:
            self.assertEqual(outcomes(form), outcomes(data))

    def test_every_form_of_assembly(self):
        text = sample("tinted").read_text()
        windows = text.replace("\n", "\r\n")
        for form in text.encode(), "\ufeff" + text, windows, windows.encode("utf-8-sig"), windows.encode("utf-16"):
            self.assertEqual(outcomes(form), outcomes(text))

    def test_another_kind_of_file_gets_the_message_of_the_command(self):
        for data in b"", b"DXBC" + bytes(60), b"#version 450\nvoid main() {}\n", b"\x89\0\1":
            path = self.saved("other.spv", data)
            report = spvkit.validate(path)
            self.assert_as_json([report], "val", path)
            self.assertEqual(outcomes(data), [report.error] * len(JOBS))

    def test_what_is_no_module(self):
        for job in JOBS.values():
            self.assertRaises(TypeError, job, 20)
            self.assertRaises(TypeError, job, None)
            self.assertRaises(FileNotFoundError, job, self.folder / "missing.spv")

    def test_a_name_that_is_not_utf8_survives(self):
        data = spvkit.assemble('OpName %1 "abc"').replace(b"abc", b"a\xffc")
        self.assertEqual(spvkit.assemble(spvkit.disassemble(data, raw_id=True)), data)

    def test_damaged_modules_raise_nothing_else(self):
        data, chance = self.binary("tinted").read_bytes(), random.Random(1)
        refused = 0
        for _ in range(200):
            damaged = bytearray(data[: chance.choice([len(data), len(data), chance.randrange(4, len(data))])])
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            refused += isinstance(outcomes(damaged)[0], str)
        self.assertTrue(0 < refused < 200)


class Options(Case):
    def test_an_unknown_one(self):
        for job in *JOBS.values(), spvkit.assemble:
            self.assertRaisesRegex(TypeError, "'strcit'", job, sample("triangle"), strcit=True)

    def test_bad_values(self):
        for name, options, message in (
            ("validate", {"env": "vulkan9"}, "'vulkan9' is not one of spvkit.ENVIRONMENTS"),
            ("validate", {"env": "vulkan1.3\0"}, "zero character"),
            ("validate", {"allow": ["no-such-rule"]}, "no rule is named"),
            ("validate", {"max_errors": -1}, "no value for max_errors"),
            ("validate", {"device": "vulkan1.3", "env": "vulkan1.3"}, "only one of the two"),
            ("requires", {"device": "toaster"}, "'toaster' is not one of spvkit.DEVICES"),
            ("requires", {"has": {"shaderInt64": True}}, "needs a device"),
            ("requires", {"device": "vulkan1.3", "has": {"shaderInt65": True}}, "nothing named 'shaderInt65'"),
            ("pipeline", {"device": "vulkan1.3", "has": {"maxPushConstantsSize": 1 << 64}}, "no value for"),
            ("pipeline", {"device": "vulkan1.3", "has": {"maxPushConstantsSize": [1, 2]}}, "no value for"),
            ("optimize", {"recipe": "fast"}, "'speed' or 'size'"),
            ("link", {"env": "auto"}, "a definite environment"),
        ):
            with self.subTest(options), self.assertRaisesRegex(ValueError, message):
                JOBS[name](sample("triangle"), **options)

    def test_bad_lists(self):
        path = sample("triangle")
        self.assertRaisesRegex(ValueError, "spvkit.EDITS", spvkit.edit, path, ["polish"])
        self.assertRaisesRegex(ValueError, "move-set takes SET=SET, not '1'", spvkit.edit, path, ["move-set=1"])
        self.assertRaisesRegex(TypeError, "takes a list", spvkit.edit, path, "strip-debug")
        self.assertRaisesRegex(TypeError, "takes a list", spvkit.validate, path, allow="a-rule")
        self.assertRaisesRegex(ValueError, "no module", spvkit.link, [])


class Results(Case):
    def test_they_are_immutable_and_cross_processes(self):
        report = spvkit.validate(sample("lighting"), env="vulkan1.3")
        records = [report, *filter(dataclasses.is_dataclass, outcomes(sample("tinted")))]
        self.assertEqual(len(records), 6)
        for record in records:
            copy = pickle.loads(pickle.dumps(record))
            self.assertEqual((copy, hash(copy)), (record, hash(record)))  # nothing mutable has a hash
            with self.assertRaises(dataclasses.FrozenInstanceError):
                setattr(record, dataclasses.fields(record)[0].name, None)

    def test_an_error_crosses_processes(self):
        with self.assertRaises(SpvkitError) as caught:
            spvkit.optimize(sample("lighting"), env="vulkan1.3")
        error, copy = caught.exception, pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((str(copy), copy.findings, copy.__notes__), (str(error), error.findings, error.__notes__))


class Threads(Case):
    def test_a_pool_gives_the_same_results(self):
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(outcomes, SAMPLES * 4)), list(map(outcomes, SAMPLES)) * 4)

    def test_the_gil_is_released(self):
        """With no forced switches, a thread that waits for the GIL runs only if a job lets go of it."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        data, text = self.binary("tinted").read_bytes(), sample("tinted").read_text()
        for job, source in (spvkit.assemble, text), *((job, data) for job in JOBS.values()):
            gate = threading.Event()
            other = threading.Thread(target=gate.wait)
            other.start()
            gate.set()
            for _ in range(100_000):
                job(source)
                if not other.is_alive():
                    break
            self.assertFalse(other.is_alive())


@unittest.skipUnless(sys.platform == "linux", "reads /proc")
class Memory(Case):
    def test_it_does_not_grow(self):
        def resident_after(rounds):
            for number in range(rounds):
                for source in sources:
                    outcomes(source)
                spvkit.validate(sources[0], device="vulkan1.3", max_errors=number)
            gc.collect()
            return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

        valid = sample("wasteful").read_text()
        sources = Shader(valid, constants={8: 1}), valid.replace("OpReturn\n", ""), "OpNoSuchThing"
        before = resident_after(100)
        self.assertLess(resident_after(500) - before, 512 << 10)


class Manual(Case):
    def test_its_examples_run(self):
        examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
        names = {}
        with contextlib.chdir(ROOT), contextlib.redirect_stdout(io.StringIO()) as printed:
            exec("".join(examples), names)
        self.assertIn("type-mismatch", printed.getvalue())
        self.assertEqual(spvkit.reflect(names["stripped"]).bindings[0].binding, 8)
