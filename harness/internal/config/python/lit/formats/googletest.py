"""Tests that are GoogleTest programs. mlirtest lists and runs them; this holds the options."""
from __future__ import annotations

import sys

from lit.formats.base import TestFormat


class GoogleTest(TestFormat):
    def __init__(self, test_sub_dirs: str, test_suffix: str, run_under: str | list[str] = "",
                 test_prefix: str | None = None) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        extension = ".exe" if sys.platform in ("win32", "cygwin") else ""
        self.test_suffixes = {test_suffix + extension, test_suffix + ".py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under

    def describe(self) -> dict[str, object]:
        import shlex
        wrapper = self.run_under or []
        return {"dirs": self.test_sub_dirs, "suffixes": sorted(self.test_suffixes),
                "prefixes": sorted(self.test_prefixes or [""]), "python": sys.executable,
                "runUnder": shlex.split(wrapper) if isinstance(wrapper, str) else wrapper}

    def getTestsInDirectory(self, *unused: object) -> None:
        raise NotImplementedError("mlirtest does not support overriding GoogleTest's methods")

    execute = getTestsInDirectory
