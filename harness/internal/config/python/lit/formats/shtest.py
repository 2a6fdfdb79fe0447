"""Tests that are files of RUN lines."""
from __future__ import annotations

from lit.formats.base import FileBasedTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable
    from lit.Test import Result, Test


class ShTest(FileBasedTest):
    def __init__(self, execute_external: bool = False,
                 extra_substitutions: Iterable[tuple[str, str]] = (),
                 preamble_commands: Iterable[str] = (),
                 force_execute_external: bool = False) -> None:
        self.execute_external = execute_external
        self.extra_substitutions = list(extra_substitutions)
        self.preamble_commands = list(preamble_commands)

    def execute(self, test: Test, litConfig: Any) -> Result:
        from lit import TestRunner
        return TestRunner.executeShTest(test, litConfig, self.execute_external,
                                        self.extra_substitutions, self.preamble_commands)
