// Package python provides the parts of Python's behaviour that show through lit: its regular
// expressions, which configs and tests contain, and the quoting and paths in lit's messages.
package python

import (
	"strconv"
	"strings"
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
