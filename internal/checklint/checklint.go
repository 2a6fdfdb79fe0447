// Package checklint finds the FileCheck directives that check nothing because of a slip. It needs
// only a text and its prefixes, so the runner's lint and filecheck.Expect refuse the same ones.
package checklint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// DefaultPrefix is what FileCheck reads unless it is told otherwise.
const DefaultPrefix = "CHECK"

// Rule is a kind of finding. Waivers name it.
type Rule string

// The rules about FileCheck's directives.
const (
	CheckSyntax  Rule = "check-syntax"  // a misspelled or malformed directive
	UnusedPrefix Rule = "unused-prefix" // checks that no FileCheck command reads
)

// A Linter looks at the comments of one file.
type Linter struct {
	Prefixes []string // of the FileCheck commands that read the file
	Trusted  []string // those of them whose command has to succeed
	Opener   string   // of the file's comments
	// MayBeRead, if set, says which other prefixes an unknown command might read.
	MayBeRead func(prefix string) bool
	// MayBeSelected, if set, says which prefixes the commands might name on another machine.
	MayBeSelected func(prefix string) bool
	Findings      []Finding

	unused map[string]*unusedPrefix
}

// Report adds a finding.
func (l *Linter) Report(rule Rule, at Span, message, fix string) {
	l.Findings = append(l.Findings, Finding{Rule: rule, Span: at, Message: message, Fix: fix})
}

// ReportSlip adds a finding that is mended by writing meant in the place of its span.
func (l *Linter) ReportSlip(rule Rule, at Span, message, fix, meant string) {
	l.Findings = append(l.Findings, Finding{Rule: rule, Span: at, Message: message, Fix: fix, Edits: []Edit{{at, meant}}})
}

// Result returns the findings that the file does not waive, in the order of its lines.
func (l *Linter) Result(file *source.File) []Finding { return Unwaived(file, l.Findings) }

// Unwaived drops the findings that a file waives or that are repeated, and sorts the rest by line.
func Unwaived(file *source.File, findings []Finding) []Finding {
	type identity struct {
		Rule
		Span
	}
	seen := map[identity]bool{}
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		isRepeat := seen[identity{f.Rule, f.Span}]
		seen[identity{f.Rule, f.Span}] = true
		return isRepeat || f.isWaived(file)
	})
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Compare(b.Span) })
	return findings
}

// File returns the findings in a check file that one plain FileCheck command reads.
func File(file *source.File) []Finding {
	text := string(file.Data)
	l := Linter{Prefixes: []string{DefaultPrefix}, Trusted: []string{DefaultPrefix}}
	before, _, _ := strings.Cut(text, DefaultPrefix)
	l.Opener = OpenerOf(before[strings.LastIndexByte(before, '\n')+1:])
	for c := range Comments(text, l.Opener) {
		if plain, differs := c.Plain(l.Opener); !differs || !l.CheckLookalikes(c, plain) {
			l.Check(c)
		}
	}
	l.Finish()
	return l.Result(file)
}
