package tosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// InferShapes is --tosa-infer-shapes.
var InferShapes = &pass.Def{
	Name:    "tosa-infer-shapes",
	Summary: "Give each tosa result the most exact shape that its operands allow",
	On:      "func.func",
	Run: func(_ *pass.Run, function *ir.Op) error {
		r := refinement{unsuited: map[*ir.Op]bool{}}
		r.regions(function)
		r.castBack()
		function.Walk(widenLoopOperands)
		return nil
	},
}

// refinement changes types in place, and remembers what they were.
type refinement struct {
	changes []change
	// unsuited marks the operators that would not verify with the shapes that their operands turn out to
	// have. They keep their old types, since that is a fault only if they run.
	unsuited map[*ir.Op]bool
}

type change struct {
	value *ir.Value
	old   ir.Type
}

// refine makes the type of a tensor say what a shape does too, unless the two conflict.
func (r *refinement) refine(v *ir.Value, shape []int64) {
	known := shapeOf(v)
	if shape == nil || !ir.IsTensor(v.Type()) || !compatible(known, shape) || slices.Contains(shape, 0) {
		return
	}
	both := slices.Clone(shape)
	for dim, size := range known {
		if size != ir.Dynamic {
			both[dim] = size
		}
	}
	if known == nil || !slices.Equal(known, both) {
		r.changes = append(r.changes, change{v, v.Type()})
		v.SetType(tensorType(both, elemOf(v)))
	}
}

// undo takes back all but the first changes.
func (r *refinement) undo(keep int) {
	for _, c := range slices.Backward(r.changes[keep:]) {
		c.value.SetType(c.old)
	}
	r.changes = r.changes[:keep]
}

// castBack gives each user that is unsuited, or from another dialect, the type that it had. A tensor.dim takes any.
func (r *refinement) castBack() {
	for _, c := range r.changes {
		var foreign []*ir.Use
		for use := range c.value.Uses() {
			if user := use.Owner(); r.unsuited[user] || user.Def.Dialect() != Dialect && !user.Is(tensor.Dim) {
				foreign = append(foreign, use)
			}
		}
		if len(foreign) == 0 {
			continue
		}
		b := ir.AtEnd(c.value.Block(), c.value.Loc())
		b.SetAfterValue(c.value)
		cast := tensor.CastTo(b, c.value, c.old)
		for _, use := range foreign {
			use.Set(cast)
		}
	}
}

// widenLoopOperands casts each operand of a loop to the type that it has in all the rounds. A loop's
// syntax gives its condition the types of its operands, so the two must agree to be read back.
func widenLoopOperands(op *ir.Op) {
	if op.Name() != "tosa.while_loop" {
		return
	}
	for i, arg := range op.Body().Args() {
		if op.Operand(i).Type() != arg.Type() {
			op.SetOperand(i, tensor.CastTo(ir.Before(op), op.Operand(i), arg.Type()))
		}
	}
}

func (r *refinement) regions(parent *ir.Op) {
	for _, region := range parent.Regions() {
		for op := range region.Ops() {
			r.operation(op)
		}
	}
}

func (r *refinement) operation(op *ir.Op) {
	switch op.Name() {
	case "tosa.cond_if":
		r.enter(op, shapesOf(op.Group("input_list")))
		r.refineAll(op.Results(), common(shapesOf(yieldOf(op, 0).Operands()), shapesOf(yieldOf(op, 1).Operands())))
	case "tosa.while_loop":
		r.loop(op)
	default:
		if ir.As[*operator](op) == nil {
			r.regions(op)
			return
		}
		r.operator(op)
	}
}

func (r *refinement) operator(op *ir.Op) {
	before := len(r.changes)
	if op.NumResults() != 1 || !ir.HasStaticShape(op.Type()) {
		shapes, _ := ResultShapes(op, op.OperandTypes()) // operands that do not suit it are a fault only if it runs
		r.refineAll(op.Results(), shapes)
	}
	delete(r.unsuited, op) // a loop's body is visited again
	if len(r.changes) > 0 && ir.VerifyShallow(op) != nil {
		r.unsuited[op] = true
		r.undo(before)
	}
}

func (r *refinement) refineAll(values []*ir.Value, shapes [][]int64) {
	for i, shape := range shapes {
		r.refine(values[i], shape)
	}
}

// enter refines an operation's regions, given the shapes of their arguments.
func (r *refinement) enter(op *ir.Op, args [][]int64) {
	for _, region := range op.Regions() {
		r.refineAll(region.Entry().Args(), args)
	}
	r.regions(op)
}

// loop starts from the shapes of the operands, and forgets each size that the body does not keep.
func (r *refinement) loop(op *ir.Op) {
	carried := shapesOf(op.Operands())
	for {
		before := len(r.changes)
		r.enter(op, carried)
		yielded := shapesOf(yieldOf(op, 1).Operands())
		kept := common(carried, yielded)
		if slices.EqualFunc(kept, carried, func(a, b []int64) bool { return (a == nil) == (b == nil) && slices.Equal(a, b) }) {
			break
		}
		r.undo(before)
		carried = kept
	}
	r.refineAll(op.Results(), carried)
}

func shapesOf(values []*ir.Value) [][]int64 {
	shapes := make([][]int64, len(values))
	for i, v := range values {
		shapes[i] = shapeOf(v)
	}
	return shapes
}

// common returns, for each pair of shapes, what holds for both.
func common(a, b [][]int64) [][]int64 {
	shapes := make([][]int64, len(a))
	for i := range shapes {
		if a[i] == nil || b[i] == nil || len(a[i]) != len(b[i]) {
			continue
		}
		shapes[i] = slices.Clone(a[i])
		for dim, size := range b[i] {
			if size != a[i][dim] {
				shapes[i][dim] = ir.Dynamic
			}
		}
	}
	return shapes
}
