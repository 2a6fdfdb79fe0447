// Package python provides the parts of Python's behaviour that show through lit: its regular
// expressions, which configs and tests contain, and the quoting and paths in lit's messages.
package python

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// Repr quotes s as Python's repr does.
func Repr(s string) string {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	var b strings.Builder
	b.WriteRune(quote)
	for _, r := range s {
		switch r {
		case quote:
			b.WriteByte('\\')
			b.WriteRune(r)
		case '\'':
			b.WriteRune(r)
		default:
			escaped := strconv.QuoteRune(r)
			b.WriteString(escaped[1 : len(escaped)-1])
		}
	}
	b.WriteRune(quote)
	return b.String()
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
