package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
)

// mayBeSelected reports whether one of the suite's substitutions, which can have another value on
// another machine, may give FileCheck a prefix.
func (l *linter) mayBeSelected(prefix string) bool {
	if l.selectable == nil {
		l.selectable = l.selectablePrefixes()
	}
	return slices.ContainsFunc(l.selectable, func(glob string) bool {
		matches, _ := path.Match(glob, prefix) // a glob has only the bytes of a prefix, and stars
		return matches
	})
}

// selectablePrefixes returns globs for those prefixes. The result is not nil.
func (l *linter) selectablePrefixes() []string {
	globs := []string{}
	for _, step := range l.Script.Steps {
		inFileCheck, previous := false, ""
		for _, word := range strings.Fields(step.Text) {
			word = strings.NewReplacer(`"`, "", "'", "").Replace(word)
			name, value, _ := invocation.SplitFlag(word)
			switch {
			case strings.HasPrefix(name, "check-prefix"):
				globs = append(globs, l.globsFor(value)...)
			case strings.HasSuffix(previous, "-check-prefix") || strings.HasSuffix(previous, "-check-prefixes"):
				globs = append(globs, l.globsFor(word)...)
			case word == "|" || word == "&&" || word == "||" || word == ";":
				inFileCheck = false
			case inFileCheck && !strings.HasSuffix(previous, "-input-file") && previous != "<" && l.globFor(word) == "*":
				globs = append(globs, "*") // it may stand for flags
			}
			inFileCheck = inFileCheck || invocation.ToolAt(strings.TrimPrefix(word, "%")).IsFileCheck()
			previous = word
		}
	}
	// A prefix that is read here, though the test does not spell it, came from the suite.
	for _, prefix := range l.Prefixes {
		isSpelled := slices.ContainsFunc(l.Script.Steps, func(d script.Directive) bool { return strings.Contains(d.Text, prefix) })
		if len(globs) == 0 && prefix != checklint.DefaultPrefix && !isSpelled {
			globs = append(globs, "*")
		}
	}
	return globs
}

func (l *linter) globsFor(prefixes string) (globs []string) {
	for prefix := range strings.SplitSeq(prefixes, ",") {
		if glob := l.globFor(prefix); glob != "" {
			globs = append(globs, glob)
		}
	}
	return globs
}

// globFor returns a word with a star from its first substitution on, or "" if the test alone
// decides what the word becomes.
func (l *linter) globFor(word string) string {
	before, after, _ := strings.Cut(word, "%")
	name := after[:prose.WordLength(after)]
	if braced, _, ok := strings.Cut(after, "}"); ok && strings.HasPrefix(braced, "{") {
		name = braced + "}"
	}
	isDefinedHere := slices.ContainsFunc(l.Script.Steps, func(d script.Directive) bool {
		return d.Keyword == script.Define && strings.HasPrefix(d.Text, "%"+name)
	})
	// The built-in ones are %s, %t and the like, with any text after them, and %if.
	isBuiltIn := len(name) <= 1 || name == "if" || name == "else" || strings.IndexAny(name, "-_") == 1
	if isBuiltIn || isDefinedHere || prose.WordLength(before) < len(before) {
		return ""
	}
	return before + "*"
}
