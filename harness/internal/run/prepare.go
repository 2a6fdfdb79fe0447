package run

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
)

// prepare does all that comes before the first command, and reports whether the test is
// expected to fail. It sets the result's code if there is nothing to run.
func (r *Runner) prepare(result *outcome.Result) (xfail bool, err error) {
	text, err := source.ReadFile(result.Test.SourcePath())
	if err != nil {
		return false, err
	}
	return r.prepareText(result, text)
}

// prepareText is prepare for a test with this text, whatever its file holds.
func (r *Runner) prepareText(result *outcome.Result, text []byte) (xfail bool, err error) {
	t, settings := result.Test, r.settingsFor(result.Test)
	file := t.SourcePath()
	result.File = &source.File{Name: r.Options.View.Path(file), Data: text}
	result.Script, err = script.Parse(text)
	if err != nil && (!errors.Is(err, script.ErrNoRun) || len(t.Config.Preamble) == 0) {
		return false, err
	}
	if xfail, err = result.Script.ExpectedToFail(settings.features); err != nil {
		return false, err
	}
	marked := xfail && !names(r.Options.XfailNot, t)
	xfail = marked || names(r.Options.Xfail, t) && !names(r.Options.XfailNot, t)
	if xfail && r.Options.ExcludeXFail {
		result.Code, result.Output = report.Excluded, "excluding XFAIL tests"
		return xfail, nil
	}
	if result.Output, err = result.Script.Skip(settings.features, t.Config.LimitToFeatures); err != nil {
		return false, err
	}
	if result.Output != "" {
		result.Code, result.Missing = report.Unsupported, missingFeatures(result.Script, settings.features)
		return xfail, nil
	}
	if r.Options.NoExecute {
		result.Code = report.Pass
		return xfail, nil
	}
	if err := result.ReadKnownBug(marked); err != nil {
		return false, err
	}
	return xfail, r.expand(result, settings)
}

func missingFeatures(s *script.Script, features script.Features) (missing []string) {
	for _, d := range s.Requires {
		if holds, _ := features.Eval(d.Text); !holds { // Skip has reported any error
			missing = append(missing, d.Text)
		}
	}
	return missing
}

// expand applies the substitutions to a test's RUN lines.
func (r *Runner) expand(result *outcome.Result, settings *settings) (err error) {
	t := result.Test
	x := script.Expansion{
		Source: t.SourcePath(), SourceDir: t.SourceDir(), TempBase: tempBase(t), Table: settings.table, Features: settings.features,
		Preamble: t.Config.Preamble, QuotePaths: t.Suite.Native, ForwardSlashes: t.Config.ExternalShell,
	}
	if t.Config.RecursionLimit >= 0 {
		x.RecursionLimit = &t.Config.RecursionLimit
	}
	if result.Commands, err = result.Script.Expand(x); err != nil || !r.Found.PerTestCoverage {
		return err
	}
	stem := strings.TrimSuffix(path.Base(t.Path), path.Ext(t.Path))
	for i := range result.Commands {
		c := &result.Commands[i]
		c.Text = fmt.Sprintf("export LLVM_PROFILE_FILE=%s; %s", python.ShellQuote(fmt.Sprintf("%s%d.profraw", stem, i)), c.Text)
	}
	return nil
}

func featuresOf(t *config.Test) script.Features {
	features := script.Features{}
	for _, name := range t.Config.Features {
		features[name] = true
	}
	return features
}
