package posix

import (
	"slices"
	"strings"
)

// byteSet has a bit for each byte.
type byteSet [4]uint64

var notNewline = byteSet{^uint64(1 << '\n'), ^uint64(0), ^uint64(0), ^uint64(0)}

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }
func (s *byteSet) add(c byte)      { s[c>>6] |= 1 << (c & 63) }

// addRange orders bytes as LLVM's signed chars do.
func (s *byteSet) addRange(first, last byte) {
	for c := int(int8(first)); c <= int(int8(last)); c++ {
		s.add(byte(c))
	}
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// bracket parses what follows "[".
func (p *parser) bracket() inst {
	if p.eat("[:<:]]") {
		return inst{op: opWordStart}
	}
	if p.eat("[:>:]]") {
		return inst{op: opWordEnd}
	}
	set := new(byteSet)
	negated := p.eat("^")
	if p.sees("]") || p.sees("-") {
		set.add(p.next(errBracket))
	}
	for p.rest != "" && !p.sees("]") && !p.sees("-]") {
		p.bracketTerm(set)
	}
	if p.eat("-") {
		set.add('-')
	}
	p.require(p.eat("]"), errBracket)
	for c := byte('A'); p.foldCase && c <= 'Z'; c++ {
		if set.has(c) || set.has(lower(c)) {
			set.add(lower(c))
		}
	}
	if negated {
		for i := range set {
			set[i] = notNewline[i] &^ set[i]
		}
	}
	return inst{op: opRun, a: 1, b: 1, set: set}
}

func (p *parser) bracketTerm(set *byteSet) {
	switch {
	case p.sees("-"):
		p.require(false, errRange)
	case p.eat("[:"):
		p.require(p.rest != "", errBracket)
		after := strings.TrimLeftFunc(p.rest, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
		ranges := classRanges(p.rest[:len(p.rest)-len(after)])
		p.rest = after
		p.require(ranges != "", errClass)
		p.require(p.rest != "", errBracket)
		p.require(p.eat(":]"), errClass)
		for i := 0; i < len(ranges); i += 2 {
			set.addRange(ranges[i], ranges[i+1])
		}
	case p.eat("[="):
		p.require(!p.sees("-") && !p.sees("]"), errCollate)
		set.add(p.collatingElement("=]"))
	default:
		first := p.symbol()
		last := first
		if len(p.rest) > 1 && !p.sees("-]") && p.eat("-") {
			last = p.symbol()
		}
		p.require(int8(first) <= int8(last), errRange)
		set.addRange(first, last)
	}
}

func (p *parser) symbol() byte {
	if p.eat("[.") {
		return p.collatingElement(".]")
	}
	return p.next(errBracket)
}

func (p *parser) collatingElement(closer string) byte {
	name, rest, ok := strings.Cut(p.rest, closer)
	p.rest = rest
	p.require(ok, errBracket)
	if len(name) == 1 {
		return name[0]
	}
	for _, run := range characterNames {
		for i, names := range strings.Fields(run.names) {
			if slices.Contains(strings.Split(names, "/"), name) {
				return run.first + byte(i)
			}
		}
	}
	p.require(false, errCollate)
	return 0
}

// characterNames is POSIX's portable character set, in runs of consecutive bytes.
var characterNames = [...]struct {
	first byte
	names string
}{
	{0, `NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab
		FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC
		IS4/FS IS3/GS IS2/RS IS1/US space exclamation-mark quotation-mark number-sign dollar-sign
		percent-sign ampersand apostrophe left-parenthesis right-parenthesis asterisk plus-sign
		comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two three four five six
		seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign
		question-mark commercial-at`},
	{'[', `left-square-bracket backslash/reverse-solidus right-square-bracket
		circumflex/circumflex-accent underscore/low-line grave-accent`},
	{'{', `left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL`},
}

// classRanges returns the first and last bytes of each range in a named class.
func classRanges(name string) string {
	switch name {
	case "alnum":
		return "09AZaz"
	case "alpha":
		return "AZaz"
	case "blank":
		return "\t\t  "
	case "cntrl":
		return "\x01\x1f\x7f\x7f"
	case "digit":
		return "09"
	case "graph":
		return "!~"
	case "lower":
		return "az"
	case "print":
		return " ~"
	case "punct":
		return "!/:@[`{~"
	case "space":
		return "\t\r  "
	case "upper":
		return "AZ"
	case "xdigit":
		return "09AFaf"
	}
	return ""
}
