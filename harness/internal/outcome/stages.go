package outcome

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// This file reads a finished stage by its arguments and its streams alone, so it makes no
// difference whether the program was ours.

// CallOf returns a stage's setting, to resolve its paths and variables.
func CallOf(stage *shell.Stage) *tool.Call { return &tool.Call{Dir: stage.Dir, Env: stage.Env} }

// FileCheckCommand returns the command line of a stage that ran FileCheck and wanted it to succeed.
func FileCheckCommand(stage *shell.Stage) *filecheck.Command {
	words := invocation.Command(stage.Args)
	if !words.Tool().IsFileCheck() || stage.Negated || stage.Refused || Crashed(stage.RawStatus) {
		return nil
	}
	command, _ := words.FileCheck(CallOf(stage).Getenv("FILECHECK_OPTS"))
	return command
}

// FileCheckInput returns the text that such a stage checked.
func FileCheckInput(stage *shell.Stage, command *filecheck.Command) ([]byte, error) {
	switch {
	case command.InputFile != "-":
		return ReadAgain(CallOf(stage).Path(command.InputFile))
	case stage.StdinFile != "":
		return ReadAgain(stage.StdinFile)
	case stage.Stdin.Truncated():
		return nil, errors.New("only 2 MiB of a pipe are kept; send the output to %t, and pass FileCheck --input-file=%t")
	}
	return source.Decode(stage.Stdin.Bytes())
}

// ReadAgain reads a file that a command has read. This happens in the runner, outside any test's
// limits, so it refuses a pipe or a device, which might never end, and a file that could fill memory.
func ReadAgain(path string) ([]byte, error) {
	const limit = 256 << 20
	if info, err := os.Stat(path); err == nil && path != os.DevNull && (!info.Mode().IsRegular() || info.Size() > limit) {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MiB", path, limit>>20)
	}
	return source.ReadFile(path)
}

// IsTest reports whether a name that a stage used is the test's own file.
func (r *Result) IsTest(stage *shell.Stage, name string) bool {
	if name == "<stdin>" || name == "-" {
		name = stage.StdinFile
	}
	file, err := os.Stat(CallOf(stage).Path(name))
	test, testErr := os.Stat(r.Test.SourcePath())
	return err == nil && testErr == nil && os.SameFile(file, test)
}

// Mismatches returns what a stage that failed under --verify-diagnostics complained of, or nil.
// The test is called by its absolute path there.
func (r *Result) Mismatches(stage *shell.Stage) *verifydiag.Result {
	if stage.Status == 0 || stage.Negated || Crashed(stage.RawStatus) || !invocation.Command(stage.Args).VerifiesDiagnostics() {
		return nil
	}
	verified := verifydiag.ReadReport(stage.Stderr.String(), r.Test.SourcePath(), r.File.Data,
		func(name string) bool { return r.IsTest(stage, name) })
	if verified.OK() {
		return nil
	}
	return verified
}

// Culprit returns the stage that a pipeline's failure stems from: one that crashed, or else the
// first that failed for a reason other than that its reader had gone.
func Culprit(pipeline *shell.PipelineResult) *shell.Stage {
	for _, guilty := range []func(s shell.Stage) bool{
		func(s shell.Stage) bool { return s.Status != 0 && (s.NotFound || Crashed(s.RawStatus)) },
		func(s shell.Stage) bool { return s.Status != 0 && !LostReader(s.RawStatus) },
		func(s shell.Stage) bool { return s.Status != 0 },
	} {
		if i := slices.IndexFunc(pipeline.Stages, guilty); i >= 0 {
			return &pipeline.Stages[i]
		}
	}
	return nil
}

// A shell, such as a wrapper script, reports its child's signal as this plus the signal's number.
const signalBase = 128

// LostReader reports whether a status means SIGPIPE, or LLVM's own exit on that signal.
func LostReader(status int) bool {
	const sigpipe, exIOErr = 13, 74
	return status == -sigpipe || status == signalBase+sigpipe || status == exIOErr
}

// Crashed reports whether a status means a signal other than SIGPIPE, or an exception on Windows.
func Crashed(status int) bool {
	const lastSignal, firstWindowsException = 31, 0x80000000
	signalled := status < 0 || signalBase < status && status <= signalBase+lastSignal
	return !LostReader(status) && (signalled || int64(status) >= firstWindowsException)
}

// StageName returns the program of a stage, or its first word if it never ran.
func StageName(stage *shell.Stage) string {
	if len(stage.Args) > 0 {
		return stage.Args[0]
	}
	return stage.Words[0].Text
}

// DescribeEnd says how a stage that failed has ended.
func DescribeEnd(stage *shell.Stage) string {
	name := StageName(stage)
	switch {
	case stage.NotFound:
		return fmt.Sprintf("command not found: %s; put it on PATH, or name it with --tool %s=PATH", name, shell.ProgramName(name))
	case stage.Refused:
		return "cannot run " + name
	case stage.Signal() > 255:
		return fmt.Sprintf("%s was ended by %s", name, shell.SignalName(stage.Signal()))
	case stage.Signal() != 0:
		return fmt.Sprintf("%s was ended by signal %d", name, stage.Signal())
	case stage.Negated:
		return fmt.Sprintf("%s exited with status %d, which is not the failure that 'not' expects", name, stage.RawStatus)
	}
	return fmt.Sprintf("%s exited with status %d", name, stage.RawStatus)
}
