"""The first thing that the Python child runs. It makes `import lit` find the embedded package.

The package arrives as one line of JSON on standard input, and each module is compiled when it
is first imported. Starting up is most of the time that a small suite takes, so nothing on this
path imports typing, traceback, subprocess or threading.
"""
from __future__ import annotations

import json
import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import BinaryIO


class Importer:
    """Finds and loads modules from a table of file names and their text."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for file in (stem + ".py", stem + "/__init__.py"):
            if file in self.sources:
                return ModuleSpec(name, self, origin=file,  # type: ignore[arg-type]
                                  is_package=file != stem + ".py")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        file = module.__spec__.origin
        module.__file__ = "<mlirtest>/" + file
        exec(compile(self.sources[file], module.__file__, "exec"), vars(module))


def main(link: BinaryIO) -> None:
    sys.meta_path.insert(0, Importer(json.loads(link.readline())))
    from lit import _host
    _host.serve(link)
