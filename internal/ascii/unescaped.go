package ascii

import (
	"encoding/binary"
	"math/bits"
)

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
