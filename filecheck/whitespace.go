package filecheck

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/mlirtest/mlirtest/internal/source"
)

// canonicalize rewrites text in place, with CRLF as LF and, unless strict, each run of spaces
// and tabs as one space. Check files and inputs are both matched, and shown, in this form.
func canonicalize(text []byte, strict bool) []byte {
	if strict && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	const large = 1 << 20
	// Nothing that is rewritten spans the start of a line, so two cores can each take some lines.
	cut := len(text) / 2
	if len(text) < large || bytes.IndexByte(text[cut:], '\n') < 0 {
		return canonicalizeLines(text, strict)
	}
	cut += bytes.IndexByte(text[cut:], '\n') + 1
	second := make(chan []byte)
	go func() { second <- canonicalizeLines(text[cut:], strict) }()
	first, rest := canonicalizeLines(text[:cut], strict), <-second
	if len(first) == cut {
		return text[:cut+len(rest)]
	}
	return append(first, rest...)
}

func canonicalizeLines(text []byte, strict bool) []byte {
	out := 0
	for at := 0; at < len(text); {
		end := at + plainPrefix(text[at:])
		if out != at {
			copy(text[out:], text[at:end])
		}
		out += end - at
		if end == len(text) {
			break
		}
		var c byte
		c, at = canonicalByte(text, end, strict)
		text[out] = c
		out++
	}
	return text[:out]
}

// canonicalByte returns the byte that stands for the text at an offset, and where that text ends.
func canonicalByte(text []byte, at int, strict bool) (c byte, end int) {
	c, end = text[at], at+1
	if c == '\r' && end < len(text) && text[end] == '\n' {
		return '\n', end + 1
	}
	if strict || !isBlank(c) {
		return c, end
	}
	for end < len(text) && isBlank(text[end]) {
		end++
	}
	return ' ', end
}

// plainPrefix returns the length of a prefix of text that is already canonical. It looks at
// eight bytes at once, because every byte of every input comes through here.
func plainPrefix(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	// The lowest bit that this sets is in the first zero byte.
	zeros := func(w uint64) uint64 { return (w - ones) &^ w }
	n := 0
	for ; len(text) > 8; text, n = text[8:], n+8 {
		word, next := binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[1:])
		tabOrReturn := zeros((word | 4*ones) ^ '\r'*ones)
		// The mask lets a space, a tab and a few harmless bytes count as the second blank.
		twoBlanks := zeros((word ^ ' '*ones) | (next &^ ((' ' | '\t') * ones)))
		if found := (tabOrReturn | twoBlanks) & highs; found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	return n
}

// originalPosition maps an offset in a canonical text back to the text that it was made from.
func originalPosition(original, canonical *source.File, offset int, strict bool) Position {
	line, column := canonical.Position(offset)
	start, _ := original.Offset(line, 1)
	at := start
	for range column - 1 {
		_, at = canonicalByte(original.Data, at, strict)
	}
	return Position{at, line, at - start + 1}
}
