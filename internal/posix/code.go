package posix

import "slices"

type opcode uint8

// Jumps are relative, so that code can be copied anywhere.
const (
	opByte    opcode = iota // the byte a
	opLiteral               // the bytes from a to b of the matcher's literals
	opRun                   // from a to b bytes of set, the longest first
	opLineStart
	opLineEnd
	opWordStart
	opWordEnd
	opBackref // what group a matched
	opSave    // record the position in slot a
	opSplit   // go on, and failing that jump by a
	opJump    // jump by a
	opMark    // record the position as the start of a turn of loop b
	opLoop    // jump back by a if the turn of loop b consumed anything, and failing that go on
	// opEnter and opLeave enclose an alternation or a repetition that is inside no other. Every
	// way through it is found first, and what follows is then tried from the longest one down.
	opEnter
	opLeave
	opMatch
)

type inst struct {
	op   opcode
	a, b int32
	row  int32 // the instruction's row in the visited table, or -1 if it is not tracked
	set  *byteSet
}

func alternate(branches [][]inst) []inst {
	if len(branches) == 1 {
		return branches[0]
	}
	if set := oneByteOf(branches...); set != nil {
		return []inst{{op: opRun, a: 1, b: 1, set: set}}
	}
	var code []inst
	var exits []int
	for i, branch := range branches {
		branch = unenclosed(branch)
		if i == len(branches)-1 {
			code = append(code, branch...)
			break
		}
		code = append(code, inst{op: opSplit, a: int32(len(branch) + 2)})
		code = append(code, branch...)
		exits = append(exits, len(code))
		code = append(code, inst{op: opJump})
	}
	for _, at := range exits {
		code[at].a = int32(len(code) - at)
	}
	return enclosed(code)
}

// oneByteOf returns the bytes that the branches match, or nil unless each matches exactly one.
func oneByteOf(branches ...[]inst) *byteSet {
	set := new(byteSet)
	for _, branch := range branches {
		if len(branch) != 1 {
			return nil
		}
		switch in := branch[0]; {
		case in.op == opByte:
			set.add(byte(in.a))
		case in.op == opRun && in.a == 1 && in.b == 1:
			for i := range set {
				set[i] |= in.set[i]
			}
		default:
			return nil
		}
	}
	if *set == notNewline {
		return &notNewline // which the matcher knows by its address
	}
	return set
}

func repeat(body []inst, least, most int, loop int32) []inst {
	if set := oneByteOf(body); set != nil {
		return []inst{{op: opRun, a: int32(least), b: int32(most), set: set}}
	}
	copies := least
	if most == unbounded {
		copies = max(least-1, 0) // the loop is the last one
	}
	code := slices.Repeat(body, copies)
	if least == most {
		return code
	}
	body = unenclosed(body)
	var tail []inst
	if most == unbounded {
		if least == 0 {
			tail = append(tail, inst{op: opSplit, a: int32(len(body) + 3)})
		}
		tail = append(append(tail, inst{op: opMark, b: loop}), body...)
		tail = append(tail, inst{op: opLoop, a: int32(len(body) + 1), b: loop})
	}
	for left := most - least; left > 0; left-- {
		tail = append(append(tail, inst{op: opSplit, a: int32(left * (len(body) + 1))}), body...)
	}
	return append(code, enclosed(tail)...)
}

func enclosed(code []inst) []inst {
	return slices.Concat([]inst{{op: opEnter}}, code, []inst{{op: opLeave}})
}

// unenclosed readies code for nesting. No jump crosses what it removes.
func unenclosed(code []inst) []inst {
	return slices.DeleteFunc(code, func(in inst) bool { return in.op == opEnter || in.op == opLeave })
}
