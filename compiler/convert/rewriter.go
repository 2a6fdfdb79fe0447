package convert

import (
	"context"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Rewriter is what a pattern builds with. Its Replace and Erase must be used in place of ir's.
type Rewriter struct {
	*ir.Builder
	Context context.Context
	Symbols ir.Symbols // kept current for the symbols that patterns create

	// In has the converted operands of the operation, and Lists the same for each original operand.
	// They differ only where Types.Expand applies. Both hold until the pattern returns.
	In    []*ir.Value
	Lists [][]*ir.Value

	conversion  *Conversion
	root        *ir.Op
	types       map[ir.Type]ir.Type
	last        struct{ from, to ir.Type } // the latest entry of types
	op          *ir.Op
	created     []*ir.Op
	unfolded    snapshot
	known       []ir.Attr // scratch for folding
	depth       int
	touched     bool // a fold or a pattern has been applied
	keptFragile bool // see Fragile
	trying      bool // a fold's constant is being converted, and may turn out not to be

	replaced sidetable.Table[*ir.Value, replacement]
	gone     sidetable.Table[*ir.Op, struct{}] // replaced or erased, or inside one that is
	casts    []cast
	cached   map[*ir.Value]int32 // for each first input, its latest cast's position in casts, from 1
	resigned []resignedBlock
	renamed  []renaming
}

// replacement is what stands for a value: one other, or else any number.
type replacement struct {
	one  *ir.Value
	many []*ir.Value
}

// Type returns the converted form of a type, or nil if it has none.
func (r *Rewriter) Type(t ir.Type) ir.Type {
	if function, ok := t.(*ir.FunctionType); ok && r.conversion.structural && r.root.Has(ir.SymbolTable) {
		return r.functionType(function)
	}
	convert := r.conversion.Types.Convert
	if convert == nil {
		return t
	}
	if t == r.last.from {
		return r.last.to
	}
	converted, ok := r.types[t]
	if !ok {
		converted = convert(t)
		r.types[t] = converted
	}
	r.last.from, r.last.to = t, converted
	return converted
}

// Types converts a list of types, which may change its length.
func (r *Rewriter) Types(types []ir.Type) (converted []ir.Type, err error) {
	for _, t := range types {
		if converted, err = r.appendType(converted, t); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func (r *Rewriter) appendType(types []ir.Type, t ir.Type) ([]ir.Type, error) {
	if expand := r.conversion.Types.Expand; expand != nil {
		if many, ok := expand(t); ok {
			return append(types, many...), nil
		}
	}
	if converted := r.Type(t); converted != nil {
		return append(types, converted), nil
	}
	return nil, fmt.Errorf("the type '%v' has no converted form", t)
}

func (r *Rewriter) convertOperands(op *ir.Op) error {
	r.In, r.Lists = r.In[:0], r.Lists[:0]
	for i := range op.NumOperands() {
		var buffer [2]ir.Type
		v, start := op.Operand(i), len(r.In)
		types, err := r.appendType(buffer[:0], v.Type())
		if err != nil {
			return err
		}
		r.In = r.appendAs(r.In, v, types, op.Loc)
		r.Lists = append(r.Lists, slices.Clip(r.In[start:]))
	}
	return nil
}

// Group returns the converted operands of the named slot, in a new slice.
func (r *Rewriter) Group(name string) []*ir.Value { return r.span(r.op.GroupSpan(name)) }

// Get returns the converted operand of the named slot, or nil if it is optional and absent.
func (r *Rewriter) Get(name string) *ir.Value {
	if start, n := r.op.GroupSpan(name); n > 0 {
		return r.Lists[start][0]
	}
	return nil
}

// SuccessorOperands returns the converted operands for successor i, in a new slice.
func (r *Rewriter) SuccessorOperands(i int) []*ir.Value { return r.span(r.op.SuccessorSpan(i)) }

func (r *Rewriter) span(start, n int) []*ir.Value { return slices.Concat(r.Lists[start : start+n]...) }

// Value returns any value in its converted type, or nil if that is not exactly one type.
func (r *Rewriter) Value(v *ir.Value) *ir.Value {
	t := r.Type(v.Type())
	if t == nil {
		return nil
	}
	return r.ValueAs(v, t)
}

// ValueAs returns what stands for a value, through a cast if that does not have type t.
func (r *Rewriter) ValueAs(v *ir.Value, t ir.Type) *ir.Value {
	var buffer [1]*ir.Value
	return r.appendAs(buffer[:0], v, []ir.Type{t}, r.Loc)[0]
}

// Current returns what stands for a value now, in whatever types.
func (r *Rewriter) Current(v *ir.Value) []*ir.Value { return r.appendCurrent(nil, v) }

func (r *Rewriter) appendCurrent(values []*ir.Value, v *ir.Value) []*ir.Value {
	for {
		with, ok := r.replaced.Lookup(v)
		switch {
		case !ok:
			return append(values, v)
		case with.one != nil:
			v = with.one
			continue
		}
		for _, part := range with.many {
			values = r.appendCurrent(values, part)
		}
		return values
	}
}

// ReplaceValue makes any number of values, of any types, stand for another.
func (r *Rewriter) ReplaceValue(v *ir.Value, with ...*ir.Value) {
	var buffer [2]*ir.Value
	switch {
	case len(with) != 1:
		r.replaced.Set(v, replacement{many: slices.Clone(with)})
	case with[0] == nil:
		r.replaced.Set(v, replacement{})
	case slices.Contains(r.appendCurrent(buffer[:0], with[0]), v): // only a graph or dead code has such a cycle
	default:
		r.replaced.Set(v, replacement{one: with[0]})
	}
}

// Replace makes each value stand for the result at the same position, and erases op.
func (r *Rewriter) Replace(op *ir.Op, with ...*ir.Value) {
	if len(with) != op.NumResults() {
		panic(fmt.Sprintf("convert: '%s' has %d results and %d replacements", op.Name(), op.NumResults(), len(with)))
	}
	for i := range with {
		r.ReplaceValue(op.Result(i), with[i:i+1]...)
	}
	r.Erase(op)
}

// ReplaceOp replaces op by the results of another operation.
func (r *Rewriter) ReplaceOp(op, with *ir.Op) { r.Replace(op, with.Results()...) }

// Erase erases an operation. One with no results leaves its block at once. Any other stays until
// the end, by when its results must be replaced or unused.
func (r *Rewriter) Erase(op *ir.Op) {
	for inner := range op.All() {
		r.gone.Set(inner, struct{}{})
	}
	if op.NumResults() > 0 {
		return
	}
	if r.Before == op {
		r.Before = op.Next()
	}
	for i := range op.NumSuccessors() {
		op.SetSuccessor(i, nil)
	}
	op.Detach()
}

// InlineBlock moves a block's operations, its terminator included, into another block, before an
// operation or else last, and removes the block. Args stand for its arguments.
func (r *Rewriter) InlineBlock(from, into *ir.Block, before *ir.Op, args ...*ir.Value) {
	for i, arg := range from.Args() {
		r.ReplaceValue(arg, args[i])
	}
	into.Splice(from, before)
	from.Detach()
}
