// Package tosa is the Tensor Operator Set Architecture: the operations of a neural network, on
// whole tensors.
//
// Syntax and verifiers are MLIR's. Meanings follow the TOSA specification and not any lowering, so a
// lowering can be checked against them. Where the specification says ERROR_IF, running the operation
// is undefined behaviour. Where a REQUIRE fails for one element, that element is poison, unless it is
// a division or an index, which are undefined behaviour as well.
//
// Each operation has a shape rule, which serves --tosa-infer-shapes, the meaning and the lowerings.
package tosa

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the tosa dialect.
var Dialect = ir.NewLazyDialect("tosa", func(d *ir.Dialect) {
	c := newConstraints()
	defs := slices.Concat(
		constantOps(c), elementwiseOps(c), rescaleOps(c), reductionOps(c), convolutionOps(c), poolingOps(c),
		matmulOps(c), fourierOps(c), layoutOps(c), gatherOps(c), resizeOps(c), blockScaledOps(c),
		controlOps(c), variableOps(c), shapeOps(c))
	approximate, accumulating := strings.Fields(approximateOps), strings.Fields(accumulatingOps)
	for _, def := range defs {
		name := strings.TrimPrefix(def.Name, "tosa.")
		if accumulates := slices.Contains(accumulating, name); accumulates || slices.Contains(approximate, name) {
			def.Impls = append(def.Impls, &interp.Approximate{Accumulates: accumulates})
		}
	}
	d.Add(defs...)
	record.AddTypes(d, shapeType, mxint8Type)
	addAttrs(d)
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	d.Constant = func(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
		if !ir.ElementsKind.Accepts(value) {
			return nil
		}
		def := d.Op("tosa.const")
		if IsShape(t) {
			def = d.Op("tosa.const_shape")
		}
		return ir.NewOp(def, loc, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("values", value)}})
	}
})

// approximateOps are those for which the specification allows an error in a float result, beyond its
// being rounded once.
const approximateOps = `cos sin exp log erf tanh sigmoid pow reciprocal rsqrt`

// accumulatingOps are like approximateOps, and combine many elements.
const accumulatingOps = `avg_pool2d conv2d conv3d depthwise_conv2d transpose_conv2d matmul matmul_t_block_scaled
	fft2d rfft2d reduce_sum reduce_product resize`

// functionalFormat is the syntax of most operations.
const functionalFormat = "operands attr-dict `:` functional-type(operands, results)"

// operator is what the dialect knows about an operation that computes tensors or shapes from its
// operands alone.
type operator struct {
	shapes func(s *inference) // gives the shapes of the results
	run    func(r *run)       // computes them
}

// declare completes the definition of an operator.
func declare(def *ir.OpDef, o operator) *ir.OpDef {
	def.Traits |= ir.Pure
	// Most operations have undefined behaviour for some shapes, zero points or elements.
	def.Impls = append(def.Impls, &analysis.Partial{Valid: func(*ir.Op) bool { return false }})
	def.Impls = append(def.Impls, &o)
	def.Eval = folder{o.step}
	if def.Syntax == nil {
		def.Format = functionalFormat
	}
	if slices.ContainsFunc(def.Operands, func(slot ir.Slot) bool { return slot.Type.Class == shapeClass }) {
		def.Impls = append(def.Impls, resolvableShapes{})
	}
	return def
}

// folder folds an operator by running it.
type folder struct{ interp.Folded }

// Constants leaves alone what gives a parameter, since the verifier refuses some constants there.
func (f folder) Constants(op *ir.Op, operands []ir.Attr) []ir.Attr {
	if slices.ContainsFunc(op.Results(), isParameter) {
		return nil
	}
	return f.Folded.Constants(op, operands)
}

// isParameter reports whether a tensor is used as a zero point, a shift or the bounds of a slice.
func isParameter(v *ir.Value) bool {
	for _, user := range v.Users() {
		if !ir.IsTensor(v.Type()) || ir.As[*operator](user) == nil {
			continue
		}
		for _, slot := range user.Def.Operands {
			isChecked := strings.HasSuffix(slot.Name, "_zp") || slices.Contains([]string{"shift", "start", "size"}, slot.Name)
			if isChecked && user.Get(slot.Name) == v {
				return true
			}
		}
	}
	return false
}

// firstError returns the first error of checks that do not depend on each other.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func constantOps(c *constraints) []*ir.OpDef {
	return []*ir.OpDef{
		{
			Name:    "tosa.const",
			Attrs:   []ir.AttrSlot{ir.Required("values", ir.ElementsKind)},
			Results: ir.Slots(c.tensor, "output"),
			Traits:  ir.Pure | ir.ConstantLike,
			Rules: []ir.TypeRule{ir.Holds("all of {values, output} have same shape", func(op *ir.Op) bool {
				return slices.Equal(valuesOf(op).ShapedType().Shape(), ir.ShapeOf(op.Type()))
			})},
			Verify: verifyConst,
			Fold:   foldToValues,
			Eval:   interp.Constant(constantValue),
		},
		declare(&ir.OpDef{
			Name:     "tosa.identity",
			Operands: ir.Slots(c.tensor, "input1"),
			Results:  ir.Slots(c.tensor, "output"),
		}, operator{shapes: shapeOfInput, run: func(r *run) {
			r.needSameElements(0)
			r.give(r.in[0])
		}}),
		{
			Name:     "tosa.custom",
			Operands: []ir.Slot{ir.Many("input_list", c.tensor)},
			Results:  []ir.Slot{ir.Many("output_list", c.tensor)},
			Attrs: []ir.AttrSlot{
				ir.Required("operator_name", ir.StringKind),
				ir.Required("domain_name", ir.StringKind),
				ir.Required("implementation_attrs", ir.StringKind),
			},
			Format: functionalFormat,
			Eval: interp.Do(func(x interp.Step) {
				x.Unsupported("the meaning of the custom operator '%s' is known only to its back end", x.Op.Str("operator_name"))
			}),
		},
	}
}

func valuesOf(op *ir.Op) ir.ElementsAttr { return op.Attr("values").(ir.ElementsAttr) }

func foldToValues(op *ir.Op, _ []ir.Attr) ir.Mixed { return ir.Known(op.Attr("values")) }

func constantValue(m *interp.Machine, op *ir.Op) interp.Value {
	return elementsValue(m, valuesOf(op))
}

// elementsValue returns the tensor that a constant holds.
func elementsValue(m *interp.Machine, values ir.ElementsAttr) interp.Value {
	if bytes := mxint8Bytes(values); bytes != nil {
		values = bytes
	}
	return m.FromAttr(values, values.Type())
}

// SignlessValues returns a constant with the same bits whose integers are signless, or nil if there is none.
func SignlessValues(values ir.ElementsAttr) ir.ElementsAttr {
	elem := values.ShapedType().Elem()
	if bytes := mxint8Bytes(values); bytes != nil {
		return bytes
	}
	if ir.IsFloat(elem) || ir.IsSignlessInt(elem) {
		return values
	}
	if !ir.IsInt(elem) {
		return nil
	}
	t := ir.Must(values.ShapedType().WithElem(ir.Int(ir.BitWidth(elem))))
	switch values := values.(type) {
	case *ir.DenseAttr:
		return ir.Must(values.WithType(t))
	case *ir.ResourceAttr:
		return ir.DenseResource(t, values.Resource)
	}
	return nil
}

func verifyConst(op *ir.Op) error {
	given := valuesOf(op).ShapedType()
	if !ir.IsTensor(given) {
		return op.Errorf("expected tensors for attr/result type")
	}
	if given.Elem() != elemOf(op.Result(0)) && given.Elem() != storageOf(op.Result(0)) {
		return op.Errorf("expected same attr/result element types")
	}
	return nil
}
