"""The parts of the grammar table generator."""
