package posix

import (
	"bytes"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

const (
	maxVisitedWords = 8 << 20
	maxFrames       = 8 << 20
	// A step is about a nanosecond's work. A search may take a fixed number, and more for each byte
	// that it reaches. Steps are counted, not timed, so the verdict is the same on every machine.
	baseSteps    = 1_000_000_000
	stepsPerByte = 10_000
	stepsPerPath = 32
	pollInterval = 1 << 20
)

// backtracker is the state of one search. Its slices are kept for the next.
type backtracker struct {
	ctx      context.Context
	from, to int
	slots    []int // the start and end of each group, then the start of each loop's turn
	best     []int // the groups of the longest match so far
	stack    []frame
	exits    []int // where the enclosed part that is being explored can end

	// visited has a bit for each tracked instruction and each offset from base on. A word covers
	// 64 offsets, and the rows of those offsets lie together so that the table grows at its end.
	visited    []uint64
	base, rows int

	steps int // since the last poll
	spent int64
}

// frame is something to do when the current path ends.
type frame struct {
	kind   frameKind
	pc     int32
	lo, hi int
}

type frameKind uint8

const (
	frameTry     frameKind = iota // resume at pc, from each offset hi down to lo
	frameRestore                  // put lo back in slot pc
	frameExits                    // resume at pc from each of exits
)

// prepare readies the code for a search, and chooses the instructions whose visits are tracked.
func (m *Matcher) prepare(from, to int) {
	m.from, m.to, m.base, m.rows = from, to, from, 0
	m.visited, m.steps, m.spent = m.visited[:0], 0, 0
	references := m.referenceRules()
	slots := 2 * (m.groups + 1)
	firstLoop, enter := slots, 0
	for pc := range m.code {
		in := &m.code[pc]
		in.row = -1
		switch in.op {
		case opMark, opLoop:
			in.b += int32(firstLoop)
			slots = max(slots, int(in.b)+1)
		case opEnter:
			enter = pc
		case opLeave:
			m.code[enter].a = int32(pc + 1 - enter)
		}
		branches := in.op == opSplit || in.op == opLoop || in.op == opLeave || in.op == opRun && in.a != in.b
		if (branches || references.saves(in)) && pc < references.untrackedFrom {
			in.row = int32(m.rows)
			m.rows++
		}
	}
	m.slots = m.slots[:0]
	for range slots {
		m.slots = append(m.slots, -1)
	}
}

// referenceRules says how back-references limit the tracking of visits. What follows a referenced
// group depends on what it captured, so a second visit may succeed where the first failed.
type referenceRules struct {
	groups big.Int // a bit for each referenced group
	// Later visits can simply be forgotten each time that the group changes, unless it is inside an
	// alternation or a repetition. Then nothing is tracked from this instruction on.
	untrackedFrom int
}

func (r *referenceRules) saves(in *inst) bool {
	return in.op == opSave && r.groups.Bit(int(in.a/2)) != 0
}

func (m *Matcher) referenceRules() referenceRules {
	r := referenceRules{untrackedFrom: len(m.code)}
	if !m.backrefs {
		return r
	}
	for _, in := range m.code {
		if in.op == opBackref {
			r.groups.SetBit(&r.groups, int(in.a), 1)
		}
	}
	enter := -1
	for pc := range m.code {
		switch in := &m.code[pc]; {
		case in.op == opEnter:
			enter = pc
		case in.op == opLeave:
			enter = -1
		case enter >= 0 && r.saves(in):
			r.untrackedFrom = enter
			return r
		}
	}
	return r
}

// forgetVisits clears the rows after one, from an offset on.
func (m *Matcher) forgetVisits(row int32, at int) {
	for i := (at - m.base) >> 6 * m.rows; i < len(m.visited) && int(row)+1 < m.rows; i += m.rows {
		clear(m.visited[i+int(row)+1 : i+m.rows])
		m.steps++
	}
}

// word returns the word of the visited table for a row and an offset, and the offset's bit number.
func (m *Matcher) word(row int32, at int) (*uint64, int) {
	at -= m.base
	i := at>>6*m.rows + int(row)
	if i >= len(m.visited) {
		m.visited = append(m.visited, make([]uint64, (at>>6+1)*m.rows-len(m.visited))...)
	}
	return &m.visited[i], at & 63
}

// firstVisit records a visit to an instruction, and reports whether it is worth making.
func (m *Matcher) firstVisit(in *inst, at int) bool {
	if in.row < 0 {
		return true
	}
	word, bit := m.word(in.row, at)
	seen := *word&(1<<bit) != 0
	*word |= 1 << bit
	return !seen
}

// matchAt finds the longest match that begins at start. Visits made from earlier starts led
// nowhere, so they still count.
func (m *Matcher) matchAt(start int) (bool, error) {
	if passed := (start - m.base) >> 6; passed*m.rows*2 >= len(m.visited) {
		m.visited = slices.Delete(m.visited, 0, min(passed*m.rows, len(m.visited)))
		m.base += passed << 6
	}
	m.slots[0] = start
	longest := -1
	m.stack = m.stack[:0]
	for pc, at, ok := int32(0), start, true; ok; pc, at, ok = m.resume() {
		if end := m.follow(pc, at); end > longest {
			longest, m.slots[1] = end, end
			m.best = append(m.best[:0], m.slots...)
			if end == m.to || !m.newline && m.input[end] == '\n' {
				break
			}
		}
		m.steps += stepsPerPath
		if m.steps >= pollInterval {
			if err := m.poll(start); err != nil {
				return false, err
			}
		}
	}
	if m.exhausted() {
		return false, ErrTooComplex
	}
	return longest >= 0, nil
}

func (m *Matcher) exhausted() bool {
	return len(m.visited) > maxVisitedWords || len(m.stack) > maxFrames
}

func (m *Matcher) poll(start int) error {
	m.spent, m.steps = m.spent+int64(m.steps), 0
	reached := max(start, m.base+len(m.visited)/max(m.rows, 1)*64)
	if m.spent > baseSteps+stepsPerByte*int64(reached-m.from) {
		return ErrTooComplex
	}
	return m.ctx.Err()
}

// resume returns the next path to try.
func (m *Matcher) resume() (pc int32, at int, ok bool) {
	for len(m.stack) > 0 && !m.exhausted() {
		top := len(m.stack) - 1
		f := m.stack[top]
		m.stack = m.stack[:top]
		switch f.kind {
		case frameRestore:
			m.slots[f.pc] = f.lo
		case frameExits:
			slices.Sort(m.exits)
			for _, exit := range m.exits {
				m.try(f.pc, exit, exit)
			}
			m.exits = m.exits[:0]
		case frameTry:
			if f.lo < f.hi {
				f.hi = m.lastViable(f)
				if f.hi < f.lo {
					continue
				}
				m.try(f.pc, f.lo, f.hi-1)
			}
			return f.pc, f.hi, true
		}
	}
	return 0, 0, false
}

// lastViable skips the offsets of a frame at which the literal that comes next cannot begin.
func (m *Matcher) lastViable(f frame) int {
	pc := f.pc
	for m.code[pc].op == opSave {
		pc++
	}
	in := &m.code[pc]
	if in.op != opLiteral {
		return f.hi
	}
	literal, text := m.literals[in.a:in.b], m.input[:m.to]
	at, last := min(f.hi, len(text)-len(literal)), len(literal)-1
	for at >= f.lo && (text[at] != literal[0] || text[at+last] != literal[last]) {
		at--
	}
	m.steps += f.hi - max(at, f.lo)
	return at
}

func (m *Matcher) try(pc int32, lo, hi int) {
	if lo <= hi {
		m.stack = append(m.stack, frame{frameTry, pc, lo, hi})
	}
}

func (m *Matcher) save(slot int32, at int) {
	m.stack = append(m.stack, frame{kind: frameRestore, pc: slot, lo: m.slots[slot]})
	m.slots[slot] = at
}

// follow runs one path, leaving its alternatives on the stack. It returns the match's end, or -1.
func (m *Matcher) follow(pc int32, at int) int {
	text := m.input[:m.to]
	for ok := true; ok; pc++ {
		switch in := &m.code[pc]; in.op {
		case opByte:
			ok = at < len(text) && text[at] == byte(in.a)
			at++
		case opLiteral:
			ok = bytes.HasPrefix(text[at:], m.literals[in.a:in.b])
			at += int(in.b - in.a)
		case opRun:
			lo, hi := m.run(in, at)
			at = lo
			ok = lo == hi
			if !ok {
				m.try(pc+1, lo, hi)
			}
		case opLineStart:
			ok = at == m.from || text[at-1] == '\n'
		case opLineEnd:
			ok = at == len(text) || text[at] == '\n'
		case opWordStart, opWordEnd:
			before, after := at > m.from && ascii.IsWord(text[at-1]), at < len(text) && ascii.IsWord(text[at])
			ok = before != after && after == (in.op == opWordStart)
		case opBackref:
			start, end := m.slots[2*in.a], m.slots[2*in.a+1]
			ok = 0 <= start && start <= end && bytes.HasPrefix(m.original[at:m.to], m.original[start:end])
			at += end - start
			m.steps += max(end-start, 0) / 64
		case opSave:
			if ok = m.firstVisit(in, at); ok && in.row >= 0 {
				m.forgetVisits(in.row, at)
			}
			m.save(in.a, at)
		case opMark:
			m.save(in.b, at)
		case opSplit:
			if ok = m.firstVisit(in, at); ok {
				m.try(pc+in.a, at, at)
			}
		case opJump:
			pc += in.a - 1
		case opLoop:
			if ok = m.firstVisit(in, at) && !m.exhausted(); ok && at > m.slots[in.b] {
				m.try(pc+1, at, at)
				pc -= in.a + 1
				m.steps += stepsPerPath
			}
		case opEnter:
			// With back-references, groups inside matter, and LLVM too takes the first way through.
			if !m.backrefs {
				m.stack = append(m.stack, frame{kind: frameExits, pc: pc + in.a})
			}
		case opLeave:
			if ok = m.firstVisit(in, at); ok && !m.backrefs {
				m.exits, ok = append(m.exits, at), false
			}
		case opMatch:
			return at
		}
	}
	return -1
}

// run returns the offsets at which a run that begins at start may end, leaving out any that
// have been tried. There are none if lo > hi.
func (m *Matcher) run(in *inst, start int) (lo, hi int) {
	lo = start + int(in.a)
	if lo > m.to || m.span(in.set, start, lo) < lo {
		return lo, -1
	}
	if in.b != unbounded || in.row < 0 {
		if !m.firstVisit(in, start) {
			return lo, -1
		}
		limit := m.to
		if in.b != unbounded {
			limit = min(limit, start+int(in.b))
		}
		hi = m.span(in.set, lo, limit)
		m.steps += hi - lo
		return lo, hi
	}
	// Whoever tried an offset also tried the rest of the run, so stop at the first one visited.
	for at := lo; ; {
		word, bit := m.word(in.row, at)
		fresh := min(bits.TrailingZeros64(*word>>bit), 64-bit)
		if fresh == 0 || m.exhausted() {
			return lo, at - 1
		}
		end := m.span(in.set, at, min(at+fresh, m.to))
		*word |= (1<<min(end-at+1, fresh) - 1) << bit
		if end < at+fresh {
			return lo, end
		}
		at = end
		m.steps += stepsPerPath
	}
}

// span returns the first offset from at up to limit whose byte is not in set.
func (m *Matcher) span(set *byteSet, at, limit int) int {
	if set == &notNewline {
		if i := bytes.IndexByte(m.input[at:limit], '\n'); i >= 0 {
			return at + i
		}
		return limit
	}
	for at < limit && set.has(m.input[at]) {
		at++
	}
	return at
}
