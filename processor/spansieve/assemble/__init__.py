"""Assembly adds what needs a trace's spans together, such as steps and totals. It reads only masked spans."""

from spansieve.assemble.assembler import Assembler

__all__ = ["Assembler"]
