package update

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/utility"
)

// AsLit is lit's --update-tests. If a diff of two files failed the test, and it is plain which
// of them was expected, that one gets the other's contents. Any other failure is offered to the
// suite's own updaters.
func AsLit(ctx context.Context, result *outcome.Result) {
	_, pipeline := result.Shell.Failure()
	if pipeline == nil {
		return
	}
	stage := outcome.Culprit(pipeline)
	if stage == nil {
		return
	}
	var said string
	var err error
	if files := operands(stage); len(files) == 2 && stage.Args[0] == "diff" && !stage.Negated {
		said = "update-diff-test: " + copyOverExpected(result, files)
	} else if said, err = result.Test.Update(ctx, stage, result.Commands); err != nil {
		result.Code = report.Unresolved
		result.Output = result.Shell.Log(result.Limit) + "Exception occurred in test updater:\n" + err.Error()
		result.Shell = nil // the exception is the verdict, not the commands' status
		return
	}
	result.Output = ""
	for line := range strings.Lines(said) {
		result.Output += "# " + strings.TrimSuffix(line, "\n") + "\n"
	}
}

// operands returns the files that a command names.
func operands(stage *shell.Stage) (files []string) {
	for _, arg := range stage.Args[min(1, len(stage.Args)):] {
		if !strings.HasPrefix(arg, "-") {
			files = append(files, (&tool.Call{Dir: stage.Dir}).Path(arg))
		}
	}
	return files
}

func copyOverExpected(result *outcome.Result, files []string) (said string) {
	test := result.Test.SourcePath()
	text, err := os.ReadFile(test)
	if err != nil {
		return err.Error()
	}
	parts := splitParts(splitDir(result.Shell, test), text)
	for _, isExpected := range []func(string) bool{
		func(file string) bool { _, ok := parts[filepath.Clean(file)]; return ok },
		func(file string) bool { return strings.HasSuffix(file, ".expected") },
		func(file string) bool { return !strings.Contains(file, ".tmp") },
	} {
		if isExpected(files[0]) == isExpected(files[1]) {
			continue
		}
		i := slices.IndexFunc(files, isExpected)
		target, name := files[i], files[i]
		contents, err := os.ReadFile(files[1-i])
		if err != nil {
			return err.Error()
		}
		if part, ok := parts[filepath.Clean(target)]; ok {
			target, name, contents = test, "slice in "+test, part.replace(text, contents)
		}
		if err := rewriteFile(target, contents); err != nil {
			return err.Error()
		}
		return fmt.Sprintf("copied %s to %s", files[1-i], name)
	}
	return fmt.Sprintf("could not deduce source and target from %s and %s", files[0], files[1])
}

type span struct{ start, end int }

// replace returns a test's text with new contents for one of its parts.
func (s span) replace(text, contents []byte) []byte {
	if s.end < len(text) && len(contents) > 0 && !bytes.HasSuffix(contents, []byte{'\n'}) {
		contents = append(contents, '\n') // or the next marker would be lost
	}
	return slices.Concat(text[:s.start], contents, text[s.end:])
}

// splitParts maps each file that split-file made from the test, in a directory, to its place in the test's text.
func splitParts(dir string, text []byte) map[string]span {
	if dir == "" {
		return nil
	}
	parts := map[string]span{}
	for _, p := range utility.Parts(text) {
		parts[filepath.Join(dir, p.Name)] = span{p.Start, p.End}
	}
	return parts
}

// splitDir returns the directory that the test split itself into, or "".
func splitDir(run *shell.Result, test string) string {
	for _, line := range run.Lines {
		for _, pipeline := range line.Pipelines {
			for _, stage := range pipeline.Stages {
				if dir := splitsInto(&stage, test); dir != "" {
					return dir
				}
			}
		}
	}
	return ""
}

// splitsInto returns the directory that a stage split the test into, or "".
func splitsInto(stage *shell.Stage, test string) string {
	files := operands(stage)
	if len(files) == 2 && shell.ProgramName(stage.Args[0]) == "split-file" && filepath.Clean(files[0]) == test {
		return files[1]
	}
	return ""
}
