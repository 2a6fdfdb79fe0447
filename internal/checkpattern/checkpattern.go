// Package checkpattern finds the parts of a FileCheck pattern without judging it, for the tools that
// edit or explain a test and must also cope with one that FileCheck would refuse.
package checkpattern

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// BlockLength returns the length of the {{regex}} or [[variable]] that starts a text, or 0 if it
// starts with neither or the block does not end.
func BlockLength(text string) int {
	if strings.HasPrefix(text, "{{") {
		if end := strings.Index(text, "}}"); end >= 0 {
			return end + len("}}")
		}
	}
	if !strings.HasPrefix(text, "[[") || strings.HasPrefix(text, "[[[") {
		return 0
	}
	depth := 0
	for at := len("[["); at < len(text); at++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[at:], "]]"):
			return at + len("]]")
		case text[at] == '\\':
			at++
		case text[at] == '[':
			depth++
		case text[at] == ']':
			depth--
		}
	}
	return 0
}

// Variable is a place where a pattern defines or uses a variable.
type Variable struct {
	Name    string
	Offset  int // of the name
	Defines bool
}

// Variables returns a pattern's variables in the order in which they take effect.
func Variables(pattern string) (variables []Variable) {
	for at := 0; at < len(pattern); {
		length := BlockLength(pattern[at:])
		if length > 0 && pattern[at] == '[' {
			variables = append(variables, inBlock(pattern[:at+length-len("]]")], at+len("[["))...)
		}
		at += max(length, 1)
	}
	return variables
}

// inBlock returns the variables of the block that starts at an offset and runs to the end of text.
func inBlock(text string, start int) []Variable {
	if !strings.HasPrefix(text[start:], "#") {
		name, _, defines := strings.Cut(text[start:], ":")
		if !IsName(name) {
			return nil
		}
		return []Variable{{name, start, defines}}
	}
	start++
	if strings.HasPrefix(strings.TrimLeft(text[start:], " \t"), "%") {
		start += strings.IndexByte(text[start:], ',') + 1 // past the format
	}
	colon := strings.IndexByte(text[start:], ':')
	if colon < 0 {
		return inExpression(text, start)
	}
	variables := inExpression(text, start+colon+1)
	for _, defined := range inExpression(text[:start+colon], start) {
		defined.Defines = true
		variables = append(variables, defined)
	}
	return variables
}

// inExpression returns the names from an offset on, other than @LINE and those of functions.
func inExpression(text string, at int) (variables []Variable) {
	for at < len(text) {
		end := at + 1
		if ascii.IsWord(text[at]) || text[at] == '$' || text[at] == '@' {
			for end < len(text) && ascii.IsWord(text[end]) {
				end++
			}
		}
		isCall := strings.HasPrefix(strings.TrimLeft(text[end:], " \t"), "(")
		if IsName(text[at:end]) && !isCall {
			variables = append(variables, Variable{Name: text[at:end], Offset: at})
		}
		at = end
	}
	return variables
}

// IsName reports whether a variable may have this name.
func IsName(name string) bool {
	name = strings.TrimPrefix(name, "$")
	isForeign := func(r rune) bool { return r >= 0x80 || !ascii.IsWord(byte(r)) }
	return name != "" && !ascii.IsDigit(name[0]) && !strings.ContainsFunc(name, isForeign)
}
