package ascii

import (
	"strings"
	"testing"
)

func TestUnescaped(t *testing.T) {
	const size = 19
	for c := range 256 {
		for at := range size {
			text, want := []byte(strings.Repeat("~ !#[]", size)[:size]), at
			text[at] = byte(c)
			if c >= ' ' && c <= '~' && c != '"' && c != '\\' {
				want = size
			}
			if got := Unescaped(string(text)); got != want {
				t.Errorf("Unescaped(%q) = %d, want %d", text, got, want)
			}
		}
	}
}
