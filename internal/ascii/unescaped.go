package ascii

import (
	"encoding/binary"
	"math/bits"

	"github.com/mlirtest/mlirtest/internal/grow"
)

// HexDigits are those that LLVM's tools print.
const HexDigits = "0123456789ABCDEF"

// AppendEscaped appends s as it stands between the quotes of a string literal.
func AppendEscaped(text []byte, s string) []byte {
	for {
		n := Unescaped(s)
		text = append(text, s[:n]...)
		if n == len(s) {
			return text
		}
		if c := s[n]; c == '\\' {
			text = append(text, c, c)
		} else {
			text = append(grow.Room(text, 3), '\\', HexDigits[c>>4], HexDigits[c&15])
		}
		s = s[n+1:]
	}
}

// Unescaped returns the length of the longest prefix of s that a string literal can hold as it is:
// printable characters other than the quote and the backslash. It looks at eight bytes at a time.
func Unescaped(s string) (n int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(s); n += 8 {
		x := binary.LittleEndian.Uint64([]byte(s[n : n+8]))
		// Each term sets the high bit of the bytes that it looks for. A carry spoils only later bytes.
		if found := ((x - ' '*ones) | (x + ones) | (x ^ '"'*ones - ones) | (x ^ '\\'*ones - ones)) & highs; found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	for n < len(s) && s[n] >= ' ' && s[n] <= '~' && s[n] != '"' && s[n] != '\\' {
		n++
	}
	return n
}
