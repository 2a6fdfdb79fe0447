package posix

// startsBeforeOpening is how many starts must fail before an opening is worth working out.
const startsBeforeOpening = 256

// An opening says which bytes may stand at each of a match's first few offsets. It lets a pattern
// with no literal to search for, such as error|warning, pass over most of the input.
type opening struct {
	length  int        // at most 8, and no more than that of any match
	offsets [256]uint8 // for each byte, a bit for each offset at which it may stand
}

// opening follows every path through the start of the code.
func (m *Matcher) opening() *opening {
	type place struct{ pc, offset int }
	o := &opening{length: 8}
	seen := make([]uint8, len(m.code))
	for pending := []place{{}}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at.offset >= o.length || seen[at.pc]&(1<<at.offset) != 0 {
			continue
		}
		seen[at.pc] |= 1 << at.offset
		next := place{at.pc + 1, at.offset}
		switch in := &m.code[at.pc]; in.op {
		case opMatch, opBackref:
			o.length = at.offset
			continue
		case opByte:
			o.offsets[in.a] |= 1 << next.offset
			next.offset++
		case opLiteral:
			for _, c := range m.literals[in.a:min(in.b, in.a+8)] {
				o.offsets[c] |= 1 << next.offset
				next.offset++
			}
		case opRun:
			for n := 0; next.offset < o.length && (in.b == unbounded || n < int(in.b)); n++ {
				if n >= int(in.a) {
					pending = append(pending, next)
				}
				o.allow(in.set, next.offset)
				next.offset++
			}
		case opSplit:
			pending = append(pending, place{at.pc + int(in.a), at.offset})
		case opJump:
			next.pc = at.pc + int(in.a)
		case opLoop:
			pending = append(pending, place{at.pc - int(in.a), at.offset})
		}
		pending = append(pending, next)
	}
	return o
}

func (o *opening) allow(set *byteSet, offset int) {
	for c := range o.offsets {
		if set.has(byte(c)) {
			o.offsets[c] |= 1 << offset
		}
	}
}

// index returns the first offset at which text has such bytes, or -1.
func (o *opening) index(text []byte) int {
	if o.length == 0 {
		return 0
	}
	var under uint8 // a bit for each length that a candidate has reached
	for i, whole := 0, uint8(1)<<(o.length-1); i < len(text); i++ {
		under = (under<<1 | 1) & o.offsets[text[i]]
		if under&whole != 0 {
			return i + 1 - o.length
		}
	}
	return -1
}
