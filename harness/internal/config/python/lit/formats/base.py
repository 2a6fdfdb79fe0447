"""The classes that a suite's own format derives from."""
from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator
    from lit.Test import Test, TestSuite


class TestFormat:
    def getTestsForPath(self, testSuite: TestSuite, path_in_suite: tuple[str, ...],
                        litConfig: Any, localConfig: Any) -> Iterator[Test]:
        from lit.Test import Test
        yield Test(testSuite, path_in_suite, localConfig)


class FileBasedTest(TestFormat):
    def getTestsForPath(self, testSuite: TestSuite, path_in_suite: tuple[str, ...],
                        litConfig: Any, localConfig: Any) -> Iterator[Test]:
        name = path_in_suite[-1]
        if (name.endswith(tuple(localConfig.suffixes)) and not name.startswith(".")
                and name not in localConfig.excludes):
            yield from super().getTestsForPath(testSuite, path_in_suite, litConfig, localConfig)

    def getTestsInDirectory(self, testSuite: TestSuite, path_in_suite: tuple[str, ...],
                            litConfig: Any, localConfig: Any) -> Iterator[Test]:
        entries = os.scandir(testSuite.getSourcePath(path_in_suite))
        for name in sorted(entry.name for entry in entries if not entry.is_dir()):
            yield from self.getTestsForPath(testSuite, (*path_in_suite, name), litConfig,
                                            localConfig)


class ExecutableTest(FileBasedTest):
    """Each file is a program, which passes by exiting with status 0."""

    def execute(self, test: Test, litConfig: Any) -> Any:
        from lit import Test, util
        if test.config.unsupported:
            return Test.UNSUPPORTED, "Test is unsupported"
        out, err, status = util.executeCommand(test.getSourcePath())
        return (Test.FAIL, out + err) if status else (Test.PASS, "")
