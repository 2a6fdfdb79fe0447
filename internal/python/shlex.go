package python

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// ShellSplit cuts text into words as Python's shlex.split does. Unlike LLVM's tools, it keeps
// the backslashes of a quoted regular expression.
func ShellSplit(text string) ([]string, error) {
	var words []string
	var word []byte // nil between words
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (quote == 0 || quote == '"' && strings.IndexByte(`"\`, text[i+1]) >= 0):
			i++
			word = append(word, text[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, word = c, append([]byte{}, word...)
		case quote != 0 || strings.IndexByte(" \t\r\n", c) < 0:
			word = append(word, c)
		case word != nil:
			words, word = append(words, string(word)), nil
		}
	}
	if quote != 0 {
		return nil, errors.New("a quotation is not closed")
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words, nil
}

// ShellQuote makes s one word of a POSIX shell command, as Python's shlex.quote does.
func ShellQuote(s string) string {
	unsafe := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("_@%+=:,./-", r) }
	if s != "" && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'"'"'`) + "'"
}

func isAlphanumeric(r rune) bool { return r < utf8.RuneSelf && ascii.IsAlnum(byte(r)) }
