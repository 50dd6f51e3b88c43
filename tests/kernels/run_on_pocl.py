#!/usr/bin/env python3
"""run_on_pocl.py BUILD PREFIX: runs the kernels here on PoCL before and after optimizing, and compares the bits.

PREFIX has conda-forge's pocl-cpu and ocl-icd. The kernels are compiled with clang and llvm-spirv.
"""

import ctypes
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from ctypes import POINTER, byref, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p
from pathlib import Path

SOURCE = Path(__file__).with_name("sums.cl")
WORDS, WORK_ITEMS, INPUTS = 64, 16, 4
ANY_DEVICE, COPIES_HOST_MEMORY = 0xFFFFFFFF, 1 << 5
Words = c_uint32 * WORDS


class Device:
    def __init__(self, prefix):
        os.environ["OCL_ICD_VENDORS"] = str(prefix / "etc/OpenCL/vendors")
        # PoCL's default way of running work-items side by side lets them share a private array.
        os.environ["POCL_WORK_GROUP_METHOD"] = "loops"
        self.cl = ctypes.CDLL(str(prefix / "lib/libOpenCL.so.1"))
        platform, device = c_void_p(), c_void_p()
        self.call("clGetPlatformIDs", 1, byref(platform), None)
        self.call("clGetDeviceIDs", platform, c_uint64(ANY_DEVICE), 1, byref(device), None)
        self.context = self.create("clCreateContext", None, 1, byref(device), None, None)
        self.queue = self.create("clCreateCommandQueueWithProperties", self.context, device, None)

    def call(self, name, *arguments):
        status = getattr(self.cl, name)(*arguments)
        assert status == 0, f"{name} gives {status}"

    def create(self, name, *arguments):
        function, status = getattr(self.cl, name), c_int()
        function.restype = c_void_p
        made = function(*arguments, byref(status))
        assert status.value == 0, f"{name} gives {status.value}"
        return c_void_p(made)

    def run(self, kernel, words):
        flags, size = c_uint64(COPIES_HOST_MEMORY), c_size_t(4 * WORDS)
        buffers = [self.create("clCreateBuffer", self.context, flags, size, Words(*data)) for data in (words, [])]
        for index, buffer in enumerate(buffers):
            self.call("clSetKernelArg", kernel, c_uint(index), c_size_t(ctypes.sizeof(buffer)), byref(buffer))
        count, result = POINTER(c_size_t)(c_size_t(WORK_ITEMS)), Words()
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, 1, None, count, count, 0, None, None)
        self.call("clEnqueueReadBuffer", self.queue, buffers[1], 1, c_size_t(0), size, result, 0, None, None)
        return list(result)

    def results(self, module):
        program = self.create("clCreateProgramWithIL", self.context, module, c_size_t(len(module)))
        self.call("clBuildProgram", program, 0, None, None, None, None)
        results = {}
        for name in re.findall(r"kernel void (\w+)", SOURCE.read_text()):
            kernel, chance = self.create("clCreateKernel", program, name.encode()), random.Random(1)
            results[name] = [self.run(kernel, [chance.getrandbits(32) for _ in range(WORDS)]) for _ in range(INPUTS)]
        return results


def compiled(scratch):
    """As the front end leaves it: every variable in memory, and no call inlined."""
    translator = shutil.which("llvm-spirv") or "llvm-spirv-14"
    options = ["-cl-std=CL1.2", "-O1", "-Xclang", "-disable-llvm-passes", "-Xclang", "-finclude-default-header"]
    subprocess.check_call(["clang", "-c", "-target", "spir64", "-emit-llvm", *options, SOURCE, "-o", scratch / "k.bc"])
    subprocess.check_call([translator, "--spirv-max-version=1.2", scratch / "k.bc", "-o", scratch / "k.spv"])
    return scratch / "k.spv"


def main(build, prefix):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POCL_CACHE_DIR"] = folder
        module = compiled(Path(folder))
        optimized = subprocess.check_output([f"{build}/spvkit", "opt", "--target-env", "spv1.2", module, "-o", "-"])
        assert len(optimized) < 0.8 * module.stat().st_size, "the optimizer has done too little to be tested"
        device = Device(Path(prefix))
        before, after = device.results(module.read_bytes()), device.results(optimized)
    wrong = [name for name in before if before[name] != after[name] or not any(before[name][0])]
    print(f"{len(before)} kernels on PoCL; wrong: {' '.join(wrong) or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
