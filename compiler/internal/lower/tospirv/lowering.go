package tospirv

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// pattern converts one operation, as a [convert.Func] does.
type pattern = func(l *lowering, op *ir.Op) error

// patterns has the pattern for each operation of a dialect.
type patterns = map[*ir.OpDef]pattern

// lowering is one run of a pass.
type lowering struct {
	*ir.Builder
	types
	r   *convert.Rewriter
	run *pass.Run

	anyInstruction bool // what the patterns build need not be in the target

	before     *ir.Op // what preceded the operation when its pattern began
	allowed    map[instruction]bool
	workgroups map[*ir.Op]int // for each module, the number of its next workgroup variable
}

// newLowering returns a lowering with the default options.
func newLowering(run *pass.Run, target *spirv.VCEAttr) *lowering {
	return &lowering{
		types: types{target: target, index: ir.I32, boolBits: 8, widenScalars: true, floatsAsInts: true},
		run:   run, allowed: map[instruction]bool{}, workgroups: map[*ir.Op]int{},
	}
}

// apply converts the operations within root. The first table that has an operation decides.
func (l *lowering) apply(root *ir.Op, legality func(*ir.Op) convert.Legality, tables ...patterns) error {
	found := map[*ir.OpDef]convert.Func{}
	for _, table := range slices.Backward(tables) {
		for def, lower := range table {
			found[def] = func(op *ir.Op, r *convert.Rewriter) error {
				l.r, l.Builder, l.before = r, r.Builder, op.Prev()
				return lower(l, op)
			}
		}
	}
	conversion := convert.Conversion{
		Types: convert.Types{Convert: l.convert},
		Terse: !l.whole,
		Find:  func(def *ir.OpDef) convert.Func { return found[def] },
		Legality: func(op *ir.Op) convert.Legality {
			if op.Def.Dialect() == spirv.Dialect {
				return convert.Legal
			}
			return legality(op)
		},
	}
	if l.index == ir.Type(ir.I32) {
		conversion.Unfolded = needsWideIndex
	}
	if l.whole {
		return conversion.Apply(l.run.Context, root)
	}
	return conversion.Run(l.run, root)
}

// replace ends a pattern with the values that stand for op's results, unless the target does not
// have one of the instructions that it has built.
func (l *lowering) replace(op *ir.Op, with ...*ir.Value) error {
	if len(with) == 1 && mayBeInexact(op) && l.isEmulatedFloat(op.Type()) {
		with = []*ir.Value{l.roundTo(ir.ElemOrSelf(op.Type()), with[0])}
	}
	for built := op.Prev(); built != l.before; built = built.Prev() {
		if built.Def.Dialect() != spirv.Dialect {
			continue
		}
		if err := l.check(built); err != nil {
			return err
		}
	}
	l.r.Replace(op, with...)
	return nil
}

// instruction has all that decides whether a plain operation is allowed.
type instruction struct {
	def      *ir.OpDef
	operands [3]ir.Type
	result   ir.Type
}

func (l *lowering) check(op *ir.Op) error {
	key := instruction{def: op.Def}
	plain := op.NumOperands() <= len(key.operands) &&
		(op.Is(spirv.Constant) || !slices.ContainsFunc(op.Props(), func(a ir.Attr) bool { return a != nil }))
	if plain {
		for i := range op.NumOperands() {
			key.operands[i] = op.Operand(i).Type()
		}
		if op.NumResults() > 0 {
			key.result = op.Type()
		}
		if l.allowed[key] {
			return nil
		}
	}
	var lacking string
	switch {
	case ir.VerifyShallow(op) != nil:
		lacking = "SPIR-V"
	case !l.anyInstruction && !l.target.AllowsOp(op):
		lacking = "the target environment"
	default:
		l.allowed[key] = plain
		return nil
	}
	return fmt.Errorf("%s has no '%s' of the type '%v'", lacking, op.Name(), ir.Func(op.OperandTypes(), op.ResultTypes()))
}

func noForm(t ir.Type) error { return fmt.Errorf("the type '%v' has no SPIR-V form", t) }

// computed is the pattern of an elementwise operation. Given the converted type of the first result,
// build returns its value, or nil to decline.
func computed(build func(l *lowering, op *ir.Op, t ir.Type) *ir.Value) pattern {
	return func(l *lowering, op *ir.Op) error {
		t, err := l.elementwiseType(op)
		if err != nil {
			return err
		}
		if v := build(l, op, t); v != nil {
			return l.replace(op, v)
		}
		return convert.ErrDeclined
	}
}

func (l *lowering) elementwiseType(op *ir.Op) (ir.Type, error) {
	t := l.r.Type(op.Type())
	switch {
	case ir.IsTensor(op.Type()):
		return nil, fmt.Errorf("SPIR-V does not compute on tensors such as '%v'", op.Type())
	case t == nil:
		return nil, noForm(op.Type())
	}
	return t, nil
}

// becomes is the pattern of an operation that is one instruction on its converted operands.
func becomes(def *ir.OpDef) pattern {
	return computed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value { return l.NewAs(def, t, l.r.In...) })
}

// either chooses between the instructions of GLSL's set and of OpenCL's.
func either(gl, cl pattern) pattern {
	return func(l *lowering, op *ir.Op) error {
		chosen := gl
		if l.kernel() {
			chosen = cl
		}
		if chosen == nil {
			return convert.ErrDeclined
		}
		return chosen(l, op)
	}
}

// number builds n as a boolean, an integer or a float of type t, or in each of its lanes.
func (l *lowering) number(t ir.Type, n int64) *ir.Value { return spirv.NewNumber(l.Builder, t, n) }

func (l *lowering) constant(value ir.TypedAttr) *ir.Value {
	return spirv.NewConstant(l.Builder, value.Type(), value)
}

func (l *lowering) float(t ir.Type, x float64) *ir.Value {
	return l.constant(arith.Splat(t, ir.FloatOf(ir.ElemOrSelf(t), x).Value.Bits()))
}

// do builds an instruction whose result has the type of its first operand.
func (l *lowering) do(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return l.NewAs(def, operands[0].Type(), operands...)
}

// test builds an instruction that gives a boolean for each lane.
func (l *lowering) test(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return l.NewAs(def, ir.I1SameShape(operands[0].Type()), operands...)
}

func (l *lowering) choose(condition, yes, no *ir.Value) *ir.Value {
	return l.NewAs(spirv.Select, yes.Type(), condition, yes, no)
}

// gather builds the vector of some scalars. One scalar stands for itself.
func (l *lowering) gather(lanes []*ir.Value) *ir.Value {
	if len(lanes) == 1 {
		return lanes[0]
	}
	return l.NewAs(spirv.CompositeConstruct, ir.Must(ir.Vector([]int64{int64(len(lanes))}, lanes[0].Type())), lanes...)
}

// spread repeats a scalar for each lane of type t.
func (l *lowering) spread(v *ir.Value, t ir.Type) *ir.Value {
	return l.gather(slices.Repeat([]*ir.Value{v}, int(spirv.NumElements(t))))
}
