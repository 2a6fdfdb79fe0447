package interp

import "slices"

// operands returns the slots that an instruction reads and those that it sets.
func (in *instr) operands() (reads, sets []slot) {
	switch in.code {
	case word, choose:
		return []slot{in.a, in.b, in.c}, []slot{in.dst}
	case displace:
		return []slot{in.a, in.b}, []slot{in.dst}
	case move:
		return []slot{in.a}, []slot{in.dst}
	case check, defined:
		return append([]slot{in.a}, in.general.in...), nil
	case branch, jumpByTable:
		return []slot{in.a}, nil
	case run, leave:
		return in.general.in, in.general.out
	}
	return nil, nil
}

// maxLiveness bounds the size of liveSlots' answer.
const maxLiveness = 1 << 21

// liveSlots returns, for each instruction, the slots other than constants whose values it or a later
// one needs. What a region needs from outside, its operation needs too. It returns nil if they are too many.
func (f *function) liveSlots() [][]slot {
	before := make([][]int32, len(f.code))
	type region struct {
		owner int32 // the position of its operation
		args  []slot
	}
	entered := make([]*region, len(f.code))
	uses, sets := make([][]int32, len(f.initial)), make([][]int32, len(f.initial))
	for at := range int32(len(f.code)) {
		in := &f.code[at]
		for _, next := range f.successors(at) {
			before[next] = append(before[next], at)
		}
		read, set := in.operands()
		for _, s := range read {
			uses[s] = append(uses[s], at)
		}
		for _, s := range set {
			sets[s] = append(sets[s], at)
		}
		if in.general != nil {
			for _, b := range in.general.bodies {
				entered[b.start] = &region{at, b.args}
			}
		}
	}
	live, setter, total := make([][]slot, len(f.code)), make([]slot, len(f.code)), 0
	for s := range slot(len(f.initial)) {
		if f.isConstant[s] {
			continue
		}
		for _, at := range sets[s] {
			setter[at] = s + 1
		}
		for pending := uses[s]; len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if n := len(live[at]); n > 0 && live[at][n-1] == s {
				continue
			}
			live[at] = append(live[at], s)
			total++
			for _, from := range before[at] {
				if setter[from] != s+1 {
					pending = append(pending, from)
				}
			}
			if r := entered[at]; r != nil && !slices.Contains(r.args, s) {
				pending = append(pending, r.owner)
			}
		}
		if total > maxLiveness {
			return nil
		}
	}
	return live
}
