package memref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	atomicScalar = ir.AnyOf("", ir.AnySignlessInt, ir.AnyFloat)
	atomicMemRef = ir.One("memref", rankedMemRef("memref of signless integer or floating-point values",
		func(t *ir.MemRefType) bool { return atomicScalar.Match(t.Elem()) })).With(ir.Read | ir.Write)

	wrongSubscripts = "expects the number of subscripts to be equal to memref rank"
)

// AtomicRMW combines an element with a value, and gives what the element was before.
var AtomicRMW = &ir.OpDef{
	Name:     "memref.atomic_rmw",
	Operands: []ir.Slot{ir.One("value", atomicScalar), atomicMemRef, indices},
	Results:  []ir.Slot{ir.One("result", atomicScalar)},
	Attrs:    []ir.AttrSlot{ir.Required("kind", arith.RMWKinds.Kind())},
	Rules: []ir.TypeRule{
		ir.AllMatch("value", "result"),
		ir.Derived("value type matches element type of memref", "memref", "value", ir.ElemOrSelf),
	},
	Format: "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
	Verify: verifyAtomicRMW,
	Eval:   interp.Prepare(prepareAtomicRMW),
}

// GenericAtomicRMW replaces an element by what its body computes from it, and gives what the element
// was before.
var GenericAtomicRMW = &ir.OpDef{
	Name:       "memref.generic_atomic_rmw",
	Operands:   []ir.Slot{atomicMemRef, indices},
	Results:    []ir.Slot{ir.One("result", atomicScalar)},
	Regions:    []ir.RegionSlot{{Name: "atomic_body"}},
	Traits:     ir.RecursiveEffects,
	Terminator: "memref.atomic_yield",
	Rules:      []ir.TypeRule{ir.Derived("result type matches element type of memref", "memref", "result", ir.ElemOrSelf)},
	Format:     "$memref `[` $indices `]` `:` type($memref) custom<Body>($atomic_body) attr-dict",
	Syntax: syntax.Directives(&syntax.Directive{
		Name:  "Body",
		Parse: func(p *syntax.OpParser, slots []string) { p.SetRegionAsIs(slots[0], p.Region(nil)) },
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) {
			p.Region(op.Region(0), syntax.ShowArgs|syntax.ShowTerminator)
		},
	}),
	Verify: verifyGenericAtomicRMW,
	Eval: interp.Do(func(x interp.Step) {
		update(x, 0, func(old interp.Value) interp.Value { return x.Run(0, old).In(0) })
	}),
}

// AtomicYield gives the new value of a GenericAtomicRMW's element.
var AtomicYield = &ir.OpDef{
	Name:     "memref.atomic_yield",
	Operands: []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"memref.generic_atomic_rmw"},
	Format:   "$result attr-dict `:` type($result)",
	Verify: func(op *ir.Op) error {
		if t, want := op.Operand(0).Type(), op.Parent().Type(); t != want {
			return op.Errorf("types mismatch between yield op: '%v' and its parent: '%v'", t, want)
		}
		return nil
	},
}

func verifyAtomicRMW(op *ir.Op) error {
	switch kind := arith.RMWKind(op.Int("kind")); {
	case !isIndexed(op, 1):
		return op.Errorf("%s", wrongSubscripts)
	case kind == arith.RMWAssign || kind.OnFloats() == ir.IsFloat(op.Type()):
		return nil
	case kind.OnFloats():
		return op.Errorf("with kind '%v' expects a floating-point type", kind)
	default:
		return op.Errorf("with kind '%v' expects an integer type", kind)
	}
}

func verifyGenericAtomicRMW(op *ir.Op) (err error) {
	switch {
	case op.Region(0).Empty() || op.Body().NumArgs() != 1:
		return op.Errorf("expected single number of entry block arguments")
	case op.Body().Arg(0).Type() != op.Type():
		return op.Errorf("expected block argument of the same type result type")
	case !isIndexed(op, 0):
		return op.Errorf("%s", wrongSubscripts)
	}
	op.Region(0).Walk(func(inner *ir.Op) {
		// The operations inside are not verified yet, so only their definitions can be trusted.
		if err == nil && !inner.Has(ir.NoEffects) && !inner.Has(ir.RecursiveEffects) {
			err = inner.PlainErrorf("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")
		}
	})
	return err
}

func prepareAtomicRMW(op *ir.Op) interp.Do {
	var combine *ir.Op
	if def := arith.RMWKind(op.Int("kind")).Op(); def != nil {
		operand := ir.Placeholder(op.Type(), op.Loc)
		combine = ir.NewOp(def, op.Loc, ir.Spec{Operands: []*ir.Value{operand, ir.Placeholder(op.Type(), op.Loc)}})
	}
	return func(x interp.Step) {
		update(x, 1, func(old interp.Value) interp.Value {
			if combine == nil {
				return x.In(0)
			}
			return x.Eval(combine, []interp.Value{old, x.In(0)})[0]
		})
	}
}

// update replaces the element of a memref operand, and makes its old value the result.
func update(x interp.Step, memref int, next func(old interp.Value) interp.Value) {
	address, t := element(x, memref)
	old := x.Load(address, t)
	x.Store(address, t, next(old))
	x.Out(0, old)
}
