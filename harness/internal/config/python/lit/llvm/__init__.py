"""Configuration shared by LLVM's suites. A site configuration calls initialize."""
from __future__ import annotations

from lit.llvm import config

llvm_config: config.LLVMConfig | None = None


def initialize(lit_config: object, test_config: object) -> None:
    global llvm_config
    llvm_config = config.LLVMConfig(lit_config, test_config)
