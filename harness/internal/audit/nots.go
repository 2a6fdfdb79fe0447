package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// findUnmatchableNots looks for a CHECK-NOT whose text the compiler cannot print.
func (j *Job) findUnmatchableNots(ctx context.Context, c *check) {
	if c.compiler == nil || !c.after.isIR() || c.options.IgnoreCase {
		return
	}
	tool := invocation.Command(c.compiler.Args).Tool()
	for _, d := range c.directives {
		if d.Kind != filecheck.Not {
			continue
		}
		literal := d.Pattern
		if !d.Literal {
			literal = lint.LiteralText(d.Pattern)
		}
		if tool.IsOpt() && c.after.IsMLIR && j.findUnknownOperation(ctx, c, d, literal) {
			continue
		}
		// LLVM's opt keeps the names, and a diagnostic quotes the source.
		if tool != "opt" && !lint.PipesErrors(c.compiler.Command) {
			j.findSourceName(c, d, literal)
		}
	}
}

// operationIn returns the name that stands where a pattern would have its operation, and its offset.
func operationIn(literal string) (name string, at int) {
	if results, _, ok := strings.Cut(literal, "= "); ok && (results == "" || strings.IndexAny(results, "%"+lint.Wildcard) == 0) &&
		!strings.Contains(results, ".") {
		at = len(results) + len("= ")
	}
	at = len(literal) - len(strings.TrimLeft(literal[at:], " \t\""+lint.Wildcard))
	name = literal[at:][:nameLength(literal[at:])]
	dialect, operation, _ := strings.Cut(name, ".")
	isAttribute := strings.HasPrefix(literal[at+len(name):], " =")
	if operation == "" || strings.IndexAny(dialect, prose.Letters) != 0 || isAttribute {
		return "", 0
	}
	return name, at
}

func (j *Job) findUnknownOperation(ctx context.Context, c *check, d filecheck.Directive, literal string) bool {
	name, at := operationIn(literal)
	if name == "" || c.after.contains(name) || c.before.contains(name) {
		return false
	}
	dialect, _, _ := strings.Cut(name, ".")
	known := j.knowledgeOf(ctx, c.compiler, name)
	_, allowsAny := invocation.Command(c.compiler.Args).Flag("allow-unregistered-dialect")
	if known == mayBeKnown || known == unknownDialect && allowsAny {
		return false
	}
	rest := literal[at+len(name):]
	isWhole := rest != "" && !strings.HasPrefix(rest, lint.Wildcard)
	printed := slices.Concat(c.before.operations(), c.after.operations())
	inProgram := j.Tools.namesIn(c.compiler, dialect)
	isStart := slices.ContainsFunc(inProgram, func(other string) bool { return strings.HasPrefix(other, name) })
	meant, isNear := suggest.Within(name, printed, 2)
	if !isNear {
		meant, isNear = suggest.Within(name, inProgram, 2)
	}
	var isSure bool
	switch {
	case known == unknownDialect: // the name could be the end of another, or an attribute
		isSure = !isStart && len(j.Tools.namesIn(c.compiler, "builtin")) > 0
	case isWhole:
		isSure = true
	case len(inProgram) > 0:
		isSure = !isStart
	default:
		isSure = isNear
	}
	if !isSure {
		return false
	}
	tool := invocation.BaseName(c.compiler.Args[0])
	finding := lint.Finding{
		Rule: lint.UnknownOperation, Span: checklint.Span{Line: d.Pos.Line, Col: d.PatternPos.Column + at, Width: len(name)},
		Message:  fmt.Sprintf("there is no operation %s, so this %s never matches", name, d.Name()),
		Evidence: []string{fmt.Sprintf("%s refuses that name as input, and does not print it with or without the passes", tool)},
		Fix:      "name the operation as it is called today, or remove the line",
	}
	if !isNear {
		meant, isNear = sameInOtherDialect(name, printed)
	}
	if isNear && j.knowledgeOf(ctx, c.compiler, meant) == mayBeKnown {
		finding.Fix = "did you mean " + meant + "?"
		if isOnlyMend(name, meant, printed, inProgram) {
			finding.Edits = []checklint.Edit{{Span: finding.Span, Text: meant}}
		}
	}
	j.findings = append(j.findings, finding)
	return true
}

// operations returns the names of the operations in an output, which may be nil.
func (o *output) operations() (names []string) {
	if o == nil {
		return nil
	}
	for _, code := range o.Code {
		if name, _ := operationOn(code); strings.Contains(name, ".") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// sameInOtherDialect finds an operation that has moved, such as memref.alloc for std.alloc.
func sameInOtherDialect(name string, candidates []string) (string, bool) {
	_, operation, _ := strings.Cut(name, ".")
	for _, candidate := range candidates {
		if strings.HasSuffix(candidate, "."+operation) {
			return candidate, true
		}
	}
	return "", false
}

// isOnlyMend reports whether a name is one slip from meant and from no other, in the first of the
// lists that has any such name.
func isOnlyMend(name, meant string, lists ...[]string) bool {
	for _, list := range lists {
		near := slices.DeleteFunc(slices.Clone(list), func(other string) bool { return !prose.OneSlip(name, other) })
		if len(near) > 0 {
			return !slices.ContainsFunc(near, func(other string) bool { return other != meant })
		}
	}
	return false
}

// findSourceName looks for a value that is called as in the test, where the printer renames it.
func (j *Job) findSourceName(c *check, d filecheck.Directive, literal string) {
	for at := range len(literal) {
		if literal[at] != '%' {
			continue
		}
		name := literal[at : at+1+nameLength(literal[at+1:])]
		rest := literal[at+len(name):]
		isPrinted := c.after.hasValue(name, rest != "") || c.before.hasValue(name, rest != "")
		if strings.HasPrefix(rest, lint.Wildcard) || mayBePrinted(name) || isPrinted {
			continue
		}
		if line := j.lineOfCodeWith(name, d.Pos.Line); line > 0 {
			j.findings = append(j.findings, lint.Finding{
				Rule: lint.SourceName, Span: checklint.Span{Line: d.Pos.Line, Col: d.PatternPos.Column + at, Width: len(name)},
				Message:  fmt.Sprintf("%s renames values, so this %s never matches", invocation.BaseName(c.compiler.Args[0]), d.Name()),
				Evidence: []string{fmt.Sprintf("%s is a name on line %d, and is not printed with or without the passes", name, line)},
				Fix:      "write %{{.*}}, or capture the value in an earlier check and use it as %[[NAME]]",
			})
			return
		}
	}
}

// mayBePrinted reports whether a value's name is of a kind that any printer or pass may make.
func mayBePrinted(name string) bool {
	stem := strings.TrimRight(name[1:], prose.Digits+"_")
	isInteger := len(name) > 2 && name[1] == 'c' && ascii.IsDigit(name[2])
	return isInteger || slices.Contains([]string{"", "arg", "cst", "true", "false"}, stem)
}

// lineOfCodeWith returns the line of the test nearest to another that has a name outside any comment, or 0.
func (j *Job) lineOfCodeWith(name string, near int) int {
	if j.valueLines == nil {
		j.valueLines = map[string][]int{}
		for i, line := range strings.Split(string(j.Test.Text), "\n") {
			if code, _, _ := strings.Cut(line, "//"); !strings.HasPrefix(strings.TrimSpace(code), ";") {
				for _, value := range valueNames(code) {
					j.valueLines[value] = append(j.valueLines[value], i+1)
				}
			}
		}
	}
	lines := j.valueLines[name]
	if len(lines) == 0 {
		return 0
	}
	next, _ := slices.BinarySearch(lines, near)
	if next == len(lines) || next > 0 && near-lines[next-1] < lines[next]-near {
		return lines[next-1]
	}
	return lines[next]
}
