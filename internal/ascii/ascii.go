// Package ascii classifies characters as LLVM's tools do, for which no letter or digit lies
// outside ASCII.
package ascii

// IsDigit reports whether c is in 0-9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether c is in a-z or A-Z.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsAlnum reports whether c is a letter or a digit.
func IsAlnum(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }

// IsWord reports whether c is a letter, a digit or an underscore.
func IsWord(c byte) bool { return c == '_' || IsAlnum(c) }
