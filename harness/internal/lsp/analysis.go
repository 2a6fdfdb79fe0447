package lsp

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// An analysis is what can be known of a test without running anything.
type analysis struct {
	text
	test         *config.Test
	script       *script.Script   // nil if it does not parse
	commands     []script.Command // after substitution
	checkers     []checker
	readers      lint.Readers
	problems     []problem
	problemLines map[int]bool
}

// A checker is a FileCheck command that reads the test.
type checker struct {
	options    filecheck.Options
	directives []filecheck.Directive // without the comments
}

// A problem is a diagnostic with the ways to mend it.
type problem struct {
	protocol.Diagnostic
	fixes []fix
}

type fix struct {
	title string
	edits []protocol.TextEdit
}

// isTest reports whether the file has anything to run.
func (a *analysis) isTest() bool { return len(a.commands) > 0 }

func analyze(test *config.Test, t text) *analysis {
	found := run.Analyze(test, t.Data)
	a := &analysis{text: t, test: test, script: found.Script, commands: found.Commands, problemLines: map[int]bool{}}
	for _, f := range found.Findings {
		a.addFinding(f)
	}
	if a.script == nil {
		return a
	}
	a.readers = lint.ReadersOf(found.Test)
	for _, command := range a.readers.FileChecks {
		a.addChecker(command.Options)
	}
	for _, c := range a.checkers {
		a.addMalformedDirectives(c.options)
	}
	if a.readers.Verifies {
		for _, e := range verifydiag.Parse("", t.Data) {
			if e.Err != nil {
				a.addError(e.Line, e.Column, e.Err.Error())
			}
		}
	}
	return a
}

func (a *analysis) addChecker(options filecheck.Options) {
	if len(options.Prefixes) == 0 {
		options.Prefixes = []string{"CHECK"}
	}
	isTwin := func(c checker) bool {
		return slices.Equal(c.options.Prefixes, options.Prefixes) && slices.Equal(c.options.Defines, options.Defines)
	}
	if slices.ContainsFunc(a.checkers, isTwin) {
		return
	}
	isComment := func(d filecheck.Directive) bool { return d.Kind == filecheck.Comment }
	a.checkers = append(a.checkers, checker{options, slices.DeleteFunc(filecheck.Directives(a.Data, options), isComment)})
}

func (a *analysis) addFinding(f lint.Finding) {
	if f.Rule == lint.InvalidTest {
		if f.Line > 0 { // or else the file may be no test at all
			a.addError(f.Line, f.Col, f.Message)
		}
		return
	}
	p := problem{Diagnostic: diagnostic(a.span(f.Line, f.Col, f.Width), protocol.DiagnosticSeverityWarning, f.FullText())}
	p.Code = &protocol.IntegerOrString{Value: string(f.Rule)}
	if len(f.Edits) > 0 {
		p.fixes = append(p.fixes, a.mend(f))
	}
	if f.Rule != lint.WaiverSyntax && f.Line > 0 {
		p.fixes = append(p.fixes, a.waiver(f))
	}
	a.addProblem(p)
}

func (a *analysis) addProblem(p problem) {
	a.problems = append(a.problems, p)
	a.problemLines[int(p.Range.Start.Line)+1] = true
}

func (a *analysis) mend(f lint.Finding) fix {
	mend := fix{title: "Fix: " + f.Fix}
	for _, e := range f.Edits {
		start, _ := a.Offset(e.Line, e.Col)
		mend.edits = append(mend.edits, protocol.TextEdit{Range: a.between(start, start+e.Width), NewText: e.Text})
	}
	return mend
}

func (a *analysis) waiver(f lint.Finding) fix {
	line := a.Line(f.Line)
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	start, _ := a.Offset(f.Line, 1)
	comment := string(indent) + a.commentOpener() + f.Waiver() + a.newline()
	return fix{"Keep this line: " + f.Waiver(), []protocol.TextEdit{{Range: a.between(start, start), NewText: comment}}}
}

// commentOpener returns what the test writes before its first RUN line's keyword, such as "// ".
func (a *analysis) commentOpener() string {
	if len(a.script.Steps) == 0 {
		return "// "
	}
	first := a.script.Steps[0]
	opener, _, _ := strings.Cut(string(a.Line(first.Line)), string(first.Keyword))
	return strings.TrimLeft(opener, " \t")
}

// addMalformedDirectives adds what FileCheck would refuse. It stops at its first error, so each bad
// directive is made a harmless one for the next try.
func (a *analysis) addMalformedDirectives(options filecheck.Options) {
	const mostErrors = 20
	checks := a.text
	for range mostErrors {
		_, err := filecheck.Parse(serverName, checks.Data, options)
		bad, ok := errors.AsType[*filecheck.SyntaxError](err)
		if !ok || bad.File != serverName {
			return
		}
		a.addError(bad.Pos.Line, bad.Pos.Column, bad.Message)
		start, _ := checks.Offset(bad.Pos.Line, 1)
		end := start + len(checks.Line(bad.Pos.Line))
		checks = newText(slices.Concat(checks.Data[:start], []byte(options.Prefixes[0]+": x"), checks.Data[end:]))
	}
}

// addError adds an error, unless its line has a problem already.
func (a *analysis) addError(line, column int, message string) {
	if !a.problemLines[line] {
		a.addProblem(problem{Diagnostic: diagnostic(a.span(line, column, 0), protocol.DiagnosticSeverityError, message)})
	}
}

// directiveAt returns the directive on a line, or nil.
func (a *analysis) directiveAt(line int) *filecheck.Directive {
	for _, c := range a.checkers {
		i, found := slices.BinarySearchFunc(c.directives, line, func(d filecheck.Directive, line int) int { return d.Pos.Line - line })
		if found {
			return &c.directives[i]
		}
	}
	return nil
}

// commandAt returns the command that a line is part of, or nil.
func (a *analysis) commandAt(line int) *script.Command {
	for i, c := range a.commands {
		if c.Line <= line && line <= c.EndLine {
			return &a.commands[i]
		}
	}
	return nil
}
