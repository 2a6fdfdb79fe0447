package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/suggest"
)

// These lists are searched with indexWord.
const (
	// connectives follow a directive's name in a sentence about it, and hardly ever start a pattern.
	connectives = "a about above after all also and any are as at because before below both but by can " +
		"cannot commands could did directive directives do does doesn each fails for from has have here " +
		"how in instead is isn it its line lines makes matches may means must needs no of on once only " +
		"or order pattern patterns prefix should so statement statements that the them then there these " +
		"this those to too twice until used uses via was we were what when where whether which why will " +
		"with without won would"

	// switchedOff, as a part of a name, says that the author wants the line to be ignored.
	switchedOff = "TODO FIXME XXX DISABLE DISABLED SKIP SKIPPED"

	// labels start remarks. Some also serve as prefixes, which a suffix on another line shows.
	labels = "NOTE NOTES NB PS TODO FIXME XXX HACK BUG TBD WIP WARNING WARN CAUTION IMPORTANT INFO HINT " +
		"TIP SEE REF ISSUE PR URL AUTHOR COPYRIGHT LICENSE SPDX SUMMARY DESCRIPTION PURPOSE REASON GOAL " +
		"SAFETY USAGE EXAMPLE CASE TEST STEP INPUT OUTPUT RESULT BEFORE AFTER OLD NEW FROM TO LHS RHS " +
		"IR OK GOOD BAD ERROR EXPECT EXPECTED GIVEN WHEN THEN UPDATE DEPRECATED NOLINT NOLINTNEXTLINE " +
		"KNOWN UTC_ARGS COM RUN DEFINE REDEFINE REQUIRES UNSUPPORTED XFAIL ALLOW_RETRIES"
)

// hasPart reports whether any dash- or underscore-separated part of a name is in a list.
func hasPart(name, list string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	return slices.ContainsFunc(parts, func(part string) bool { return indexWord(list, part) >= 0 })
}

// isLabel reports whether a name such as NOTE, FIXME-LATER or CASE2 starts a remark.
func isLabel(name string) bool {
	first, _, _ := strings.Cut(name, "-")
	return indexWord(labels, strings.TrimRight(first, digits)) >= 0
}

// isProse reports whether text reads as a sentence rather than as a pattern or a command.
func isProse(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || hasPatternSyntax(text) {
		return false
	}
	if strings.IndexByte(",.?)'`/", text[0]) >= 0 && wordLength(text[1:]) <= 1 {
		return true // the name ended a clause
	}
	plain, words := 0, strings.Fields(text)
	for _, word := range words {
		if strings.Trim(strings.Trim(word, `,.;:!?()"`), letters+"'-") == "" {
			plain++
		}
	}
	if plain == len(words) && strings.HasSuffix(text, ".") {
		return true
	}
	return startsSentence(text) || plain >= 3 && 2*plain > len(words)
}

func startsSentence(text string) bool {
	word := text[:wordLength(text)]
	rest := text[len(word):]
	return indexWord(connectives, strings.ToLower(word)) >= 0 && (rest == "" || strings.IndexByte(" ,.:'", rest[0]) >= 0)
}

// hasPatternSyntax reports whether text is plainly a pattern, with a regex or a variable.
func hasPatternSyntax(text string) bool {
	if startsSentence(text) {
		return false
	}
	if strings.Contains(text, "{{") && strings.Contains(text, "}}") {
		return true
	}
	// [[1, 2], [3, 4]] is a matrix.
	_, variable, _ := strings.Cut(text, "[[")
	return strings.IndexAny(variable, letters+"_$#@") == 0 && strings.Contains(variable, "]]")
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

func isUpper(name string) bool { return name == strings.ToUpper(name) }

// fold removes the differences between names that a reader overlooks.
func fold(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "_", "-")) }

// oneSlip reports whether two names differ by at most one wrong, missing, extra or swapped letter.
func oneSlip(a, b string) bool { return suggest.Distance(a, b, 1) <= 1 || swapped(a, b) }

// swapped reports whether exchanging two neighbours in a gives b.
func swapped(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
