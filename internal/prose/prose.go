// Package prose tells a sentence from a directive, and a slip of the finger from another word.
package prose

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// These lists are searched with IndexWord.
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

// IsSwitchedOff reports whether a name, such as CHECK-DISABLED, says that its line is to be ignored.
func IsSwitchedOff(name string) bool { return HasPart(name, switchedOff) }

// IsDefaced reports whether a name is another that was spoiled on purpose, as C_HECK, XCHECK and
// RUNx are. A slip of the finger looks different.
func IsDefaced(name, original string) bool {
	if mark, ok := strings.CutSuffix(name, original); ok {
		return IndexWord("X XX NO DONT OFF", strings.ToUpper(strings.TrimRight(mark, "_-"))) >= 0
	}
	// With a prefix of the test's own, CHECK-A for CHECKA is a slip, and AVX is not AV.
	if IndexWord("CHECK RUN REQUIRES XFAIL UNSUPPORTED", original) < 0 {
		return false
	}
	if mark, ok := strings.CutPrefix(name, original); ok {
		return IndexWord("X XX", strings.ToUpper(mark)) >= 0
	}
	i := strings.IndexAny(name, "_-")
	return i > 0 && name[:i]+name[i+1:] == original
}

// HasPart reports whether any dash- or underscore-separated part of a name is in a list.
func HasPart(name, list string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	return slices.ContainsFunc(parts, func(part string) bool { return IndexWord(list, part) >= 0 })
}

// IsLabel reports whether a name such as NOTE, FIXME-LATER or CASE2 starts a remark.
func IsLabel(name string) bool {
	first, _, _ := strings.Cut(name, "-")
	return IndexWord(labels, strings.TrimRight(first, Digits)) >= 0
}

// IsSentence reports whether text reads as a sentence rather than as a pattern or a command.
func IsSentence(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || HasPatternSyntax(text) {
		return false
	}
	if strings.IndexByte(",.?)'`/", text[0]) >= 0 && WordLength(text[1:]) <= 1 {
		return true // the name ended a clause
	}
	plain, words := 0, strings.Fields(text)
	for _, word := range words {
		if strings.Trim(strings.Trim(word, `,.;:!?()"`), Letters+"'-") == "" {
			plain++
		}
	}
	if plain == len(words) && strings.HasSuffix(text, ".") {
		return true
	}
	return StartsSentence(text) || plain >= 3 && 2*plain > len(words)
}

// StartsSentence reports whether text begins with a word that would hardly begin a pattern.
func StartsSentence(text string) bool {
	word := text[:WordLength(text)]
	rest := text[len(word):]
	return IndexWord(connectives, strings.ToLower(word)) >= 0 && (rest == "" || strings.IndexByte(" ,.:'", rest[0]) >= 0)
}

// HasPatternSyntax reports whether text is plainly a pattern, with a regex or a variable.
func HasPatternSyntax(text string) bool {
	if StartsSentence(text) {
		return false
	}
	if strings.Contains(text, "{{") && strings.Contains(text, "}}") {
		return true
	}
	// [[1, 2], [3, 4]] is a matrix.
	_, variable, _ := strings.Cut(text, "[[")
	return strings.IndexAny(variable, Letters+"_$#@") == 0 && strings.Contains(variable, "]]")
}

// The characters of names.
const (
	Letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Digits  = "0123456789"
)

// IsUpper reports whether a name has no letter in lower case.
func IsUpper(name string) bool { return name == strings.ToUpper(name) }

// Fold removes the differences between names that a reader overlooks.
func Fold(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "_", "-")) }

// OneSlip reports whether two names differ by at most one wrong, missing, extra or swapped letter.
func OneSlip(a, b string) bool { return suggest.Distance(a, b, 1) <= 1 || Swapped(a, b) }

// Swapped reports whether exchanging two neighbours in a gives b.
func Swapped(a, b string) bool {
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

// IsWordByte reports whether a byte can be part of a directive's name.
func IsWordByte(c byte) bool {
	return ascii.IsWord(c) || c == '-'
}

// WordLength measures the name that starts text, by FileCheck's idea of a prefix.
func WordLength(text string) int {
	n := 0
	for n < len(text) && IsWordByte(text[n]) {
		n++
	}
	return n
}

// IndexWord returns the offset of the first word in text that is not part of a longer name, or -1.
func IndexWord(text, word string) int {
	for at := 0; word != ""; at++ {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		at += i
		if (at == 0 || !IsWordByte(text[at-1])) && WordLength(text[at+len(word):]) == 0 {
			return at
		}
	}
	return -1
}
