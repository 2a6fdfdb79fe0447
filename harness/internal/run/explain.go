package run

import (
	"context"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/explain"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// explain tells a person why a test failed, unless the output of its format says it best.
func (r *Runner) explain(ctx context.Context, result *outcome.Result) {
	if result.Test.Config.Format != config.ShTest {
		return
	}
	if result.DryRun && result.Diff != "" {
		result.Explanation = "not updated: this is a dry run\n"
		return
	}
	run := result.Shell
	if result.Test.Config.ExternalShell && run != nil && run.Err == nil && run.Status != 0 && !run.Stopped {
		run = r.inStages(ctx, result)
	}
	updateFlags := explain.Failure(ctx, result, run, &r.Options.View)
	advice := "add " + updateFlags
	if r.Options.InGoTest { // the caller's tools are not in the mlirtest command
		advice = "run it with " + goTestParams(updateFlags) + " set"
	} else {
		result.Explanation += "rerun: " + r.rerunCommand(result.Test) + "\n"
	}
	if updateFlags != "" && !r.Options.UpdateChecks && !r.Options.UpdateDiagnostics && result.KnownBug == nil {
		result.Explanation += "if the output is right, " + advice + "\n"
	}
}

// goTestParams returns the fields of harness.Params that do what update flags do.
func goTestParams(flags string) string {
	return strings.NewReplacer("--update-diagnostics", "Params.UpdateDiagnostics", "--update", "Params.Update").Replace(flags)
}

// inStages returns a run in which the stage that failed is known. An external shell does not tell,
// so it runs the test again in ours, and trusts that only if the same complaint comes of it.
func (r *Runner) inStages(ctx context.Context, result *outcome.Result) *shell.Result {
	said := result.Shell.Stderr.String()
	if !strings.Contains(said, ": error: ") {
		return result.Shell
	}
	again := r.replay(ctx, result, nil)
	if _, pipeline := again.Shell.Failure(); pipeline != nil && again.Code == report.Fail {
		complaint, _, _ := strings.Cut(outcome.Culprit(pipeline).Stderr.String(), "\n")
		if complaint != "" && strings.Contains(said, complaint) {
			return again.Shell
		}
	}
	return result.Shell
}

// rerunCommand returns a command that runs just this test, in the same way.
func (r *Runner) rerunCommand(t *config.Test) string {
	file := t.SourcePath()
	// With a site config, the suite is found from its build directory.
	if !t.Suite.Native && strings.Contains(shell.ProgramName(t.Suite.File), ".site.") {
		file = t.ExecPath()
	}
	words := append(append([]string{"mlirtest"}, r.Options.rerunFlags()...), asOperand(r.Options.View.Path(file)))
	for i, word := range words {
		words[i] = quoteOnOneLine(word)
	}
	return strings.Join(words, " ")
}

// asOperand keeps a path from being read as a flag, as a file of arguments, or as a verb.
func asOperand(path string) string {
	if strings.IndexAny(path, "-@") == 0 || !strings.ContainsAny(path, "./") {
		return "./" + path
	}
	return path
}

// quoteOnOneLine quotes a word for the shell, such that it survives being indented and copied.
func quoteOnOneLine(word string) string {
	if utf8.ValidString(word) && !strings.ContainsFunc(word, unicode.IsControl) {
		return python.ShellQuote(word)
	}
	escaped := strconv.Quote(word)
	return "$'" + strings.NewReplacer(`'`, `\'`).Replace(escaped[1:len(escaped)-1]) + "'"
}
