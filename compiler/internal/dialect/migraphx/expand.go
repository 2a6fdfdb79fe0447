package migraphx

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// meaning is the interface of an operation that can be expanded. It builds the logical result.
type meaning func(e *expansion) *ir.Value

// expansion is the building of one operation's linalg.
type expansion struct {
	*ir.Builder
	op  *ir.Op
	in  []*ir.Value // the operands, as logical tensors
	out *ShapedType
}

// maxElements keeps every size and offset that an expansion computes far from overflow.
const maxElements = 1 << 40

// CanExpand returns the reason why a verified operation cannot be expanded, or nil.
func CanExpand(op *ir.Op) error {
	for _, t := range append(op.OperandTypes(), op.Type()) {
		n, ok := ir.NumElements(t)
		switch {
		case !ir.HasStaticShape(t):
			return op.Errorf("has the dynamic shape '%v': only static shape is supported for now", t)
		case !ok || n > maxElements:
			return op.Errorf("has the type '%v', with more than %d elements", t, int64(maxElements))
		case !ir.IsIntOrFloat(ir.ElemOrSelf(t)):
			return op.Errorf("has elements of type '%v': only integers and floats are supported", ir.ElemOrSelf(t))
		}
	}
	if !paddedFits(op) {
		return op.Errorf("has more than %d elements once it is padded", int64(maxElements))
	}
	if value := op.FindAttr("value"); op.Has(ir.ConstantLike) && !ir.Is[*ir.DenseAttr](value) &&
		value.(ir.TypedAttr).Type() != ir.Type(TypeOf(op.Result(0)).Logical()) {
		return op.Errorf("has a value that is neither dense nor a tensor of signless elements")
	}
	return nil
}

// Expand builds what an operation other than a marker computes, from and to logical tensors.
// [CanExpand] must allow it.
func Expand(b *ir.Builder, op *ir.Op, operands []*ir.Value) *ir.Value {
	e := &expansion{b, op, operands, TypeOf(op.Result(0))}
	if slices.Contains(e.out.shape, 0) {
		return e.empty()
	}
	return ir.As[meaning](op)(e)
}

// runExpansion runs an operation as a call to a function that holds its expansion.
var runExpansion = interp.Prepare(func(op *ir.Op) interp.Do {
	if err := CanExpand(op); err != nil {
		return func(x interp.Step) { x.Unsupported("%s", ir.Diagnostics(err, op.Loc)[0].Message) }
	}
	inputs := make([]ir.Type, op.NumOperands())
	for i := range inputs {
		inputs[i] = TypeOf(op.Operand(i)).Logical()
	}
	b := ir.AtEnd(ir.NewBlock(), op.Loc)
	function := fn.NewFunc(b, op.Name(), inputs, []ir.Type{TypeOf(op.Result(0)).Logical()})
	b.SetEnd(function.Region(0).AddBlock(inputs...))
	b.Do(fn.Return, Expand(b, op, function.Body().Args()))
	return func(x interp.Step) { x.Outs(x.Call(function, x.Ins())) }
})

func expandLiteral(e *expansion) *ir.Value {
	dense, ok := e.op.Attr("value").(*ir.DenseAttr)
	if !ok {
		return arith.NewConstant(e.Builder, e.op.Attr("value").(ir.TypedAttr))
	}
	return arith.NewConstant(e.Builder, ir.Must(ir.Dense(e.out.Logical(), dense.Data())))
}

// elem returns the element type of an operand, with its sign.
func (e *expansion) elem(operand int) ir.Type { return elemOf(e.op.Operand(operand)) }

func isUnsigned(t ir.Type) bool { return ir.IsUnsignedInt(t) || ir.IsInt(t) && ir.BitWidth(t) == 1 }

// NewEmpty builds a tensor of a static shape, with no defined element.
func NewEmpty(b *ir.Builder, shape []int64, elem ir.Type) *ir.Value {
	return tensor.NewEmpty(b, shaped.Indexes(shape...), signless(elem))
}

func (e *expansion) empty() *ir.Value { return NewEmpty(e.Builder, e.out.shape, e.out.elem) }

func (e *expansion) zeros(shape []int64) *ir.Value {
	return arith.NewZero(e.Builder, tensorOf(shape, e.out.elem))
}

// named applies one of linalg's elementwise operations, to give a tensor like the result.
func (e *expansion) named(name string, inputs ...*ir.Value) *ir.Value {
	return linalg.New(e.Builder, linalg.Named(name), inputs, e.empty())
}

// each computes a tensor element by element. Inputs of other shapes are broadcast to it.
func (e *expansion) each(shape []int64, elem ir.Type, inputs []*ir.Value, body func(x []*ir.Value) *ir.Value) *ir.Value {
	var maps []*affinemap.Map
	for _, input := range inputs {
		from := shapeOf(input)
		first := len(shape) - len(from)
		exprs := affinemap.Dims(first, len(shape))
		for i, length := range from {
			if length != shape[first+i] {
				exprs[i] = affinemap.Const(0)
			}
		}
		maps = append(maps, affinemap.New(len(shape), 0, exprs...))
	}
	return linalg.NewGeneric(e.Builder, append(maps, affinemap.Identity(len(shape))), inputs, NewEmpty(e.Builder, shape, elem), body)
}

// pointwise computes each element of the result from those of the operands.
func (e *expansion) pointwise(body func(x []*ir.Value) *ir.Value) *ir.Value {
	return e.each(e.out.shape, e.out.elem, e.in, body)
}

// cast converts a signless scalar between two types whose signs count.
func (e *expansion) cast(x *ir.Value, from, to ir.Type) *ir.Value {
	signed := !isUnsigned(from) && (ir.IsInt(from) || !isUnsigned(to))
	if converted := linalg.Convert(e.Builder, x, signless(to), signed); converted != nil {
		return converted
	}
	// Two floats of one width meet in a wider one.
	return linalg.Convert(e.Builder, linalg.Convert(e.Builder, x, ir.F64, true), to, true)
}

// converted is cast for each element of a tensor.
func (e *expansion) converted(v *ir.Value, from, to ir.Type) *ir.Value {
	if signless(from) == signless(to) {
		return v
	}
	return e.each(shapeOf(v), to, []*ir.Value{v}, func(x []*ir.Value) *ir.Value { return e.cast(x[0], from, to) })
}

// byKind picks the operation for an element type.
func byKind(t ir.Type, float, signed, unsigned *ir.OpDef) *ir.OpDef {
	switch {
	case ir.IsFloat(t):
		return float
	case isUnsigned(t):
		return unsigned
	}
	return signed
}

// oneGroup is the reassociation that makes one dimension of all.
func oneGroup(rank int) shaped.Groups { return shaped.Groups{linalg.Others(rank, nil)} }

// Flatten builds the one-dimensional tensor with the elements of a static one.
func Flatten(b *ir.Builder, v *ir.Value) *ir.Value {
	if rank := len(shapeOf(v)); rank > 0 {
		return tensor.NewCollapse(b, v, oneGroup(rank))
	}
	return tensor.NewExpand(b, v, nil, shaped.Indexes(1))
}

// Unflatten is the inverse of [Flatten].
func Unflatten(b *ir.Builder, v *ir.Value, shape []int64) *ir.Value {
	if len(shape) == 0 {
		return tensor.NewCollapse(b, v, nil)
	}
	return tensor.NewExpand(b, v, oneGroup(len(shape)), shaped.Indexes(shape...))
}

// reshape gives a tensor another shape of as many elements, in one step where one will do.
func reshape(b *ir.Builder, v *ir.Value, shape []int64) *ir.Value {
	from := shapeOf(v)
	if slices.Equal(from, shape) {
		return v
	}
	if groups, ok := shaped.InferGroups(from, shape); ok && len(from) > len(shape) {
		return tensor.NewCollapse(b, v, groups)
	}
	if groups, ok := shaped.InferGroups(shape, from); ok && len(from) < len(shape) {
		return tensor.NewExpand(b, v, groups, shaped.Indexes(shape...))
	}
	return Unflatten(b, Flatten(b, v), shape)
}

// Stretch builds the broadcast of a static tensor, whose dimensions are those of shape from first
// on, or have length 1.
func Stretch(b *ir.Builder, v *ir.Value, first int, shape []int64) *ir.Value {
	if slices.Equal(shapeOf(v), shape) {
		return v
	}
	var kept []int64
	for i, length := range shapeOf(v) {
		if length != 1 {
			kept = append(kept, int64(first+i))
		}
	}
	if len(kept) < len(shapeOf(v)) {
		v = Unflatten(b, Flatten(b, v), linalg.Permuted(shape, kept))
	}
	return linalg.NewBroadcast(b, v, NewEmpty(b, shape, elemOf(v)), linalg.Others(len(shape), kept))
}

// Permute builds the transpose of a static tensor.
func Permute(b *ir.Builder, v *ir.Value, permutation []int64) *ir.Value {
	return linalg.NewTranspose(b, v, NewEmpty(b, linalg.Permuted(shapeOf(v), permutation), elemOf(v)), permutation)
}

// Window returns the slice of consecutive elements with these offsets, or none, and sizes.
func Window(offsets, sizes []int64) shaped.Slice {
	if offsets == nil {
		offsets = make([]int64, len(sizes))
	}
	return shaped.Slice{Offsets: shaped.Indexes(offsets...), Sizes: shaped.Indexes(sizes...), Strides: shaped.Repeat(1, len(sizes))}
}
