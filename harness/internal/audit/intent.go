package audit

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// Many sound tests hold without their passes, since they are about what a pass must not do, and
// whatever else changes is beside their point. This file tells those from tests that miss their point.

// hasOtherPoint reports whether a function's checks are about something else than its change.
func (j *Job) hasOtherPoint(ctx context.Context, ch *change) bool {
	return ch.pinsWhatStays() || ch.pinsSignature() || ch.forbidsNewText(ctx) ||
		ch.isCheckedNearby(ctx) || ch.isCheckedByDefinition() || j.saysOtherPoint(ch)
}

func isTerminator(code string) bool {
	name, _ := operationOn(code)
	name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	return slices.Contains([]string{"", "return", "returnvalue", "ret", "yield", "br"}, name)
}

// pinsWhatStays reports whether the checks name operations, and the passes leave all of those as
// they were, with operands from the same kinds of operation.
func (ch *change) pinsWhatStays() bool {
	stayed := map[string]bool{}
	for _, s := range ch.statementsBefore {
		stayed[s.withOrigins] = true
	}
	matched := map[int]bool{}
	for _, m := range ch.matches {
		matched[m.Range.Start.Line-1] = true
	}
	pins := false
	for _, s := range ch.statementsAfter {
		f := ch.after.functionAt(s.line)
		isHeader := f != nil && f.First == s.line && f.End > s.line+1
		if !matched[s.line] || isHeader || isTerminator(s.shape) {
			continue
		}
		if !stayed[s.withOrigins] {
			return false
		}
		pins = true
	}
	return pins
}

// pinsSignature reports whether the checks go into a function's signature, and it has no other
// operation that changes.
func (ch *change) pinsSignature() bool {
	isInBody := func(header int) func(statement) bool {
		return func(s statement) bool { return s.line != header && !isTerminator(s.shape) }
	}
	return !slices.ContainsFunc(ch.removed, isInBody(ch.from.First)) && !slices.ContainsFunc(ch.added, isInBody(ch.to.First)) &&
		slices.ContainsFunc(ch.matches, func(m filecheck.Match) bool { return ch.directiveOn(m.Line).Kind == filecheck.Same })
}

// forbidsNewText reports whether a CHECK-NOT names something that only a wrong pass could make.
func (ch *change) forbidsNewText(ctx context.Context) bool {
	first, _ := ch.bounds()
	return slices.ContainsFunc(ch.nots(), func(d filecheck.Directive) bool {
		return d.Pos.Line >= ch.directives[first].Pos.Line && ch.firstLineWith(ctx, d, ch.before, ch.from) < 0
	})
}

// isCheckedNearby reports whether a check next to the function's own notices something that the
// passes make, change or remove with it, such as a global, a callee or a message.
func (ch *change) isCheckedNearby(ctx context.Context) bool {
	if ch.to.Symbol == "" {
		return false
	}
	all := ch.check.matches
	previous, next := ch.matchesFrom(ch.matches[0].Line)-1, ch.matchesFrom(ch.matches[len(ch.matches)-1].Line+1)
	first, end := 0, len(ch.directives)
	if previous >= 0 {
		first = ch.indexOf(all[previous].Line)
	}
	if next < len(all) {
		end = ch.indexOf(all[next].Line)
	}
	for _, d := range ch.directives[first:max(first, end)] {
		if d.Kind == filecheck.Not && ch.namesRemovedSymbol(ctx, d) {
			return true
		}
	}
	return slices.ContainsFunc([]int{previous, next}, func(i int) bool {
		if i < 0 || i >= len(all) || ch.verdicts[all[i].Line].line > 0 {
			return false
		}
		line := all[i].Range.Start.Line - 1
		f := ch.after.functionAt(line)
		if f == nil { // the checks of an alias go with the functions that use it
			return ch.after.nameDefinedOn(line) == "" && !strings.Contains(ch.after.lines[line], verifydiag.DefaultMarker)
		}
		return f.Chunk == ch.to.Chunk && (ch.before.byID[f.ID] == nil || f.End == f.First+1)
	})
}

// isCheckedByDefinition reports whether the function uses an alias or a group of attributes whose
// own check does not hold without the passes.
func (ch *change) isCheckedByDefinition() bool {
	text := ch.after.textOf(ch.to)
	return slices.ContainsFunc(ch.noticedDefinitions, func(name string) bool { return hasName(text, name) })
}

// nameDefinedOn returns the name, such as #map or !3, that a line of output defines, or "".
func (o *output) nameDefinedOn(line int) string {
	name, _, defines := strings.Cut(strings.TrimPrefix(o.lines[line], "attributes "), " = ")
	if !defines || strings.IndexAny(name, "#!") != 0 {
		return ""
	}
	return name
}

// namesRemovedSymbol reports whether a directive matches the first line of a symbol that the passes remove.
func (c *check) namesRemovedSymbol(ctx context.Context, d filecheck.Directive) bool {
	for _, f := range c.removedSymbols {
		if strings.Contains(d.Pattern, f.Symbol) {
			f.End = f.First + 1
			if c.firstLineWith(ctx, d, c.before, &f) >= 0 {
				return true
			}
		}
	}
	return false
}

// These lists are searched with prose.IndexWord.
const (
	// survivalWords say that the point of a test is that the compiler gets to its end.
	survivalWords = "crash crashes crashed crashing hang hangs infinite timeout segfault assertion terminates"
	// refusalWords, in the name of a function or a file, say that a pass must leave it alone.
	refusalWords = "no not non dont cannot cant negative neg unsupported invalid illegal fail failed failure keep preserve unchanged"
)

// saysOtherPoint reports whether a function's name, its comments or its diagnostics give it another point.
func (j *Job) saysOtherPoint(ch *change) bool {
	name := strings.ToLower(ch.to.Symbol)
	file := strings.ToLower(strings.TrimSuffix(path.Base(j.Test.Path), path.Ext(j.Test.Path)))
	if prose.HasPart(name, refusalWords+" "+survivalWords) || prose.HasPart(file, survivalWords) || isBugNumber(name) || isBugNumber(file) {
		return true
	}
	refuses := false
	for _, line := range j.linesAround(ch) {
		words := wordsOfRemark(line)
		if ch.verifies && len(verifydiag.Parse("", []byte(line))) > 0 || prose.HasPart(words, survivalWords+" negative") {
			return true
		}
		// What comes before the RUN lines is about the whole file.
		refuses = refuses && !strings.Contains(line, string(script.Run)) || hasRefusal(words)
	}
	return refuses
}

// wordsOfRemark returns the words of a comment that is no directive, in lower case and joined by dashes.
func wordsOfRemark(line string) string {
	comment := strings.TrimLeft(line, "/; \t")
	word := comment[:prose.WordLength(comment)]
	isDirective := prose.IsUpper(word) && strings.HasPrefix(comment[len(word):], ":") && word != "NOTE" && word != "COM"
	if strings.IndexAny(strings.TrimSpace(line), "/;") != 0 || isDirective {
		return ""
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(comment), func(r rune) bool { return !unicode.IsLetter(r) }), "-")
}

// hasRefusal reports whether such words say that something does not happen.
func hasRefusal(words string) bool {
	phrases := []string{"cannot", "can-t", "do-not", "don-t", "does-not", "doesn-t", "should-not", "shouldn-t", "must-not", "is-not", "are-not"}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains("-"+words+"-", "-"+phrase+"-") })
}

// isBugNumber reports whether a name, such as pr12338 or issue_70160, records a report. Those were
// mostly crashes.
func isBugNumber(name string) bool {
	stem := strings.TrimRight(name, prose.Digits)
	return len(name)-len(stem) >= 4 && slices.Contains([]string{"pr", "issue", "bug", "gh"}, strings.TrimRight(stem, "_-"))
}

// linesAround returns the lines of the test that belong to a function: from the directive or the
// marker before its checks, to the one after them.
func (j *Job) linesAround(ch *change) (lines []string) {
	first, end := ch.bounds()
	top, bottom := 0, j.lineCount()+1
	if first > 0 {
		top = ch.directives[first-1].Pos.Line
	}
	if end < len(ch.directives) {
		bottom = ch.directives[end].Pos.Line
	}
	own, last := ch.directives[first].Pos.Line, ch.directives[end-1].Pos.Line
	for number := top + 1; number < bottom; number++ {
		line := string(j.report.File.Line(number))
		isBorder := line == "}" || strings.HasPrefix(line, verifydiag.DefaultMarker)
		switch {
		case isBorder && number < own && ch.to.Symbol != "" && !definesSymbol(lines, ch.to.Symbol):
			lines = nil
		case isBorder && number > last && ch.to.Symbol != "":
			return lines
		default:
			lines = append(lines, line)
		}
	}
	return lines
}

func definesSymbol(lines []string, symbol string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "@"+symbol+"(") })
}

func (j *Job) lineCount() int {
	last, _ := j.report.File.Position(len(j.report.File.Data))
	return last
}
