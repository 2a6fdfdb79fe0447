"""llvm_config: the features, environment and tools that LLVM's suites have in common."""
from __future__ import annotations

import errno
import os
import re
import sys

from lit import util
from lit.llvm.subst import FindTool, ToolSubst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Sequence

_SYSTEMS = {"linux": "linux", "darwin": "darwin", "win32": "windows", "cygwin": "cygwin",
            "freebsd": "freebsd", "netbsd": "netbsd", "aix": "aix", "sunos": "solaris",
            "zos": "zos"}
_SANITIZERS = {"address": "asan", "hwaddress": "hwasan", "memory": "msan",
               "memorywithorigins": "msan", "undefined": "ubsan", "thread": "tsan"}
_BUILD_FEATURES = {"have_zlib": "zlib", "have_zstd": "zstd",
                   "reverse_iteration": "reverse_iteration"}
_TARGETS = {"x86_64.*-apple": "x86_64-apple", "x86_64.*-linux": "x86_64-linux",
            "i.86": "target-x86", "x86_64": "target-x86_64", "aarch64|arm64": "target-aarch64",
            "arm(?!64)": "target-arm", "ppc64le.*-linux": "target=powerpc64le-linux",
            "riscv64-.*-elf": "target-riscv64", "riscv32-.*-elf.": "target-riscv32",
            "loongarch64": "target-loongarch64"}


def user_is_root() -> bool:
    return hasattr(os, "getuid") and os.getuid() == 0


def _listed(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


class LLVMConfig:
    def __init__(self, lit_config: Any, config: Any) -> None:
        self.lit_config = lit_config
        self.config = config
        choice = os.environ.get("LIT_USE_INTERNAL_SHELL")
        self.use_lit_shell = (util.pythonize_bool(choice) if choice
                              else os.name == "nt" or lit_config.update_tests)
        config.available_features.update(self._features())

        if os.name == "nt":
            tools = lit_config.getToolsPath(
                getattr(config, "lit_tools_dir", None), config.environment["PATH"],
                ["cmp.exe", "grep.exe", "sed.exe", "diff.exe", "echo.exe"])
            if tools:
                self.with_environment("PATH", tools, append_path=True)
            self.with_system_environment(["SystemDrive", "SystemRoot", "TEMP", "TMP", "PLATFORM"])
        if {"asan", "x86_64-apple"} <= config.available_features and self.get_clang_has_lsan(
                getattr(config, "host_cxx", None), config.target_triple):
            self.with_environment("ASAN_OPTIONS", "detect_leaks=1", append_path=True)
        if util.pythonize_bool(lit_config.params.get("use_gmalloc")):
            self.with_environment("DYLD_INSERT_LIBRARIES", lit_config.params.get(
                "gmalloc_path", "/usr/lib/libgmalloc.dylib"))

    def _features(self) -> Iterable[str]:
        host = getattr(self.config, "host_triple", None)
        target = getattr(self.config, "target_triple", None)
        sanitizers = getattr(self.config, "llvm_use_sanitizer", "").lower().split(";")
        facts = {
            f"host={host}": True,
            f"target={target}": True,
            "native": host and host == target,
            "long_tests": util.pythonize_bool(self.lit_config.params.get("run_long_tests")),
            "non-root-user": not user_is_root(),
            "symlinks": os.name != "nt",
        }
        return [
            *(feature for feature, holds in facts.items() if holds),
            *("system-" + name for start, name in _SYSTEMS.items()
              if sys.platform.startswith(start)),
            *(feature for name, feature in _SANITIZERS.items() if name in sanitizers),
            *(feature for name, feature in _BUILD_FEATURES.items()
              if getattr(self.config, name, None)),
            *(feature for start, feature in _TARGETS.items() if target and re.match(start, target)),
        ]

    def with_environment(self, variable: str, value: Any, append_path: bool = False) -> None:
        """Sets a variable. Despite its name, append_path puts value in front of the old paths."""
        if append_path:
            old = self.config.environment.get(variable)
            paths = _listed(value) + (old.split(os.pathsep) if old else [])
            value = os.pathsep.join(dict.fromkeys(
                os.path.normcase(os.path.normpath(path)) for path in paths))
        self.config.environment[variable] = value

    def with_system_environment(self, variables: str | Iterable[str],
                                append_path: bool = False) -> None:
        for name in _listed(variables):
            if os.environ.get(name):
                self.with_environment(name, os.environ[name], append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for name in variables:
            self.config.environment.pop(name, None)

    def _run(self, command: list[str]) -> tuple[str, str, int]:
        try:
            return util.executeCommand(command, env=self.config.environment)
        except OSError:
            self.lit_config.fatal(f"Could not run process {command}")
            raise

    def get_process_output(self, command: list[str]) -> tuple[str, str]:
        return self._run(command)[:2]

    def check_process_success(self, command: list[str]) -> bool:
        return self._run(command)[2] == 0

    def feature_config(self, features: list[tuple[str, Any]]) -> None:
        """Adds features from llvm-config's answer to each flag, by a function or by patterns."""
        program = os.path.join(self.config.llvm_tools_dir, "llvm-config")
        answers = self._run([program, *(flag for flag, _ in features)])[0].split("\n")
        for answer, (_, rule) in zip(answers, features):
            self.config.available_features.update(rule(answer) if callable(rule) else (
                feature for pattern, feature in rule.items() if re.search(pattern, answer)))

    def add_tool_substitutions(self, tools: Iterable[str | ToolSubst],
                               search_dirs: str | Iterable[str] | None = None) -> bool:
        path = os.pathsep.join(_listed(search_dirs or self.config.llvm_tools_dir))
        added = []
        for tool in tools:
            found = (tool if isinstance(tool, ToolSubst) else ToolSubst(tool)).resolve(self, path)
            if found:
                pattern, pipe, command = found
                if not command:
                    return False
                added.append((pattern, pipe + command))
        self.config.substitutions.extend(added)
        return True

    def add_err_msg_substitutions(self) -> None:
        names = ["ENOENT", "EISDIR", "EINVAL", "EACCES"]
        given = getattr(self.config, "errc_messages", "")
        texts = given.split(";") if given else [os.strerror(getattr(errno, n)) for n in names]
        self.config.substitutions.extend(
            ("%errc_" + name, f"'{text}'") for name, text in zip(names, texts))

    def use_default_substitutions(self) -> None:
        self.config.substitutions.append(("%python", f'"{sys.executable}"'))
        self.add_tool_substitutions([ToolSubst("FileCheck", unresolved="fatal")] + [
            ToolSubst(rf"\| \b{name}\b", FindTool(name), verbatim=True, unresolved="fatal")
            for name in ("count", "not")])
        self.add_err_msg_substitutions()

    def use_llvm_tool(self, name: str, search_env: str | None = None, required: bool = False,
                      quiet: bool = False, search_paths: Iterable[str] | None = None,
                      use_installed: bool = False) -> str | None:
        environment = self.config.environment
        tool: str | None = environment.get(search_env) or util.which(name, os.pathsep.join(
            [self.config.llvm_tools_dir] if search_paths is None else search_paths))
        if not tool and use_installed:
            tool = util.which(name, environment["PATH"])
        if tool:
            tool = os.path.normpath(tool)
            if not quiet:
                self.lit_config.note(f"using {name}: {tool}")
        elif required:
            advice = f", try setting {search_env} in your environment" if search_env else ""
            self.lit_config.fatal(f"couldn't find '{name}' program{advice}")
        return tool

    def _split_triple(self, triple: str, abi: str) -> tuple[str, ...]:
        parts = re.match(r"(\w+)-(\w+)-(\w+)", triple)
        if not parts:
            self.lit_config.fatal(f"Could not turn '{triple}' into {abi} ABI triple")
        assert parts
        return parts.groups()

    def normalize_triple(self, triple: str) -> str:
        return triple if triple.count("-") >= 3 else triple + "-unknown"

    def make_itanium_abi_triple(self, triple: str) -> str:
        parts = self._split_triple(triple, "Itanium")
        return "-".join([*parts, "gnu"]) if parts[2].lower() == "windows" else triple

    def make_msabi_triple(self, triple: str) -> str:
        machine, vendor, system = map(str.lower, self._split_triple(triple, "MS"))
        if system == "windows" and triple.endswith("-msvc"):
            return triple
        is_x86 = re.match(r"x86|amd64$|i\d86", machine)
        return f"{machine}-{vendor}-windows-msvc" if is_x86 else "i686-pc-windows-msvc"

    def get_clang_builtin_include_dir(self, clang: str) -> str:
        directory = self._run([clang, "-print-file-name=include"])[0].strip()
        if not directory:
            self.lit_config.fatal(f"Couldn't find the include dir for Clang ('{clang}')")
        return directory if self.use_lit_shell else directory.replace(os.sep, "/")

    def clang_has_bounds_safety(self, additional_flags: Sequence[str] | None = None) -> bool:
        clang = self.config.clang
        return bool(clang) and os.path.exists(clang) and self.check_process_success(
            [clang, *(additional_flags or ()), "-fbounds-safety", "-###"])

    def get_clang_has_lsan(self, clang: str | None, triple: str) -> bool:
        banner = self._run([clang.split()[0], "--version"])[0] if clang else ""
        if "clang" not in banner:
            self.lit_config.warning(
                f"the suite uses sanitizers, but config.host_cxx ({clang!r}) is not clang")
            return False
        return "-linux" in triple or (
            bool(re.match("x86_64.*-apple", triple)) and "Apple " not in banner)

    def clang_setup(self, additional_tool_dirs: Sequence[str] = ()) -> None:
        from lit.llvm import _toolchain
        _toolchain.prepare_for_clang(self, additional_tool_dirs)

    def use_clang(self, additional_tool_dirs: Sequence[str] = (),
                  additional_flags: Sequence[str] = (), required: bool = True,
                  use_installed: bool = False) -> None:
        from lit.llvm import _toolchain
        _toolchain.use_clang(self, additional_tool_dirs, additional_flags, required, use_installed)

    def use_lld(self, additional_tool_dirs: Sequence[str] = (), required: bool = True,
                use_installed: bool = False) -> bool:
        from lit.llvm import _toolchain
        return _toolchain.use_lld(self, additional_tool_dirs, required, use_installed)
