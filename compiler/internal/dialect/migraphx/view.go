package migraphx

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// ofOne declares an operation of one operand, whose element type it keeps. Each attribute is a list
// of integers, but for "axis".
func ofOne(name string, verify func(*ir.Op) error, m meaning, attrs ...string) *ir.OpDef {
	def := &ir.OpDef{Name: name, Operands: ir.Slots(anyShaped, "input"), Rules: []ir.TypeRule{sameElems("input", "output")}, Verify: verify}
	for _, attr := range attrs {
		kind := ir.I64ListKind
		if attr == "axis" {
			kind = ir.I64Kind
		}
		def.Attrs = append(def.Attrs, ir.Required(attr, kind))
	}
	return declare(def, m)
}

func viewOps() []*ir.OpDef {
	return []*ir.OpDef{
		ofOne("transpose", verifyTranspose, expandTranspose, "permutation"),
		ofOne("reshape", verifyReshape, expandReshape, "dims"),
		ofOne("slice", verifySlice, expandSlice, "axes", "ends", "starts"),
		ofOne("broadcast", verifyBroadcast, expandBroadcast, "axis", "out_lens"),
		ofOne("multibroadcast", verifyBroadcast, expandBroadcast, "out_lens"),
	}
}

// Repeats reports whether a value is the same all along one dimension, as far as the operation that
// defines it and the strides of that operation's operands show.
func Repeats(v *ir.Value, dim int) bool {
	op := v.Op()
	repeats := func(v *ir.Value, dim int) bool { return dim < 0 || shapeOf(v)[dim] == 1 || TypeOf(v).strides[dim] == 0 }
	switch {
	case shapeOf(v)[dim] == 1 || op == nil || op.DialectName() != "migraphx":
		return repeats(v, dim)
	case op.Has(ir.ConstantLike):
		return isSplat(op.FindAttr("value"))
	case op.Def.AttrIndex("out_lens") >= 0:
		dim -= firstDim(op)
		return dim >= len(shapeOf(op.Operand(0))) || repeats(op.Operand(0), dim)
	case op.Name() == "migraphx.transpose":
		return repeats(op.Operand(0), int(op.Ints("permutation")[dim]))
	case op.Name() == "migraphx.slice" || ir.As[*positionwise](op) != nil:
		return !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !repeats(v, dim) })
	}
	return false
}

func verifyTranspose(op *ir.Op) error {
	shape, permutation := shapeOf(op.Operand(0)), op.Ints("permutation")
	if len(permutation) != len(shape) || !linalg.IsPermutation(permutation) {
		return op.Errorf("[%s] is not a permutation of the input's %d dimensions", lengths(permutation), len(shape))
	}
	return verifyResultShape(op, linalg.Permuted(shape, permutation))
}

func expandTranspose(e *expansion) *ir.Value {
	return Permute(e.Builder, e.in[0], e.op.Ints("permutation"))
}

func verifyReshape(op *ir.Op) error {
	dims, shape := op.Ints("dims"), shapeOf(op.Result(0))
	switch missing := slices.Index(dims, -1); {
	case !ir.HasStaticShape(op.Operand(0).Type()) || !ir.HasStaticShape(op.Type()):
		return op.Errorf("Dynamic shapes are not supported")
	case len(dims) != len(shape):
		return op.Errorf("number of dims (%d) does not match result rank (%d)", len(dims), len(shape))
	case missing >= 0 && slices.Contains(dims[missing+1:], -1):
		return op.Errorf("expected at most one target dimension to be -1")
	case missing >= 0 && slices.Contains(dims, 0):
		return op.Errorf("Cannot mix missing dimensions with zero dimension")
	}
	for i, dim := range dims {
		if dim < -1 {
			return op.Errorf("Non -1 negative values are not supported")
		}
		if dim != -1 && dim != shape[i] {
			return op.Errorf("dimValue: %d inconsistent with result dimension %d", dim, shape[i])
		}
	}
	have, _ := ir.NumElements(op.Operand(0).Type())
	if want, ok := ir.ShapeProduct(shape); !ok || have != want {
		return op.Errorf("input and output element counts do not match")
	}
	return nil
}

func expandReshape(e *expansion) *ir.Value {
	return Unflatten(e.Builder, Flatten(e.Builder, e.in[0]), e.out.shape)
}

func verifySlice(op *ir.Op) error {
	axes, starts, ends := op.Ints("axes"), op.Ints("starts"), op.Ints("ends")
	shape, sliced := slices.Clone(shapeOf(op.Operand(0))), map[int64]bool{}
	switch {
	case len(starts) != len(axes) || len(ends) != len(axes):
		return op.Errorf("axes, starts, and ends must have the same size")
	case len(shape) != ir.Rank(op.Type()):
		return op.Errorf("input and output shapes must have the same rank")
	}
	for i, axis := range axes {
		switch {
		case min(axis, starts[i], ends[i]) < 0:
			return op.Errorf("all attribute must non non-negative")
		case axis >= int64(len(shape)):
			return op.Errorf("axes is greater than input rank")
		case sliced[axis]:
			return op.Errorf("axis %d is listed twice", axis)
		case starts[i] >= ends[i]:
			return op.Errorf("start is greater or equal to end")
		case ends[i] > shape[axis] && shape[axis] != ir.Dynamic:
			return op.Errorf("end is greater than input shape")
		}
		shape[axis], sliced[axis] = ends[i]-starts[i], true
	}
	if !slices.Equal(shape, shapeOf(op.Result(0))) {
		return op.Errorf("input shape and attribute does not infer output shape")
	}
	return nil
}

func expandSlice(e *expansion) *ir.Value {
	offsets, starts := make([]int64, len(e.out.shape)), e.op.Ints("starts")
	for i, axis := range e.op.Ints("axes") {
		offsets[axis] = starts[i]
	}
	return tensor.NewExtractSlice(e.Builder, e.in[0], Window(offsets, e.out.shape), nil)
}

// firstDim returns the dimension of a broadcast's result that its input's first lines up with.
func firstDim(op *ir.Op) int {
	if op.Def.AttrIndex("axis") >= 0 {
		return int(op.Int("axis"))
	}
	return ir.Rank(op.Type()) - len(shapeOf(op.Operand(0)))
}

// stretches reports whether each length is 1, or that of shape from first on.
func stretches(from []int64, first int, shape []int64) bool {
	return first >= 0 && first <= len(shape)-len(from) && slices.EqualFunc(from, shape[first:first+len(from)], func(a, b int64) bool {
		return a == 1 || a == b || a == ir.Dynamic || b == ir.Dynamic
	})
}

func verifyBroadcast(op *ir.Op) error {
	if err := verifyResultShape(op, op.Ints("out_lens")); err != nil {
		return err
	}
	if from, shape := shapeOf(op.Operand(0)), shapeOf(op.Result(0)); !stretches(from, firstDim(op), shape) {
		return op.Errorf("cannot broadcast the shape [%s] to [%s] from axis %d", lengths(from), lengths(shape), firstDim(op))
	}
	return nil
}

func expandBroadcast(e *expansion) *ir.Value {
	return Stretch(e.Builder, e.in[0], firstDim(e.op), e.out.shape)
}
