package harness

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// This file reads a finished stage by its arguments and its streams alone, so it makes no
// difference whether the program was ours.

// callOf returns a stage's setting, to resolve its paths and variables.
func callOf(stage *shell.Stage) *tool.Call { return &tool.Call{Dir: stage.Dir, Env: stage.Env} }

// fileCheckCommand returns the command line of a stage that ran FileCheck and wanted it to succeed.
func fileCheckCommand(stage *shell.Stage) *filecheck.Command {
	if len(stage.Args) == 0 || stage.Negated || stage.Refused || crashed(stage.RawStatus) ||
		!strings.HasPrefix(strings.ToLower(shell.ProgramName(stage.Args[0])), "filecheck") {
		return nil
	}
	command, _ := filecheck.ParseCommand(append(llvmflag.Split(callOf(stage).Getenv("FILECHECK_OPTS")), stage.Args[1:]...))
	return command
}

// fileCheckInput returns the text that such a stage checked.
func fileCheckInput(stage *shell.Stage, command *filecheck.Command) ([]byte, error) {
	switch {
	case command.InputFile != "-":
		return source.ReadFile(callOf(stage).Path(command.InputFile))
	case stage.StdinFile != "":
		return source.ReadFile(stage.StdinFile)
	case stage.Stdin.Truncated():
		return nil, errors.New("only 2 MiB of a pipe are kept; send the output to %t, and pass FileCheck --input-file=%t")
	}
	return source.Decode(stage.Stdin.Bytes())
}

// isTest reports whether a name that a stage used is the test's own file.
func (r *Result) isTest(stage *shell.Stage, name string) bool {
	if name == "<stdin>" || name == "-" {
		name = stage.StdinFile
	}
	file, err := os.Stat(callOf(stage).Path(name))
	test, testErr := os.Stat(r.Test.SourcePath())
	return err == nil && testErr == nil && os.SameFile(file, test)
}

// mismatches returns what a stage that failed under --verify-diagnostics complained of, or nil.
// The test is called by its absolute path there.
func (r *Result) mismatches(stage *shell.Stage) *verifydiag.Result {
	if stage.Status == 0 || stage.Negated || crashed(stage.RawStatus) || !hasArgument(stage, "verify-diagnostics") {
		return nil
	}
	outcome := verifydiag.ReadReport(stage.Stderr.String(), r.Test.SourcePath(), r.File.Data,
		func(name string) bool { return r.isTest(stage, name) })
	if outcome.OK() {
		return nil
	}
	return outcome
}

func hasArgument(stage *shell.Stage, part string) bool {
	return slices.ContainsFunc(stage.Args, func(arg string) bool {
		return strings.HasPrefix(arg, "-") && strings.Contains(arg, part)
	})
}
