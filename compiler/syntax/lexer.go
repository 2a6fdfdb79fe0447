package syntax

import (
	"encoding/hex"
	"strings"
	"unsafe"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// Pos is a byte offset in the text being parsed.
type Pos int

// TokenKind classifies tokens. Punctuation and keywords are told apart by their text.
type TokenKind uint8

// The kinds of token.
const (
	EOF        TokenKind = iota
	Punct                // ( -> ... {-#
	Ident                // func.func, i32, true
	IntLit               // 42, 0x2A
	FloatLit             // 4.2e1
	StringLit            // "text"
	AtIdent              // @symbol, @"symbol"
	HashIdent            // #alias, #dialect.attr, #0
	BangIdent            // !alias, !dialect.type
	ValueIdent           // %value
	BlockIdent           // ^block
)

// A Token is a piece of the source. Its Text includes any sigil or quotes.
type Token struct {
	Kind TokenKind
	Pos  Pos
	Text string
}

// End returns the position just after t.
func (t Token) End() Pos { return t.Pos + Pos(len(t.Text)) }

// Classes of character, as bits.
const (
	space     = 1 << iota
	letter    // and the underscore
	digit     // decimal
	hexLetter // a to f, in either case
	dotDollar
	dash
	single // punctuation that never starts a longer token

	hexDigit   = digit | hexLetter
	identPart  = letter | digit | dotDollar
	suffixPart = identPart | dash
)

var classes = func() (table [256]uint8) {
	for class, members := range [...]string{
		" \t\n\r\x00", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", "0123456789",
		"abcdefABCDEF", ".$", "-", ":,()}[]<>=+*?|",
	} {
		for _, c := range []byte(members) {
			table[c] |= 1 << class
		}
	}
	return table
}()

// skip returns the first offset from i on whose character is not in class.
func skip(src string, i int, class uint8) int {
	for uint(i) < uint(len(src)) && classes[src[i]]&class != 0 {
		i++
	}
	return i
}

// byteAt returns the character at offset i, or 0 past the end.
func (p *Parser) byteAt(i int) byte {
	if i < len(p.src) {
		return p.src[i]
	}
	return 0
}

func (p *Parser) hasClass(i int, class uint8) bool { return classes[p.byteAt(i)]&class != 0 }

// next moves to the following token.
func (p *Parser) next() { p.Seek(p.tok.End()) }

// Seek makes the first token at or after pos the current one.
func (p *Parser) Seek(pos Pos) {
	src := p.src
	start := skip(src, int(pos), space)
	for strings.HasPrefix(src[start:], "//") {
		start = skip(src, lineEnd(src, start), space)
	}
	kind, end := EOF, start
	if start < len(src) {
		switch class := classes[src[start]]; {
		case class&single != 0:
			kind, end = Punct, start+1
		case class&letter != 0:
			kind, end = Ident, skip(src, start+1, identPart)
		case class&digit != 0:
			kind, end = p.scanNumber(start)
		default:
			kind, end = p.scanOther(start)
		}
	}
	p.tok.Kind, p.tok.Pos, p.tok.Text = kind, Pos(start), src[start:end]
}

func lineEnd(src string, i int) int {
	for i < len(src) && src[i] != '\n' && src[i] != '\r' {
		i++
	}
	return i
}

func (p *Parser) scanOther(start int) (TokenKind, int) {
	switch rest := p.src[start:]; rest[0] {
	case '%':
		return ValueIdent, p.scanSuffix(start, "invalid SSA name")
	case '^':
		return BlockIdent, p.scanSuffix(start, "invalid block name")
	case '!':
		return BangIdent, p.scanSuffix(start, "invalid type identifier")
	case '#':
		if strings.HasPrefix(rest, "#-}") {
			return Punct, start + 3
		}
		return HashIdent, p.scanSuffix(start, "invalid attribute name")
	case '"':
		return StringLit, p.scanString(start)
	case '@':
		if p.byteAt(start+1) == '"' {
			return AtIdent, p.scanString(start + 1)
		}
		if !p.hasClass(start+1, letter) {
			p.failLexing(start+1, "@ identifier expected to start with letter or '_'")
		}
		return AtIdent, skip(p.src, start+1, identPart)
	case '{', '-', '/', '.':
		for _, long := range [...]string{"->", "{-#", "..."} {
			if strings.HasPrefix(rest, long) {
				return Punct, start + len(long)
			}
		}
		if rest[0] == '.' {
			p.failLexing(start+1, "expected three consecutive dots for an ellipsis")
		}
	default:
		p.failLexing(start, "unexpected character")
	}
	return Punct, start + 1
}

func (p *Parser) scanSuffix(start int, invalid string) int {
	if p.hasClass(start+1, digit) {
		return skip(p.src, start+1, digit)
	}
	end := skip(p.src, start+1, suffixPart)
	if end == start+1 {
		p.failLexing(start, invalid)
	}
	return end
}

func (p *Parser) scanNumber(start int) (TokenKind, int) {
	if strings.HasPrefix(p.src[start:], "0x") && p.hasClass(start+2, hexDigit) {
		return IntLit, skip(p.src, start+2, hexDigit)
	}
	end := skip(p.src, start, digit)
	if p.byteAt(end) != '.' {
		return IntLit, end
	}
	end = skip(p.src, end+1, digit)
	if p.byteAt(end)|0x20 == 'e' {
		exponent := end + 1
		if c := p.byteAt(exponent); c == '+' || c == '-' {
			exponent++
		}
		if p.hasClass(exponent, digit) {
			end = skip(p.src, exponent, digit)
		}
	}
	return FloatLit, end
}

func (p *Parser) scanString(quote int) int {
	src, i := p.src, quote+1
	for ; ; i++ {
		i += ascii.Unescaped(src[i:])
		if i == len(src) || src[i] >= '\n' && src[i] <= '\f' {
			break
		}
		switch src[i] {
		case '"':
			return i + 1
		case '\\':
			if p.hasClass(i+1, hexDigit) && p.hasClass(i+2, hexDigit) {
				i += 2
			} else if strings.IndexByte(`"\nt`, p.byteAt(i+1)) >= 0 {
				i++
			} else {
				p.failLexing(i, "unknown escape in string literal")
			}
		}
	}
	if src[i-1] == '\r' {
		i--
	}
	p.failLexing(i, `expected '"' in string literal`)
	return i
}

// unquote returns the value of a string literal that the lexer has accepted.
func unquote(literal string) string {
	text := literal[1 : len(literal)-1]
	before, rest, escaped := strings.Cut(text, `\`)
	if !escaped {
		return text
	}
	value := append(make([]byte, 0, len(text)), before...)
	for escaped {
		if escape := strings.IndexByte(`"\nt`, rest[0]); escape >= 0 {
			value, rest = append(value, "\"\\\n\t"[escape]), rest[1:]
		} else {
			value, _ = hex.AppendDecode(value, []byte(rest[:2]))
			rest = rest[2:]
		}
		before, rest, escaped = strings.Cut(rest, `\`)
		value = append(value, before...)
	}
	return asString(value)
}

// hexString decodes a token of the form "0x0123".
func hexString(t Token) (string, bool) {
	digits, ok := strings.CutPrefix(t.Text, `"0x`)
	if !ok {
		return "", false
	}
	data, err := hex.DecodeString(digits[:len(digits)-1])
	return asString(data), err == nil
}

// asString spares the copy of bytes that will not change again, as they may be very many.
func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
