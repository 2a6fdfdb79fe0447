package ir

import (
	"errors"
	"strings"
)

// Verify checks the operation and everything in it. The error holds one or more diagnostics.
func Verify(op *Op) error {
	if op.more != nil && op.more.memo == nil {
		op.more.memo = new([]any)
		defer func() { op.more.memo = nil }()
	}
	if err := verifyTree(op); err != nil {
		return err
	}
	return verifyDominance(op)
}

// VerifyMemo returns a T, zero at first, that the verifiers of all the operations near op share for
// the length of one [Verify]. It lets them walk long chains of definitions in linear time overall.
func VerifyMemo[T any](op *Op) *T {
	for ; op != nil; op = op.Parent() {
		if op.more != nil && op.more.memo != nil {
			memo := find[*T](*op.more.memo)
			if memo == nil {
				memo = new(T)
				*op.more.memo = append(*op.more.memo, memo)
			}
			return memo
		}
	}
	return new(T)
}

// VerifyShallow checks the operation, and takes those inside it to be valid each by itself.
func VerifyShallow(op *Op) error {
	if err := VerifyAlone(op); err != nil {
		return err
	}
	return verifyAfterRegions(op)
}

// verifyTree checks all but dominance. Isolated operations inside come last, and in parallel.
func verifyTree(op *Op) error {
	if err := VerifyAlone(op); err != nil {
		return err
	}
	var isolated []*Op
	for i, r := range op.Regions() {
		if r.len > 1 && op.Has(GraphRegions) {
			return op.Errorf("expects graph region #%d to have 0 or 1 blocks", i)
		}
		if r.first != nil && r.first.uses != nil {
			return Errorf(op.Loc, "entry block of region may not have predecessors")
		}
	}
	for _, r := range op.Regions() {
		for b := r.first; b != nil; b = b.next {
			if err := verifyBlock(b, &isolated); err != nil {
				return err
			}
		}
	}
	if len(isolated) > 0 {
		if err := verifyEach(isolated); err != nil {
			return err
		}
	}
	return verifyAfterRegions(op)
}

func verifyEach(ops []*Op) error {
	errs := make([]error, len(ops))
	Parallel(len(ops), func(i int) { errs[i] = Verify(ops[i]) })
	return errors.Join(errs...)
}

func verifyBlock(b *Block, isolated *[]*Op) error {
	needsTerminator := b.region.len > 1 || !b.Parent().MayHave(NoTerminator)
	last := b.Last()
	if last == nil {
		if needsTerminator {
			return Errorf(b.Parent().Loc, "empty block: expect at least a terminator")
		}
		return nil
	}
	for op := b.First(); op != last; op = op.next {
		if op.NumSuccessors() > 0 {
			return op.PlainErrorf("operation with block successors must terminate its parent block")
		}
	}
	for op := b.First(); op != nil; op = op.next {
		if op.Has(Isolated) && len(op.Regions()) > 0 {
			*isolated = append(*isolated, op)
		} else if err := verifyTree(op); err != nil {
			return err
		}
	}
	for i := range last.NumSuccessors() {
		if last.Successor(i).region != b.region {
			return last.Errorf("branching to block of a different region")
		}
	}
	if needsTerminator && !last.MayHave(Terminator) {
		err := last.PlainErrorf("block with no terminator, has ")
		err.Quote = last
		return err
	}
	return nil
}

func verifyAfterRegions(op *Op) error {
	def := op.Def
	if op.Has(Unregistered) {
		if d := def.dialect; d != nil && !d.UnknownOps {
			return op.PlainErrorf("unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations",
				op.Name(), d.Name)
		}
		return nil
	}
	if op.more != nil {
		if err := verifyRegionTraits(op); err != nil {
			return err
		}
	}
	for _, impl := range def.Impls {
		if checked, ok := impl.(CheckedLast); ok {
			if err := checked.CheckLast(op); err != nil {
				return err
			}
		}
	}
	if def.Infer != nil {
		if err := verifyInferred(op); err != nil {
			return err
		}
	}
	if def.VerifyRegions != nil {
		return def.VerifyRegions(op)
	}
	return nil
}

func verifyRegionTraits(op *Op) error {
	if want := op.Def.Terminator; want != "" {
		for _, r := range op.Regions() {
			if r.first != nil && r.first.Last().Name() != want {
				return op.Errorf("expects regions to end with '%s', found '%s'", want, r.first.Last().Name()).
					Note(op.Loc, "in custom textual format, the absence of terminator implies '%s'", want)
			}
		}
	}
	if op.Has(Isolated) {
		for _, r := range op.Regions() {
			if err := verifyIsolated(r, map[*Region]bool{}); err != nil {
				return err
			}
		}
	}
	if op.Has(SymbolTable) {
		return verifySymbolTable(op)
	}
	return nil
}

// verifyIsolated checks that r uses no value from outside an isolated region. inside has the
// regions from that one down to r's parent, so that a deep nest costs no more than a flat one.
func verifyIsolated(r *Region, inside map[*Region]bool) error {
	for op := range r.Ops() {
		for i := range op.operands {
			v := op.operands[i].value
			if from := v.Region(); from != r && !inside[from] {
				top := r
				for inside[top.ParentRegion()] {
					top = top.ParentRegion()
				}
				if !top.Contains(from) { // if it does, the dominance check has the better message
					return op.Errorf("using value defined outside the region").
						Note(top.parent.Loc, "required by region isolation constraints")
				}
			}
		}
		if op.more == nil || op.Has(Isolated) {
			continue
		}
		inside[r] = true
		for _, nested := range op.Regions() {
			if err := verifyIsolated(nested, inside); err != nil {
				return err
			}
		}
		delete(inside, r)
	}
	return nil
}

func verifyDominance(root *Op) error {
	for pending := []*Op{root}; len(pending) > 0; {
		holder := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, r := range holder.Regions() {
			for b := r.first; b != nil; b = b.next {
				reachable := b.Reachable()
				for op := b.First(); op != nil; op = op.next {
					for i := 0; reachable && i < len(op.operands); i++ {
						if !op.operands[i].value.Dominates(op) {
							return dominanceError(op, i)
						}
					}
					if len(op.Regions()) > 0 && !op.Has(Isolated) {
						pending = append(pending, op)
					}
				}
			}
		}
	}
	return nil
}

func dominanceError(op *Op, operand int) error {
	err := op.PlainErrorf("operand #%d does not dominate this use", operand)
	v := op.Operand(operand)
	here, there := op.ParentRegion(), v.Region()
	if there.Parent() == nil {
		return err.Note(v.Loc(), "operand defined here (by an operation or block that has been erased)")
	}
	where := "neither in a parent nor in a child region"
	switch {
	case v.op != nil && v.Block() == op.Block():
		where = "in the same block"
	case here == there:
		where = "in the same region"
	case there.Contains(here):
		where = "in a parent region"
	case here.Contains(there):
		where = "in a child region"
	}
	if v.op != nil {
		if strings.HasPrefix(where, "neither") {
			where = "is " + where
		}
		return err.Note(v.op.Loc, "operand defined here (op %s)", where)
	}
	return err.Note(there.parent.Loc, "operand defined as a block argument (block #%d %s)", v.Block().Index(), where)
}
