"""The parts of llvm_config that only the suites of clang and lld need."""
from __future__ import annotations

import os
from typing import Sequence

from lit.llvm.config import LLVMConfig
from lit.llvm.subst import ToolSubst

# These change what clang does, so tests must not inherit them.
_CLANG_VARIABLES = """
    COMPILER_PATH RC_DEBUG_OPTIONS CINDEXTEST_PREAMBLE_FILE LIBRARY_PATH CPATH C_INCLUDE_PATH
    CPLUS_INCLUDE_PATH OBJC_INCLUDE_PATH OBJCPLUS_INCLUDE_PATH LIBCLANG_TIMING
    LIBCLANG_OBJTRACKING LIBCLANG_LOGGING LIBCLANG_BGPRIO_INDEX LIBCLANG_BGPRIO_EDIT
    LIBCLANG_NOTHREADS LIBCLANG_RESOURCE_USAGE LIBCLANG_CODE_COMPLETION_LOGGING""".split()
_STANDARDS = ["98", "11", "14", "17", "20", "23"]
_STANDARD_RANGES = ["98-14", "98-", "11-14", "11-", "14-", "17-20", "17-", "20-", "23-"]


def _use_directories(llvm: LLVMConfig, project: str, more: Sequence[str]) -> list[str]:
    """Puts a project's tools and libraries on the search paths, and returns the former."""
    def settings(*names: str) -> list[str]:
        return [value for value in (getattr(llvm.config, n, None) for n in names) if value]

    suite = llvm.config.name.lower()
    tools = [*more, *settings(f"{suite}_tools_dir", f"{project}_tools_dir", "llvm_tools_dir")]
    libraries = settings(f"{suite}_libs_dir", *(["lld_libs_dir"] if project == "lld" else []),
                         "llvm_shlib_dir", "llvm_libs_dir")
    llvm.with_environment("PATH", tools, append_path=True)
    llvm.with_environment("LD_LIBRARY_PATH", libraries, append_path=True)
    return tools


def _standard(span: str) -> str:
    """Picks from a range of C++ standards: the newest, or as LIT_CLANG_STD_GROUP says."""
    first, last = span.split("-")
    choices = _STANDARDS[_STANDARDS.index(first):_STANDARDS.index(last or _STANDARDS[-1]) + 1]
    chosen = choices[-1 - int(os.environ.get("LIT_CLANG_STD_GROUP", 0)) % len(choices)]
    return "-std=c++" + chosen.replace("23", "2b")


def prepare_for_clang(llvm: LLVMConfig, more_dirs: Sequence[str]) -> list[str]:
    config = llvm.config
    llvm.clear_environment(_CLANG_VARIABLES + ([] if os.name == "nt" else ["INCLUDE"]))
    directories = _use_directories(llvm, "clang", more_dirs)
    for key, name in ("%llvmshlibdir", "llvm_shlib_dir"), ("%pluginext", "llvm_plugin_ext"):
        if getattr(config, name, None):
            config.substitutions.append((key, getattr(config, name)))

    target, host = config.target_triple or "", config.host_triple or ""
    if not target:
        llvm.lit_config.note("No default target triple was found, some tests may fail as a result.")
    if host.startswith("@"):  # CMake left its placeholder
        host = ""
    config.substitutions += [
        ("%itanium_abi_triple",
         target and llvm.normalize_triple(llvm.make_itanium_abi_triple(target))),
        ("%ms_abi_triple", target and llvm.make_msabi_triple(target)),
        ("%target_itanium_abi_host_triple",
         host and "--target=" + llvm.make_itanium_abi_triple(host)),
        *(("%std_cxx" + span, _standard(span)) for span in _STANDARD_RANGES),
    ]
    return directories


def use_clang(llvm: LLVMConfig, more_dirs: Sequence[str], flags: Sequence[str], required: bool,
              use_installed: bool) -> None:
    config = llvm.config
    directories = prepare_for_clang(llvm, more_dirs)
    clang = config.clang = llvm.use_llvm_tool("clang", "CLANG", required, search_paths=directories,
                                              use_installed=use_installed)
    if clang:
        config.available_features.add("clang")
        headers = llvm.get_clang_builtin_include_dir(clang)
        drivers = {
            "%clang": [clang],
            "%clang_analyze_cc1": ["%clang_cc1", "-analyze", "-setup-static-analyzer"],
            "%clang_cc1": [clang, "-cc1", "-internal-isystem", headers, "-nostdsysteminc"],
            "%clang_cpp": [clang, "--driver-mode=cpp"],
            "%clang_cl": [clang, "--driver-mode=cl"],
            "%clang_dxc": [clang, "--driver-mode=dxc"],
            "%clangxx": [clang, "--driver-mode=g++"],
        }
        llvm.add_tool_substitutions(
            ToolSubst(key, " ".join([*words, *flags])) for key, words in drivers.items())
        config.substitutions.append(("%resource_dir", headers))

    # A test that names the compiler directly would run whichever one is installed.
    for wrong, right in (("clang", "%clang"), ("clang++", "%clangxx"), ("clang-cc", "%clang_cc1"),
                         ("clang-cl", "%clang_cl"), ("clang -cc1 -analyze", "%clang_analyze_cc1"),
                         ("clang -cc1", "%clang_cc1")):
        config.substitutions.append((f" {wrong} ".replace("+", r"\+"),
                                     f"\"*** Do not use '{wrong}' in tests, use '{right}'. ***\""))
    config.substitutions += [
        (f" %clang-{mode} ", f"\"*** invalid substitution, use '%clang_{mode}'. ***\"")
        for mode in ("cc1", "cpp", "cl")]


def use_lld(llvm: LLVMConfig, more_dirs: Sequence[str], required: bool,
            use_installed: bool) -> bool:
    directories = _use_directories(llvm, "lld", more_dirs)
    linkers = {name: llvm.use_llvm_tool(name, required=required, search_paths=directories,
                                        use_installed=use_installed)
               for name in ("ld.lld", "lld-link", "ld64.lld", "wasm-ld")}
    found = {name: path for name, path in linkers.items() if path}
    llvm.config.available_features.update(found)
    llvm.add_tool_substitutions(
        ToolSubst(name.replace(".", r"\."), path) for name, path in found.items())
    return found == linkers
