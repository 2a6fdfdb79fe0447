package triage

import (
	"context"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
)

const (
	genericFlag = "--mlir-print-op-generic"
	outputName  = "<output>"
)

// load returns a text's verified IR, or nil. Its locations have the name.
func (s *session) load(name, text string) *syntax.File {
	file, err := s.compiler.Load(&driver.Input{Name: name, Text: []byte(text)}, true)
	if err != nil {
		return nil
	}
	return file
}

// A snapshot is the IR that a command printed, in a form that we can run.
type snapshot struct {
	command command // the one that prints that form
	module  *ir.Op  // nil if there is none
}

// snapshot loads a trial's output. If that has another compiler's syntax, it asks for generic form.
func (s *session) snapshot(ctx context.Context, limit time.Duration, t trial, output string) snapshot {
	if !t.printsIR() {
		return snapshot{}
	}
	file := s.load(outputName, output)
	if file == nil {
		t.command = t.with(genericFlag)
		if output, f := s.run(ctx, limit, t); !f.failed() {
			file = s.load(outputName, output)
		}
	}
	if file == nil {
		return snapshot{}
	}
	return snapshot{t.command, file.Op}
}

// An oracle is the program that a command's output must behave like.
type oracle struct {
	// source prints that program from the input. It is nil if the program is the input itself.
	source    *command
	reference *compare.Reference
}

// newOracle returns nil if the program cannot be had.
func (s *session) newOracle(ctx context.Context, limit time.Duration, t trial, source *command) *oracle {
	if source == nil {
		file := s.load(s.inputName, t.text)
		if file == nil {
			return nil
		}
		return &oracle{nil, t.reference(file.Op, s.effort)}
	}
	t.command = *source
	output, f := s.run(ctx, limit, t)
	if f.failed() {
		return nil
	}
	return s.snapshot(ctx, limit, t, output).oracle(s.effort)
}

func (shot snapshot) oracle(effort int) *oracle {
	if shot.module == nil {
		return nil
	}
	return &oracle{&shot.command, shot.command.reference(shot.module, effort)}
}

// reference returns a module as the original that the command's output is compared with.
func (c command) reference(module *ir.Op, effort int) *compare.Reference {
	options := compare.Options{Effort: effort, Entry: c.entry(), ForeignOps: !c.has("allow-unregistered-dialect")}
	known := tools.Standard().Passes
	for _, p := range c.passes() {
		if def := known.Find(p.Name); def != nil && def.CopiesResults {
			options.CopiedResults = true
		}
	}
	return compare.New(module, options)
}

// judge runs both programs. The report is empty if either is missing, or if time runs out.
func (o *oracle) judge(ctx context.Context, shot snapshot) (compare.Report, failure) {
	if o == nil || shot.module == nil {
		return compare.Report{}, failure{}
	}
	o.reference.SetIndexWidth(shot.command.indexWidth())
	report, err := o.reference.Compare(ctx, shot.module)
	wrong := report.FirstDifferent()
	if err != nil || wrong == nil {
		return report, failure{}
	}
	outcome, _, _ := strings.Cut(wrong.Difference.After, " ") // it returns, it stops, or it is gone
	if strings.Contains(wrong.Difference.After, "did not finish") {
		outcome = "runs on" // almost any loop can be reduced to that, which would lose the bug
	}
	return report, failure{symptom: harness.WrongOutput, cause: strings.Trim(outcome, ",:"), mismatch: wrong}
}

// A bug is a trial that fails.
type bug struct {
	trial
	failure
	baseline *command // for a wrong value, the source of its oracle
}

// check runs a trial, and compares the values of its output with those of its baseline or its
// input. It also reports whether any function was compared.
func (s *session) check(ctx context.Context, limit time.Duration, t trial, baseline *command) (_ bug, compared bool) {
	output, f := s.run(ctx, limit, t)
	if f.failed() || t.has("verify-diagnostics") && strings.TrimSpace(output) == "" {
		return bug{trial: t, failure: f}, false
	}
	b, report := s.checkOutput(ctx, limit, t, baseline, output)
	return b, b.failed() || report.ComparedAny()
}

// checkOutput is check for a trial that has already printed its output.
func (s *session) checkOutput(ctx context.Context, limit time.Duration, t trial, baseline *command, output string) (bug, compare.Report) {
	shot := s.snapshot(ctx, limit, t, output)
	o := s.newOracle(ctx, limit, t, baseline)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	report, f := o.judge(ctx, shot)
	if f.failed() {
		return bug{trial{shot.command, t.text}, f, o.source}, report
	}
	return bug{trial: t}, report
}
