"""The part of lit's Python interface that configurations and test formats use.

mlirtest finds and runs the tests in Go. This package evaluates configurations for it, and calls
back for anything that Go already does. The modules whose names start with _ are that link.
"""
import sys

__versioninfo__ = (22, 1, 8)
__version__ = "22.1.8"


def __getattr__(name: str) -> object:
    """Loads a submodule on first use: configurations name lit.Test without importing it."""
    module = "lit." + name
    try:
        __import__(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise AttributeError(f"mlirtest's lit package has no '{name}'") from None
    return sys.modules[module]
