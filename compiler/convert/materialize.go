package convert

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// cast is an unrealized cast that the driver has inserted.
type cast struct {
	op       *ir.Op
	key      castKey
	original ir.Type // of the value that it stands for
}

// castKey names a cast by its first input, the number of inputs and its first result's type, which
// decide the rest.
type castKey struct {
	from   *ir.Value
	inputs int
	to     ir.Type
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
	key := castKey{v, len(current), types[0]}
	if len(current) > 0 {
		key.from = current[0]
	}
	results := r.cached[key]
	if len(results) != len(types) {
		// The way back to the original type starts from the converted form, if that is already built.
		if whole := r.cached[castKey{key.from, key.inputs, r.types[v.Type()]}]; len(whole) == 1 && types[0] == v.Type() {
			current = whole
		}
		op := ir.NewOp(ir.UnrealizedCast, loc, ir.Spec{Operands: current, Types: types})
		var b ir.Builder
		b.SetAfterValue(lastDefined(current, v))
		b.Insert(op)
		if r.cached == nil {
			r.cached = map[castKey][]*ir.Value{}
		}
		results = op.Results()
		r.casts, r.cached[key] = append(r.casts, cast{op, key, v.Type()}), results
	}
	return append(values[:start], results...)
}

// discardCasts removes the casts made since mark for a pattern that has declined, since the order in
// which casts are made shows in the output.
func (r *Rewriter) discardCasts(mark int) {
	for n := len(r.casts); n > mark && r.casts[n-1].op.Unused(); n-- {
		r.casts[n-1].op.Erase()
		delete(r.cached, r.casts[n-1].key)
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
	err = errors.Join(err, r.finishCasts())
	for _, op := range r.gone.Keys() {
		if !op.Unused() && err == nil {
			err = op.PlainErrorf("failed to legalize operation '%s': it was erased while its result is still used", op.Name())
		}
	}
	r.replaced.Reset()
	r.gone.Reset()
	r.casts, r.cached, r.resigned = r.casts[:0], nil, r.resigned[:0]
	return err
}

func (r *Rewriter) finishCasts() error {
	ops := make([]*ir.Op, 0, len(r.casts))
	for _, c := range r.casts {
		ops = append(ops, c.op)
	}
	Reconcile(ops)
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
