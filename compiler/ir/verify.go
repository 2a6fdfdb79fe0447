package ir

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
)

// Verify checks the operation and everything in it. The error holds one or more diagnostics.
func Verify(op *Op) error { return new(verifier).verify(op) }

// verifier checks one isolated operation. Walking a large function costs more than the checks do,
// so its first walk also notes what the later ones would find. Those put errors in MLIR's order,
// and run only if there may be any.
type verifier struct {
	path        []step // from the root down to the current operation
	strayUse    bool   // some operand's definition does not dominate it, or lies outside the root
	symbolUsers []*Op  // those that no symbol table has checked yet
	memo        []any  // for VerifyMemo
}

// A step is one level of the path: a region, and the operation in it that is being verified.
type step struct {
	region *Region
	op     *Op
}

func (v *verifier) verify(op *Op) error {
	if op.more != nil && op.more.memo == nil {
		v.memo = nil
		op.more.memo = &v.memo
		defer func() { op.more.memo = nil }()
	}
	if err := v.tree(op); err != nil || !v.strayUse {
		return err
	}
	return verifyDominance(op)
}

// isAvailable reports whether a value's definition is within the root and dominates the current operation.
func (v *verifier) isAvailable(value *Value) bool {
	region := value.Region()
	for i := len(v.path) - 1; i >= 0; i-- {
		if v.path[i].region == region {
			return value.Dominates(v.path[i].op)
		}
	}
	return false
}

// VerifyMemo returns a T, zero at first, that the verifiers of all the operations near op share for
// the length of one [Verify]. It lets them walk long chains of definitions in linear time overall.
func VerifyMemo[T any](op *Op) *T {
	for ; op != nil; op = op.Parent() {
		if op.more != nil && op.more.memo != nil {
			return memoIn[T](op.more.memo)
		}
	}
	return new(T)
}

func memoIn[T any](list *[]any) *T {
	memo := find[*T](*list)
	if memo == nil {
		memo = new(T)
		*list = append(*list, memo)
	}
	return memo
}

// VerifyShallow checks the operation, and takes those inside it to be valid each by itself.
func VerifyShallow(op *Op) error {
	if err := VerifyAlone(op); err != nil {
		return err
	}
	v := verifier{strayUse: true}
	if op.Has(SymbolTable) {
		v.symbolUsers = symbolUsersIn(op)
	}
	return v.afterRegions(op, 0)
}

// tree checks all but dominance. Isolated operations inside come last, and in parallel.
func (v *verifier) tree(op *Op) error {
	if err := VerifyAlone(op); err != nil {
		return err
	}
	if op.Def.VerifySymbols != nil {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	var isolated []*Op
	firstUser := len(v.symbolUsers)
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
			if err := v.block(b, &isolated); err != nil {
				return err
			}
		}
	}
	if len(isolated) > 0 {
		if err := v.verifyEach(isolated); err != nil {
			return err
		}
	}
	return v.afterRegions(op, firstUser)
}

func (v *verifier) verifyEach(ops []*Op) error {
	// Neighbours share a verifier, as setting one up takes as long as checking a tiny function.
	share := 1 + len(ops)/256
	errs, users := make([]error, len(ops)), make([][]*Op, (len(ops)+share-1)/share)
	parallel.For(len(users), func(group int) {
		var inner verifier
		for i := group * share; i < min((group+1)*share, len(ops)); i++ {
			inner.path, inner.strayUse = inner.path[:0], false
			errs[i] = inner.verify(ops[i])
		}
		users[group] = inner.symbolUsers
	})
	for _, some := range users {
		v.symbolUsers = append(v.symbolUsers, some...)
	}
	return errors.Join(errs...)
}

func (v *verifier) block(b *Block, isolated *[]*Op) error {
	needsTerminator := b.region.len > 1 || !b.Parent().MayHave(NoTerminator)
	last := b.Last()
	if last == nil {
		if needsTerminator {
			return Errorf(b.Parent().Loc, "empty block: expect at least a terminator")
		}
		return nil
	}
	depth := len(v.path)
	v.path = append(v.path, step{region: b.region})
	for op := b.First(); op != nil; op = op.next {
		if op != last && op.NumSuccessors() > 0 {
			return earlyBranch(b)
		}
		v.path[depth].op = op
		for i := 0; i < op.NumOperands() && !v.strayUse; i++ {
			v.strayUse = op.uses()[i].value == nil || !v.isAvailable(op.uses()[i].value)
		}
		if op.Has(Isolated) && len(op.Regions()) > 0 {
			*isolated = append(*isolated, op)
		} else if err := v.tree(op); err != nil {
			return cmp.Or(earlyBranch(b), err)
		}
	}
	v.path = v.path[:depth]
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

// earlyBranch returns the error for a branch before the end of a block, which outranks any other.
func earlyBranch(b *Block) error {
	for op := b.First(); op != b.Last(); op = op.next {
		if op.NumSuccessors() > 0 {
			return op.PlainErrorf("operation with block successors must terminate its parent block")
		}
	}
	return nil
}

// afterRegions finishes the check of an operation, within which lie the symbol users from firstUser on.
func (v *verifier) afterRegions(op *Op, firstUser int) error {
	def := op.Def
	if op.Has(Unregistered) {
		if d := def.dialect; d != nil && !d.UnknownOps {
			return op.PlainErrorf("unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations",
				op.Name(), d.Name)
		}
		return nil
	}
	if op.more != nil {
		if err := v.regionTraits(op, firstUser); err != nil {
			return err
		}
	}
	for _, impl := range op.impls() {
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

func (v *verifier) regionTraits(op *Op, firstUser int) error {
	if want := op.Def.Terminator; want != "" {
		for _, r := range op.Regions() {
			if r.first != nil && r.first.Last().Name() != want {
				return op.Errorf("expects regions to end with '%s', found '%s'", want, r.first.Last().Name()).
					Note(op.Loc, "in custom textual format, the absence of terminator implies '%s'", want)
			}
		}
	}
	if op.Has(Isolated) && v.strayUse {
		for _, r := range op.Regions() {
			if err := verifyIsolated(r, map[*Region]bool{}); err != nil {
				return err
			}
		}
	}
	if op.Has(SymbolTable) {
		users := v.symbolUsers[firstUser:]
		v.symbolUsers = v.symbolUsers[:firstUser]
		return verifySymbolTable(op, users)
	}
	return nil
}

// verifyIsolated checks that r uses no value from outside an isolated region. inside has the
// regions from that one down to r's parent, so that a deep nest costs no more than a flat one.
func verifyIsolated(r *Region, inside map[*Region]bool) error {
	for op := range r.Ops() {
		for i := range op.uses() {
			v := op.uses()[i].value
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
					for i := 0; reachable && i < op.NumOperands(); i++ {
						if !op.uses()[i].value.Dominates(op) {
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
