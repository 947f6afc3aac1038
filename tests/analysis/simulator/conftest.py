from tests.analysis.simulator.helpers import kernel_cache

__all__ = ["kernel_cache"]
