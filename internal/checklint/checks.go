package checklint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/prose"
)

var suffixes = [...]string{"-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-EMPTY"}

const (
	countSuffix = "-COUNT-"
	modifier    = "{LITERAL}"
)

// CutSuffix splits a name into a prefix and one of FileCheck's suffixes, which may be empty.
func CutSuffix(name string) (prefix, suffix string) {
	for _, suffix := range suffixes {
		if prefix, ok := strings.CutSuffix(name, suffix); ok {
			return prefix, suffix
		}
	}
	if stem := strings.TrimRight(name, prose.Digits); stem != name {
		if prefix, ok := strings.CutSuffix(stem, countSuffix); ok {
			return prefix, name[len(prefix):]
		}
	}
	return name, ""
}

// CutColon returns the pattern, if the text after a name makes that name a directive.
func CutColon(rest string) (pattern string, ok bool) {
	if modifiers, after, closed := strings.Cut(rest, "}"); closed && strings.HasPrefix(modifiers, "{") {
		for name := range strings.SplitSeq(modifiers[1:], ",") {
			if "{"+strings.TrimSpace(name)+"}" != modifier {
				return rest, false
			}
		}
		rest = after
	}
	return strings.CutPrefix(rest, ":")
}

// IsActive reports whether a FileCheck command that reads this file knows a directive's name.
func (l *Linter) IsActive(name string) bool {
	prefix, _ := CutSuffix(name)
	return slices.Contains(l.Prefixes, prefix) || slices.Contains(l.Prefixes, name)
}

// knownPrefixes returns the prefixes that a slip could be aiming at.
func (l *Linter) knownPrefixes() []string {
	if slices.Contains(l.Prefixes, DefaultPrefix) {
		return l.Prefixes
	}
	return append(slices.Clip(l.Prefixes), DefaultPrefix)
}

// Check looks for a FileCheck directive that FileCheck would pass over. It reports
// whether the comment is one, rightly or wrongly written.
func (l *Linter) Check(c Comment) bool {
	if strings.IndexAny(c.Word, prose.Letters) != 0 {
		return false
	}
	if _, colon := CutColon(c.Rest); colon && l.IsActive(c.Word) {
		return true
	}
	if l.isMeantToFail(c.Word) {
		return true
	}
	pattern, colon := CutColon(c.Rest)
	if !colon {
		return l.checkPunctuation(c)
	}
	prefix, suffix := CutSuffix(c.Word)
	if prose.IsSwitchedOff(prefix) || l.isDefaced(prefix) || l.MayBeRead != nil && l.MayBeRead(prefix) {
		return true
	}
	if first, second := CutSuffix(prefix); suffix != "" && second != "" && slices.Contains(l.Prefixes, first) {
		l.Report(CheckSyntax, c.WordSpan(), c.Word+" is not a directive, because it has two suffixes",
			"write "+first+second+" or "+first+suffix)
		return true
	}
	if meant := l.meantDirective(c.Word, pattern); meant != "" && meant != c.Word {
		message := c.Word + " is not a directive, so this line checks nothing"
		if strings.HasSuffix(meant, countSuffix+"N") {
			l.Report(CheckSyntax, c.WordSpan(), message, "give the number of matches, as in "+strings.TrimSuffix(meant, "N")+"2")
		} else {
			l.ReportSlip(CheckSyntax, c.WordSpan(), message, "did you mean "+meant+"?", meant)
		}
		return true
	}
	l.noteUnusedPrefix(c, prefix, suffix != "" || l.resemblesCheck(prefix, pattern))
	return true
}

// isDefaced reports whether a prefix was spoiled on purpose, to switch its line off.
func (l *Linter) isDefaced(prefix string) bool {
	head, _, _ := strings.Cut(prefix, "-")
	return prose.IsDefaced(prefix, "RUN") || slices.ContainsFunc(l.knownPrefixes(), func(known string) bool {
		return prose.IsDefaced(prefix, known) || known == DefaultPrefix && prose.IsDefaced(head, known)
	})
}

// isMeantToFail reports whether a name starts with a prefix that only "not FileCheck" reads.
// The fault in such a line is what its test is about.
func (l *Linter) isMeantToFail(name string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc(l.Prefixes, starts) && !slices.ContainsFunc(l.Trusted, starts)
}

// meantDirective returns the directive that a name followed by a colon is a slip for, or "".
func (l *Linter) meantDirective(name, pattern string) string {
	folded := prose.Fold(name)
	stem, suffix := CutSuffix(folded)
	if suffix == "" && !prose.IsUpper(name[1:]) && name[1:] == strings.ToLower(name[1:]) {
		// "Check:" and "error:" often start a sentence.
		plainWord := !strings.Contains(folded, DefaultPrefix) || folded == "CHECKS" || folded == "CHECKED"
		if plainWord || strings.TrimSpace(pattern) == "" || prose.IsSentence(pattern) {
			return ""
		}
	}
	known := l.knownPrefixes()
	for _, prefix := range known {
		if strings.ReplaceAll(prose.Fold(prefix), "-", "") == strings.ReplaceAll(stem, "-", "") {
			return prefix + suffix
		}
	}
	for _, prefix := range known {
		if tail, ok := strings.CutPrefix(folded, prose.Fold(prefix)); ok {
			if meant := meantSuffix(tail); meant != "" {
				return prefix + meant
			}
		}
	}
	if suffix == "" && (prose.IsLabel(stem) || !prose.IsUpper(name) && prose.IsSentence(pattern)) {
		return ""
	}
	for _, prefix := range known {
		// AVX1 is no slip for AVX2, nor is CHECK-A for CHECK-B.
		if len(prefix) >= len(DefaultPrefix) && strings.Trim(prefix, prose.Letters) == "" &&
			strings.Trim(stem, prose.Letters) == "" && prose.OneSlip(stem, prose.Fold(prefix)) {
			return prefix + suffix
		}
	}
	return ""
}

// meantSuffix returns the suffix that the end of a name is a slip for, or "".
func meantSuffix(tail string) string {
	word := strings.Trim(tail, "-")
	if word == "" {
		return ""
	}
	if stem := strings.TrimRight(word, prose.Digits+"-"); prose.OneSlip(stem, "COUNT") || stem == "CNT" {
		if number := strings.Trim(word[len(stem):], "-"); number != "" {
			return countSuffix + number
		}
		return countSuffix + "N"
	}
	if strings.HasPrefix(word, "COUNT-") {
		return countSuffix + "N"
	}
	for _, suffix := range suffixes {
		if word == suffix[1:] || tail[0] == '-' && prose.OneSlip(word, suffix[1:]) {
			return suffix
		}
	}
	return ""
}

// checkPunctuation looks for a directive whose name is right, but is not followed by its colon.
func (l *Linter) checkPunctuation(c Comment) bool {
	// A space or other stray mark in the name: "CHECK :", "CHECK NEXT:", "CHECK.NEXT:".
	const longestName = 48
	if head, pattern, ok := strings.Cut(c.Body, ":"); ok && len(head) < longestName && prose.IsUpper(c.Word) {
		name := strings.Join(strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune(" \t.-=+~", r) }), "-")
		if prefix, suffix := CutSuffix(name); slices.Contains(l.knownPrefixes(), prefix) &&
			(suffix != "" || strings.Contains(prefix, DefaultPrefix) || !prose.IsSentence(pattern)) {
			l.ReportSlip(CheckSyntax, c.Span(len(head)+1),
				fmt.Sprintf("%q is not a directive, so this line checks nothing", head+":"), "write "+name+":", name+":")
			return true
		}
	}
	prefix, suffix := CutSuffix(c.Word)
	if !slices.Contains(l.knownPrefixes(), prefix) {
		return false
	}
	if l.checkModifier(c) {
		return true
	}
	pattern := strings.TrimSpace(strings.TrimPrefix(c.Rest, ";"))
	switch {
	case pattern == "" && suffix != "-EMPTY", prose.IsSentence(pattern), strings.HasPrefix(c.Rest, ","):
		return false
	case suffix == "" && !strings.Contains(prefix, DefaultPrefix) && !prose.HasPatternSyntax(pattern):
		return false // "AVX2 version" is about the prefix
	}
	colon := Edit{Span{c.Line, c.Col + len(c.Word), 0}, ":"}
	name := c.Word
	if strings.HasPrefix(c.Rest, modifier) {
		colon.Col += len(modifier)
		name += modifier
	}
	if strings.HasPrefix(c.Body[len(name):], ";") {
		colon.Width = 1
	}
	l.Findings = append(l.Findings, Finding{
		Rule: CheckSyntax, Span: c.WordSpan(), Message: name + " has no colon after it, so this line checks nothing",
		Fix: "write " + name + ":", Edits: []Edit{colon},
	})
	return true
}

// checkModifier looks for a modifier that is misspelled, or that comes before the suffix.
func (l *Linter) checkModifier(c Comment) bool {
	head, _, colon := strings.Cut(c.Rest, ":")
	inside, tail, closed := strings.Cut(strings.TrimPrefix(head, "{"), "}")
	if !colon || !closed || !strings.HasPrefix(head, "{") || strings.HasPrefix(head, "{{") {
		return false
	}
	suffix := meantSuffix(prose.Fold(tail))
	if tail != "" && suffix == "" {
		return false
	}
	meant, at := c.Word+suffix+modifier, c.Span(len(c.Word)+len(head))
	cause := "{" + inside + "} is not a modifier"
	if "{"+inside+"}" == modifier {
		cause = modifier + " must come after the suffix"
	}
	l.ReportSlip(CheckSyntax, at, cause+", so this line checks nothing", "did you mean "+meant+"?", meant)
	return true
}

// resemblesCheck reports whether "prefix: pattern" is a check even though it has no suffix.
func (l *Linter) resemblesCheck(prefix, pattern string) bool {
	pattern = strings.TrimSpace(pattern)
	switch {
	case !prose.IsUpper(prefix) || pattern == "" || strings.HasPrefix(pattern, "//"):
		return false
	case prose.HasPart(prefix, DefaultPrefix) || strings.HasPrefix(prefix, DefaultPrefix):
		return prefix == DefaultPrefix || len(l.Prefixes) > 0 || !prose.IsSentence(pattern)
	case prose.IsLabel(prefix), l.Opener == "": // in plain text, it may be the input
		return false
	}
	// "A: 4x8" and "PR1234: crash" are remarks.
	return prose.HasPatternSyntax(pattern) ||
		len(l.Prefixes) > 0 && len(prefix) > 2 && strings.Trim(prefix, prose.Letters) == "" && !prose.IsSentence(pattern)
}

// An unusedPrefix gathers the lines that start with one name, to report them once.
type unusedPrefix struct {
	first   Span
	lines   int
	isCheck bool // at least one of them cannot be a remark
}

func (l *Linter) noteUnusedPrefix(c Comment, prefix string, isCheck bool) {
	if !isCheck && !prose.IsUpper(prefix) {
		return
	}
	u := l.unused[prefix]
	if u == nil {
		u = &unusedPrefix{first: c.Span(len(prefix))}
		if l.unused == nil {
			l.unused = map[string]*unusedPrefix{}
		}
		l.unused[prefix] = u
	}
	u.lines++
	u.isCheck = u.isCheck || isCheck
}

// Finish reports the prefixes that nothing reads, after the last call of Check.
func (l *Linter) Finish() {
	for prefix, u := range l.unused {
		if !u.isCheck || l.MayBeSelected != nil && l.MayBeSelected(prefix) {
			continue
		}
		effect := "this line checks nothing"
		if u.lines > 1 {
			effect = fmt.Sprintf("its %d lines check nothing", u.lines)
		}
		cause := "no RUN line uses the prefix " + prefix
		fix := "add " + prefix + " to the --check-prefixes of a FileCheck command, or remove the checks"
		if len(l.Prefixes) == 0 {
			cause = "no RUN line gives this file to FileCheck for the prefix " + prefix
			fix = "end a RUN line with | FileCheck %s"
			if prefix != DefaultPrefix {
				fix += " --check-prefix=" + prefix
			}
		}
		l.Report(UnusedPrefix, u.first, cause+", so "+effect, fix)
	}
}
