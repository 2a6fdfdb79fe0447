package config

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// The variables that tests inherit. The rest are dropped, so that a result does not depend on
// who runs the suite.
const (
	inherited = `ADB ADB_SERVER_SOCKET ANDROID_SERIAL ASAN_OPTIONS ASAN_SYMBOLIZER_PATH AVRLIT_BOARD
		AVRLIT_PORT CLANG CLANG_TOOLCHAIN_PROGRAM_TIMEOUT DFLTCC FILECHECK_OPTS GTEST_FILTER HOME
		HWASAN_OPTIONS HWASAN_SYMBOLIZER_PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH LLDB
		LLVM_PROFILE_FILE LLVM_SYMBOLIZER_PATH LSAN_OPTIONS LSAN_SYMBOLIZER_PATH MSAN_OPTIONS
		MSAN_SYMBOLIZER_PATH QEMU_CPU QEMU_LD_PREFIX RTSAN_OPTIONS SANITIZER_IGNORE_CVE_2016_2143
		SOURCE_DATE_EPOCH SSH_AUTH_SOCK SYSTEMROOT TEMP TEMPDIR TERM TMP TMPDIR TSAN_OPTIONS
		TSAN_SYMBOLIZER_PATH UBSAN_OPTIONS UBSAN_SYMBOLIZER_PATH VCINSTALLDIR VCToolsinstallDir
		VSINSTALLDIR WindowsSDKLibVersion WindowsSdkDir`
	inheritedOnWindows = "COMSPEC INCLUDE LIB PATHEXT USERPROFILE"
)

// environment is a set of variables.
type environment map[string]string

func (o *Options) getenv(name string) string {
	_ = os.Getenv(name) // tells go test that a cached result depends on the variable
	return (&tool.Call{Env: o.Env}).Getenv(name)
}

// defaultEnvironment returns the environment that every suite starts from.
func (o *Options) defaultEnvironment() environment {
	env := environment{
		"PATH":                      searchPath(o.Path, o.getenv("PATH")),
		"LLVM_DISABLE_CRASH_REPORT": "1",
	}
	names := inherited
	if runtime.GOOS == "windows" {
		names += " " + inheritedOnWindows
		env["__COMPAT_LAYER"] = "RunAsInvoker" // or a program with "patch" in its name asks for rights
	}
	for name := range strings.FieldsSeq(names) {
		if value := o.getenv(name); value != "" {
			env[name] = value
		}
	}
	return env
}

// searchPath puts directories in front of a PATH.
func searchPath(dirs []string, path string) string {
	return strings.Join(append(slices.Clip(dirs), path), string(os.PathListSeparator))
}

func parseEnvironment(pairs []string) environment {
	env := environment{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// pairs returns the variables as sorted KEY=value pairs.
func (e environment) pairs() []string {
	pairs := make([]string, 0, len(e))
	for name, value := range e {
		pairs = append(pairs, name+"="+value)
	}
	slices.Sort(pairs)
	return pairs
}
