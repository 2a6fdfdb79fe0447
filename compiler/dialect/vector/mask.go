package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// ConstantMask gives a mask whose lanes are set below a constant bound in each dimension. The bound
// of a scalable dimension is multiplied by vscale.
var ConstantMask = &ir.OpDef{
	Name:    "vector.constant_mask",
	Results: []ir.Slot{ir.One("result", anyMask)},
	Attrs:   []ir.AttrSlot{ir.Required("mask_dim_sizes", ir.I64ArrayKind)},
	Traits:  ir.Pure,
	Format:  "$mask_dim_sizes attr-dict `:` type(results)",
	Verify:  verifyConstantMask,
	Eval: interp.Folded(func(x interp.Step) {
		bounds := slices.Clone(x.Op.Ints("mask_dim_sizes"))
		for i, dim := range DimsOf(x.Op.Type()) {
			if dim.Scalable {
				bounds[i] *= x.VScale()
			}
		}
		setBelow(newResult(x, 0), bounds)
	}),
}

// CreateMask gives a mask whose lanes are set below an operand in each dimension.
var CreateMask = &ir.OpDef{
	Name:     "vector.create_mask",
	Operands: []ir.Slot{ir.Many("bounds", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", anyMask)},
	Traits:   ir.Pure,
	Format:   "$bounds attr-dict `:` type(results)",
	Verify: func(op *ir.Op) error {
		switch rank := rankOf(op.Type()); {
		case rank == 0 && op.NumOperands() != 1:
			return op.Errorf("must specify exactly one operand for 0-D create_mask")
		case rank > 0 && op.NumOperands() != rank:
			return op.Errorf("must specify an operand for each result vector dimension")
		}
		return nil
	},
	Eval: interp.Folded(func(x interp.Step) {
		if slices.ContainsFunc(x.Ins(), func(v interp.Value) bool { return v.Poison }) || isDisputed(x, x.Ints("bounds")) {
			x.Out(0, poison)
		} else {
			setBelow(newResult(x, 0), x.Ints("bounds"))
		}
	}),
}

// isDisputed reports whether the reading is strict, and a number that a mask is made from needs more than
// 32 bits. MLIR's lowering assumes by default that none does.
func isDisputed(x interp.Step, numbers []int64) bool {
	return x.Reading() == interp.Strict && slices.ContainsFunc(numbers, func(n int64) bool { return n != int64(int32(n)) })
}

// setBelow sets the lanes of a mask that are below the bound in each dimension. A mask without
// dimensions has one bound.
func setBelow(mask *interp.Array, bounds []int64) {
	if slices.Min(bounds) <= 0 {
		return
	}
	box := make([]int64, len(mask.Shape))
	for i := range box {
		box[i] = min(bounds[i], mask.Shape[i])
	}
	strides := ir.RowMajorStrides(mask.Shape)
	interp.EachIndex(box, func(indices []int64) { mask.Set(Offset(indices, strides), interp.FromBool(true)) })
}

func verifyConstantMask(op *ir.Op) error {
	bounds, dims := op.Ints("mask_dim_sizes"), DimsOf(op.Type())
	switch {
	case len(dims) == 0 && len(bounds) != 1:
		return op.PlainErrorf("array attr must have length 1 for 0-D vectors")
	case len(dims) == 0 && bounds[0] != 0 && bounds[0] != 1:
		return op.PlainErrorf("mask dim size must be either 0 or 1 for 0-D vectors")
	case len(dims) > 0 && len(bounds) != len(dims):
		return op.Errorf("must specify array attr of size equal vector result rank")
	}
	for i, dim := range dims {
		if bounds[i] < 0 || bounds[i] > dim.Size {
			return op.Errorf("array attr of size out of bounds of vector result dimension size")
		}
		if dim.Scalable && bounds[i] != 0 && bounds[i] != dim.Size {
			return op.Errorf("only supports 'none set' or 'all set' scalable dimensions")
		}
	}
	if slices.Min(bounds) == 0 && slices.Max(bounds) != 0 {
		return op.Errorf("expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim")
	}
	return nil
}

// maskable is the interface of an operation that a Mask may hold.
type maskable struct {
	maskType func(op *ir.Op) ir.Type
	passthru bool // the Mask may say what the lanes that it turns off hold
}

// Mask runs the operation in its region on the lanes that are set in a mask.
var Mask = &ir.OpDef{
	Name:       "vector.mask",
	Operands:   []ir.Slot{ir.One("mask", maskWithDims), ir.Maybe("passthru", ir.AnyType)},
	Results:    []ir.Slot{ir.Many("results", ir.AnyType)},
	Regions:    []ir.RegionSlot{{Name: "maskRegion", Blocks: ir.OneBlock}},
	Traits:     ir.RecursiveEffects | ir.NoRegionArgs,
	Terminator: "vector.yield",
	Syntax:     &syntax.Hooks{Parse: parseMask, Print: printMask},
	Verify:     verifyMask,
	Eval:       interp.Do(runMask),
	Impls:      []any{&rewrite.Predicated{}},
}

// Yield ends the region of a Mask.
var Yield = &ir.OpDef{
	Name:     "vector.yield",
	Operands: []ir.Slot{ir.Many("values", ir.AnyType)},
	Traits:   ir.Pure | ir.ReturnLike | ir.Terminator,
	Format:   "attr-dict ($values^ `:` type($values))?",
}

// Masked returns the operation within a Mask, or nil if it holds none.
func Masked(mask *ir.Op) *ir.Op { return mask.Body().Last().Prev() }

// ChoosesLanes reports whether a Mask holds no operation, and takes each lane of its one result from
// what it yields or from its passthru.
func ChoosesLanes(mask *ir.Op) bool {
	if Masked(mask) != nil || mask.NumOperands() != 2 || mask.NumResults() != 1 {
		return false
	}
	t := mask.Type()
	return ir.IsVector(t) && ir.I1SameShape(t) == mask.Operand(0).Type() && t == mask.Operand(1).Type()
}

// WrapInMask moves an operation into a new Mask, which it returns.
func WrapInMask(b *ir.Builder, op *ir.Op, mask *ir.Value) *ir.Op {
	wrapper := b.Create(Mask, ir.Spec{Operands: []*ir.Value{mask}, Types: op.ResultTypes()})
	body := wrapper.Region(0).AddBlock()
	op.Detach()
	body.Insert(op, nil)
	b.In(body, func() { b.Do(Yield, op.Results()...) })
	return wrapper
}

func parseMask(p *syntax.OpParser) {
	mask := p.Operand()
	var passthru []syntax.Ref
	if p.Accept(",") {
		passthru = append(passthru, p.Operand())
	}
	region := p.Region(nil)
	if body := region.Entry(); body != nil && body.Len() == 1 && !body.First().Is(Yield) {
		ir.AtEnd(body, p.OpLoc()).Do(Yield, body.First().Results()...)
	}
	p.SetRegion("maskRegion", region)
	p.AttrDict()
	maskType := p.ColonType()
	results := p.OptionalArrowTypes()
	p.AddTypes("results", results...)
	p.AddValues("mask", p.Resolve(mask, maskType))
	if passthru != nil {
		if len(results) == 0 {
			p.Fail(p.NamePos, "expects a result if passthru operand is provided")
		}
		p.AddValues("passthru", p.Resolve(passthru[0], results[0]))
	}
}

func printMask(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operands(), " { ")
	p.OpWithoutResults(op.Body().First())
	p.Str(" }")
	p.AttrDict(op)
	p.Print(" : ", op.Operand(0).Type())
	if op.NumResults() > 0 {
		p.Print(" -> ", op.ResultTypes())
	}
}

func verifyMask(op *ir.Op) error {
	yield := op.Body().Last()
	switch {
	case op.Body().Len() > 2:
		return op.Errorf("expects only one operation to mask")
	case !yield.Is(Yield):
		return op.Errorf("expects a terminator within the mask region")
	case yield.NumOperands() != op.NumResults():
		return op.Errorf("expects number of results to match mask region yielded values")
	case Masked(op) == nil:
		return nil
	}
	inner := Masked(op)
	accepts := ir.As[*maskable](inner)
	switch {
	case accepts == nil:
		return op.Errorf("expects a MaskableOpInterface within the mask region")
	case inner.NumResults() != op.NumResults():
		return op.Errorf("expects number of results to match maskable operation number of results")
	case !slices.Equal(inner.Results(), yield.Operands()):
		return op.Errorf("expects all the results from the MaskableOpInterface to match all the values returned by the terminator")
	case !slices.Equal(inner.ResultTypes(), op.ResultTypes()):
		return op.Errorf("expects result type to match maskable operation result type")
	}
	// What mask an operation expects is known only if it is valid, and it is verified after this.
	if err := ir.VerifyAlone(inner); err != nil {
		return err
	}
	passthru := op.Get("passthru")
	switch want := accepts.maskType(inner); {
	case op.Operand(0).Type() != want:
		return op.Errorf("expects a '%v' mask for the maskable operation", want)
	case passthru != nil && !accepts.passthru:
		return op.Errorf("doesn't expect a passthru argument for this maskable operation")
	case passthru != nil && passthru.Type() != inner.Type():
		return op.Errorf("expects passthru type to match result type")
	}
	return nil
}

// masking is what a Mask tells the operation within it.
type masking struct {
	mask     *interp.Array
	passthru *interp.Array // or nil
}

func runMask(x interp.Step) {
	state := masking{mask: x.Array(0)}
	if x.Op.NumOperands() > 1 && ir.IsVector(x.Op.Operand(1).Type()) {
		state.passthru = x.Array(1)
	}
	if !ChoosesLanes(x.Op) {
		x.WithState(state, func() { x.Outs(x.Run(0).Ins()) })
		return
	}
	yielded := x.Run(0).Array(0)
	result := newResult(x, 0)
	for lane := range result.Len() {
		switch active := state.mask.At(lane); {
		case active.Poison:
			result.Set(lane, poison)
		case active.Bits != 0:
			result.Set(lane, yielded.At(lane))
		default:
			result.Set(lane, state.passthru.At(lane))
		}
	}
}

// enclosing returns what the Mask around the running operation gives it, or the zero masking.
func enclosing(x interp.Step) masking {
	if parent := x.Op.Parent(); parent == nil || !parent.Is(Mask) {
		return masking{}
	}
	state, ok := x.State().(masking)
	if !ok { // so it does not fold
		x.Unsupported("'%s' cannot run apart from its mask", x.Op.Name())
	}
	return state
}

// isActive reports whether an access to memory includes a lane. A nil mask has every lane set.
func isActive(x interp.Step, mask *interp.Array, lane int) bool {
	if mask == nil {
		return true
	}
	active := mask.At(lane)
	if active.Poison {
		x.Undefined("lane %d of the mask is poison", lane)
	}
	return active.Bits != 0
}
