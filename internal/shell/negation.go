package shell

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/mlirtest/mlirtest/internal/source"
)

const (
	prefixBang  = '!'
	prefixNot   = 'n'
	prefixCrash = 'c' // not --crash
)

// negation is the prefixes that invert a command's status.
type negation struct {
	prefixes string // outermost first
	byTool   bool   // one of them named the `not` program by its path
}

func (n negation) expectsCrash() bool { return strings.ContainsRune(n.prefixes, prefixCrash) }

func (n negation) apply(status int, stderr io.Writer) int {
	switch {
	case n.prefixes == "":
		return status
	case n.byTool || n.expectsCrash():
		for _, prefix := range slices.Backward([]byte(n.prefixes)) {
			status = Negate(status, prefix == prefixCrash, stderr)
		}
		return status
	case n.prefixes == string(prefixNot):
		return failsIf(status <= 0) // a crash is not the failure that the test asked for
	}
	return failsIf((status == 0) == (len(n.prefixes)%2 == 1))
}

func failsIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Negate returns the status of LLVM's `not`, or of `not --crash`, for that of its command.
// A negative status is a signal, which it names on stderr.
func Negate(status int, expectCrash bool, stderr io.Writer) int {
	if runtime.GOOS == "windows" && expectCrash && status == 3 { // how abort() exits there
		status = StatusAborted
	}
	switch {
	case status < 0:
		_, _ = fmt.Fprintf(stderr, "error: %s\n", source.Strerror(errors.New(SignalName(-status))))
		return failsIf(!expectCrash)
	case status == 126: // these two are how a shell or a loader says that the command never ran
		_, _ = fmt.Fprintln(stderr, "error: Program could not be executed")
		return 1
	case status == 127:
		_, _ = fmt.Fprintln(stderr, "error: No such file or directory")
		return 1
	}
	return failsIf(expectCrash || status == 0)
}

// SignalName describes a signal, or the Windows exception that a negative status stands for.
func SignalName(number int) string {
	if number > 255 {
		return fmt.Sprintf("exception %#x", uint32(-number))
	}
	return syscall.Signal(number).String()
}

// CrashEnv returns env with LLVM's slow crash reporting turned off, as `not --crash` runs a command.
func CrashEnv(env []string) []string {
	return withVariable(withVariable(env, "LLVM_DISABLE_CRASH_REPORT=1"), "LLVM_DISABLE_SYMBOLIZATION=1")
}
