"""Validate, assemble, disassemble, reflect, specialize, optimize, edit and link SPIR-V.

Any function may be called from any thread, and the library works without the GIL. The types of
options and results are in the modules `options`, `results` and `reflection`.
"""

from . import options, reflection, results
from ._names import DEVICES, EDITS, ENVIRONMENTS, VERSION
from ._reading import disassemble, explain, pipeline, reflect, requires, validate
from ._writing import assemble, edit, link, optimize, specialize
from .options import Shader, Source
from .reflection import Pipeline, Reflection
from .results import Edited, Finding, Optimized, Report, Requirements, SpvkitError

__version__ = VERSION

__all__ = [
    "DEVICES",
    "EDITS",
    "ENVIRONMENTS",
    "Edited",
    "Finding",
    "Optimized",
    "Pipeline",
    "Reflection",
    "Report",
    "Requirements",
    "Shader",
    "Source",
    "SpvkitError",
    "assemble",
    "disassemble",
    "edit",
    "explain",
    "link",
    "optimize",
    "options",
    "pipeline",
    "reflect",
    "reflection",
    "requires",
    "results",
    "specialize",
    "validate",
]
