package convert

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// cast is an unrealized cast that the driver has inserted.
type cast struct {
	op       *ir.Op
	original ir.Type   // of the value that it stands for
	from     *ir.Value // its first input
	inputs   int32
	older    int32 // the position, from 1, of the previous cast from that value
}

// findCast returns the results of the cast with this first input, number of inputs and first
// result's type, which decide the rest; or nil.
func (r *Rewriter) findCast(from *ir.Value, inputs int32, to ir.Type) []*ir.Value {
	for i := r.cached[from]; i > 0; i = r.casts[i-1].older {
		if c := &r.casts[i-1]; c.inputs == inputs && c.op.Result(0).Type() == to {
			return c.op.Results()
		}
	}
	return nil
}

// appendAs appends what stands for v, with the given types. A cast is shared by all of its users,
// so it goes just after the values that it converts.
func (r *Rewriter) appendAs(values []*ir.Value, v *ir.Value, types []ir.Type, loc ir.Loc) []*ir.Value {
	start := len(values)
	values = r.appendCurrent(values, v)
	current := values[start:]
	if slices.EqualFunc(current, types, func(v *ir.Value, t ir.Type) bool { return v.Type() == t }) {
		return values
	}
	if len(types) == 0 {
		return values[:start]
	}
	from, inputs := v, int32(len(current))
	if len(current) > 0 {
		from = current[0]
	}
	results := r.findCast(from, inputs, types[0])
	if len(results) != len(types) {
		// The way back to the original type starts from the converted form, if that is already built.
		if whole := r.findCast(from, inputs, r.types[v.Type()]); len(whole) == 1 && types[0] == v.Type() {
			current = whole
		}
		op := ir.NewOp(ir.UnrealizedCast, loc, ir.Spec{Operands: current, Types: types})
		var b ir.Builder
		b.SetAfterValue(lastDefined(current, v))
		b.Insert(op)
		if r.cached == nil {
			r.cached = map[*ir.Value]int32{}
		}
		results = op.Results()
		r.casts = grow.Append(r.casts, cast{op, v.Type(), from, inputs, r.cached[from]})
		r.cached[from] = int32(len(r.casts))
	}
	return append(values[:start], results...)
}

// discardCasts removes the casts made since mark for a pattern that has declined, since the order in
// which casts are made shows in the output.
func (r *Rewriter) discardCasts(mark int) {
	for n := len(r.casts); n > mark && r.casts[n-1].op.Unused(); n-- {
		r.casts[n-1].op.Erase()
		r.cached[r.casts[n-1].from] = r.casts[n-1].older
		r.casts = r.casts[:n-1]
	}
}

// lastDefined returns the value that the others dominate, or fallback if there are none.
func lastDefined(values []*ir.Value, fallback *ir.Value) *ir.Value {
	if len(values) == 0 {
		return fallback
	}
	last := values[0]
	for _, v := range values[1:] {
		if v.Op() != nil && last.Dominates(v.Op()) || v.Block() != last.Block() && last.Block().Dominates(v.Block()) {
			last = v
		}
	}
	return last
}

// commit carries out the recorded replacements.
func (r *Rewriter) commit() (err error) {
	r.commitRenamings()
	var edits ir.EdgeEdits
	for _, s := range r.resigned {
		err = errors.Join(err, r.convertEdges(&edits, s))
	}
	edits.Apply()
	for _, op := range r.gone.Keys() {
		for i := range op.NumOperands() {
			op.SetOperand(i, nil)
		}
	}
	var buffer [1]*ir.Value
	for _, v := range r.replaced.Keys() {
		if !v.Unused() {
			v.ReplaceUses(r.appendAs(buffer[:0], v, []ir.Type{v.Type()}, v.Loc())[0])
		}
	}
	for _, op := range r.gone.Keys() {
		op.DropReferences()
		op.Detach()
	}
	r.cached = nil
	err = errors.Join(err, r.finishCasts())
	for _, op := range r.gone.Keys() {
		if !op.Unused() && err == nil {
			err = op.PlainErrorf("failed to legalize operation '%s': it was erased while its result is still used", op.Name())
		}
	}
	r.replaced.Reset()
	r.gone.Reset()
	r.casts, r.resigned = r.casts[:0], r.resigned[:0]
	return err
}

func (r *Rewriter) finishCasts() error {
	ops := make([]*ir.Op, 0, len(r.casts))
	for _, c := range r.casts {
		ops = append(ops, c.op)
	}
	reconcile(ops)
	for _, c := range r.casts {
		if c.op.Block() == nil {
			continue
		}
		if c.op.NumOperands() == 0 {
			return ir.Errorf(c.op.Loc, "failed to legalize unresolved materialization from () to (%s) that remained live after conversion",
				ir.QuoteTypes(c.op.ResultTypes()))
		}
		if build := r.conversion.Types.Materialize; build != nil && c.op.NumResults() == 1 {
			if v := build(ir.Before(c.op), c.op.Operands(), c.op.Type(), c.original); v != nil {
				c.op.ReplaceUses(v)
				c.op.Erase()
			}
		}
	}
	return nil
}
