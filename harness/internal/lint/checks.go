package lint

import (
	"fmt"
	"slices"
	"strings"
)

var suffixes = [...]string{"-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-EMPTY"}

const (
	countSuffix = "-COUNT-"
	modifier    = "{LITERAL}"
)

// cutSuffix splits a name into a prefix and one of FileCheck's suffixes, which may be empty.
func cutSuffix(name string) (prefix, suffix string) {
	for _, suffix := range suffixes {
		if prefix, ok := strings.CutSuffix(name, suffix); ok {
			return prefix, suffix
		}
	}
	if stem := strings.TrimRight(name, digits); stem != name {
		if prefix, ok := strings.CutSuffix(stem, countSuffix); ok {
			return prefix, name[len(prefix):]
		}
	}
	return name, ""
}

// cutColon returns the pattern, if the text after a name makes that name a directive.
func cutColon(rest string) (pattern string, ok bool) {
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

// isActive reports whether a FileCheck command that reads this file knows a directive's name.
func (l *linter) isActive(name string) bool {
	prefix, _ := cutSuffix(name)
	return slices.Contains(l.prefixes, prefix) || slices.Contains(l.prefixes, name)
}

// isRead reports whether a comment is a well-formed directive that some tool reads.
func (l *linter) isRead(c comment) bool {
	_, colon := cutColon(c.rest)
	return colon && (l.isActive(c.word) || slices.Contains(l.commentPrefixes, c.word) || isKeyword(c.word))
}

// knownPrefixes returns the prefixes that a slip could be aiming at.
func (l *linter) knownPrefixes() []string {
	if slices.Contains(l.prefixes, defaultPrefix) {
		return l.prefixes
	}
	return append(slices.Clip(l.prefixes), defaultPrefix)
}

// checkDirective looks for a FileCheck directive that FileCheck would pass over.
func (l *linter) checkDirective(c comment) bool {
	if strings.IndexAny(c.word, letters) != 0 {
		return false
	}
	if l.isMeantToFail(c.word) {
		return true
	}
	pattern, colon := cutColon(c.rest)
	if !colon {
		return l.checkPunctuation(c)
	}
	prefix, suffix := cutSuffix(c.word)
	if hasPart(prefix, switchedOff) || l.opaque && (prefix == defaultPrefix || l.mentions(prefix)) {
		return true
	}
	if first, second := cutSuffix(prefix); suffix != "" && second != "" && slices.Contains(l.prefixes, first) {
		l.report(CheckSyntax, c.wordSpan(), c.word+" is not a directive, because it has two suffixes",
			"write "+first+second+" or "+first+suffix)
		return true
	}
	if meant := l.meantDirective(c.word, pattern); meant != "" && meant != c.word {
		fix := "did you mean " + meant + "?"
		if strings.HasSuffix(meant, countSuffix+"N") {
			fix = "give the number of matches, as in " + strings.TrimSuffix(meant, "N") + "2"
		}
		l.report(CheckSyntax, c.wordSpan(), c.word+" is not a directive, so this line checks nothing", fix)
		return true
	}
	l.noteUnusedPrefix(c, prefix, suffix != "" || l.resemblesCheck(prefix, pattern))
	return true
}

// isMeantToFail reports whether a name starts with a prefix that only "not FileCheck" reads.
// The fault in such a line is what its test is about.
func (l *linter) isMeantToFail(name string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc(l.prefixes, starts) && !slices.ContainsFunc(l.trusted, starts)
}

// meantDirective returns the directive that a name followed by a colon is a slip for, or "".
func (l *linter) meantDirective(name, pattern string) string {
	folded := fold(name)
	stem, suffix := cutSuffix(folded)
	if suffix == "" && !isUpper(name[1:]) && name[1:] == strings.ToLower(name[1:]) {
		// "Check:" and "error:" often start a sentence.
		plainWord := !strings.Contains(folded, defaultPrefix) || folded == "CHECKS" || folded == "CHECKED"
		if plainWord || strings.TrimSpace(pattern) == "" || isProse(pattern) {
			return ""
		}
	}
	known := l.knownPrefixes()
	for _, prefix := range known {
		if strings.ReplaceAll(fold(prefix), "-", "") == strings.ReplaceAll(stem, "-", "") {
			return prefix + suffix
		}
	}
	for _, prefix := range known {
		if tail, ok := strings.CutPrefix(folded, fold(prefix)); ok {
			if meant := meantSuffix(tail); meant != "" {
				return prefix + meant
			}
		}
	}
	if suffix == "" && (isLabel(stem) || !isUpper(name) && isProse(pattern)) {
		return ""
	}
	for _, prefix := range known {
		// AVX1 is no slip for AVX2, nor is CHECK-A for CHECK-B.
		if len(prefix) >= len(defaultPrefix) && strings.Trim(prefix, letters) == "" &&
			strings.Trim(stem, letters) == "" && oneSlip(stem, fold(prefix)) {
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
	if stem := strings.TrimRight(word, digits+"-"); oneSlip(stem, "COUNT") || stem == "CNT" {
		if number := strings.Trim(word[len(stem):], "-"); number != "" {
			return countSuffix + number
		}
		return countSuffix + "N"
	}
	if strings.HasPrefix(word, "COUNT-") {
		return countSuffix + "N"
	}
	for _, suffix := range suffixes {
		if word == suffix[1:] || tail[0] == '-' && oneSlip(word, suffix[1:]) {
			return suffix
		}
	}
	return ""
}

// checkPunctuation looks for a directive whose name is right, but is not followed by its colon.
func (l *linter) checkPunctuation(c comment) bool {
	// A space or other stray mark in the name: "CHECK :", "CHECK NEXT:", "CHECK.NEXT:".
	const longestName = 48
	if head, pattern, ok := strings.Cut(c.body, ":"); ok && len(head) < longestName && isUpper(c.word) {
		name := strings.Join(strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune(" \t.-=+~", r) }), "-")
		if prefix, suffix := cutSuffix(name); slices.Contains(l.knownPrefixes(), prefix) &&
			(suffix != "" || strings.Contains(prefix, defaultPrefix) || !isProse(pattern)) {
			l.report(CheckSyntax, span{c.Pos, len(head) + 1},
				fmt.Sprintf("%q is not a directive, so this line checks nothing", head+":"), "write "+name+":")
			return true
		}
	}
	prefix, suffix := cutSuffix(c.word)
	if !slices.Contains(l.knownPrefixes(), prefix) {
		return false
	}
	if modifiers, _, ok := strings.Cut(c.rest, "}:"); ok && strings.HasPrefix(modifiers, "{") &&
		!strings.HasPrefix(modifiers, "{{") {
		l.report(CheckSyntax, span{c.Pos, len(c.word) + len(modifiers) + 1},
			modifiers+"} is not a modifier, so this line checks nothing", "did you mean "+c.word+modifier+"?")
		return true
	}
	pattern := strings.TrimSpace(strings.TrimPrefix(c.rest, ";"))
	switch {
	case pattern == "" && suffix != "-EMPTY", isProse(pattern), strings.HasPrefix(c.rest, ","):
		return false
	case suffix == "" && !strings.Contains(prefix, defaultPrefix) && !hasPatternSyntax(pattern):
		return false // "AVX2 version" is about the prefix
	}
	l.report(CheckSyntax, c.wordSpan(), c.word+" has no colon after it, so this line checks nothing", "write "+c.word+":")
	return true
}

// resemblesCheck reports whether "prefix: pattern" is a check even though it has no suffix.
func (l *linter) resemblesCheck(prefix, pattern string) bool {
	pattern = strings.TrimSpace(pattern)
	switch {
	case !isUpper(prefix) || pattern == "" || strings.HasPrefix(pattern, "//"):
		return false
	case hasPart(prefix, defaultPrefix) || strings.HasPrefix(prefix, defaultPrefix):
		return prefix == defaultPrefix || len(l.prefixes) > 0 || !isProse(pattern)
	case isLabel(prefix), l.opener == "": // in plain text, it may be the input
		return false
	}
	// "A: 4x8" and "PR1234: crash" are remarks.
	return hasPatternSyntax(pattern) ||
		len(l.prefixes) > 0 && len(prefix) > 2 && strings.Trim(prefix, letters) == "" && !isProse(pattern)
}

// An unusedPrefix gathers the lines that start with one name, to report them once.
type unusedPrefix struct {
	first   span
	lines   int
	isCheck bool // at least one of them cannot be a remark
}

func (l *linter) noteUnusedPrefix(c comment, prefix string, isCheck bool) {
	if !isCheck && !isUpper(prefix) {
		return
	}
	u := l.unused[prefix]
	if u == nil {
		u = &unusedPrefix{first: span{c.Pos, len(prefix)}}
		if l.unused == nil {
			l.unused = map[string]*unusedPrefix{}
		}
		l.unused[prefix] = u
	}
	u.lines++
	u.isCheck = u.isCheck || isCheck
}

func (l *linter) reportUnusedPrefixes() {
	for prefix, u := range l.unused {
		if !u.isCheck {
			continue
		}
		effect := "this line checks nothing"
		if u.lines > 1 {
			effect = fmt.Sprintf("its %d lines check nothing", u.lines)
		}
		cause := "no RUN line uses the prefix " + prefix
		fix := "add " + prefix + " to the --check-prefixes of a FileCheck command, or remove the checks"
		if len(l.prefixes) == 0 {
			cause = "no RUN line gives this file to FileCheck for the prefix " + prefix
			fix = "end a RUN line with | FileCheck %s"
			if prefix != defaultPrefix {
				fix += " --check-prefix=" + prefix
			}
		}
		l.report(UnusedPrefix, u.first, cause+", so "+effect, fix)
	}
}
