// Package linalg is the structured operations of MLIR's linalg dialect.
//
// Each is a perfect nest of loops: an indexing map for each operand says which element an iteration
// sees, and a body computes the new elements of the inits. All that differs between operations is
// where the maps and the body come from, so the named ones are rows of a table. Verification,
// effects, execution and lowering work on the [Nest] alone.
//
// The few that are not one nest, such as Pack and Softmax, are defined by the nests that [Decompose]
// builds for them.
package linalg

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the linalg dialect.
var Dialect = ir.NewLazyDialect("linalg", func(d *ir.Dialect) {
	nests := append(tableOps(), Generic, Map, Reduce, Transpose, Broadcast, Fill, Copy,
		Elementwise, Matmul, BatchMatmul, BatchReduceMatmul, Contract)
	d.Add(nests...)
	d.Add(Yield, Index, Pack, Unpack, Softmax)
	d.Add(winogradOps()...)
	d.Constant = cmplx.Materialize
	d.Impls = append(d.Impls, &convert.Fragile{
		Advice: "needs the operations in its body that this conversion replaces; run --convert-linalg-to-loops first",
	})
	d.Enums = []*ir.Enum{iteratorType, typeFn, unaryFn, binaryFn, ternaryFn, elementwiseKind}
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	d.VerifyAttr = verifyDialectAttr
	attachPatterns(d, nests)
})

// Named returns the operation with a name such as "add". Call it at run time, not for a variable.
func Named(name string) *ir.OpDef { return Dialect.Op("linalg." + name) }

// memoizedMapsAttr is a cache that MLIR leaves on named operations. It never changes a meaning.
const memoizedMapsAttr = "linalg.memoized_indexing_maps"

func verifyDialectAttr(op *ir.Op, attr ir.NamedAttr) error {
	if attr.Name != memoizedMapsAttr {
		return op.PlainErrorf("attribute '\"%s\"' not supported by the linalg dialect", attr.Name)
	}
	return nil
}

// Yield ends the body of a structured operation, with a new element for each init.
var Yield = &ir.OpDef{
	Name:     "linalg.yield",
	Operands: []ir.Slot{ir.Many("values", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Syntax:   &syntax.Hooks{Parse: parseYield, Print: printYield},
	Verify:   verifyYield,
}

// Index gives the counter of one loop of the structured operation that holds it.
var Index = &ir.OpDef{
	Name:    "linalg.index",
	Results: []ir.Slot{ir.One("result", ir.OnlyIndex)},
	Attrs:   []ir.AttrSlot{ir.Required("dim", ir.I64Kind.AtLeast("whose minimum value is 0", 0))},
	Traits:  ir.Pure,
	Format:  "$dim attr-dict `:` type($result)",
	Verify:  verifyIndex,
	Fold:    foldIndex,
	Eval:    runIndex,
}

// NewIndex builds an Index.
func NewIndex(b *ir.Builder, dim int) *ir.Value {
	return b.CreateChecked(Index, ir.Spec{Attrs: []ir.NamedAttr{ir.Named("dim", ir.IntOf(ir.I64, int64(dim)))}}).Result(0)
}

func parseYield(p *syntax.OpParser) {
	start, refs := p.Pos(), p.Operands(syntax.Bare)
	p.AttrDict()
	if len(refs) > 0 {
		p.Expect(":")
		p.AddValues("values", p.ResolveAll(refs, p.Types(), start)...)
	}
}

func printYield(p *syntax.Printer, op *ir.Op) {
	if op.NumOperands() > 0 {
		p.Print(" ", op.Operands())
	}
	p.AttrDict(op)
	if op.NumOperands() > 0 {
		p.Print(" : ", op.OperandTypes())
	}
}

func verifyYield(op *ir.Op) error {
	parent := op.Parent()
	switch {
	case parent == nil || len(parent.Regions()) != 1:
		return op.Errorf("expected single non-empty parent region")
	case !IsStructured(parent):
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	inits := shaped.Inits(parent)
	if op.NumOperands() != len(inits) {
		return op.Errorf("expected number of yield values (%d) to match the number of inits / outs operands of the enclosing LinalgOp (%d)",
			op.NumOperands(), len(inits))
	}
	for i, init := range inits {
		if have, want := op.Operand(i).Type(), elemOf(init); have != want {
			return op.Errorf("type of yield operand %d ('%v') doesn't match the element type of the enclosing linalg.generic op ('%v')", i+1, have, want)
		}
	}
	return nil
}

func verifyIndex(op *ir.Op) error {
	if op.Parent() == nil || !IsStructured(op.Parent()) {
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	if dim, loops := op.Int("dim"), len(NestOf(op.Parent()).Reduces); dim >= int64(loops) {
		return op.Errorf("expected dim (%d) to be lower than the number of loops (%d) of the enclosing LinalgOp", dim, loops)
	}
	return nil
}

// The counter of a loop that runs once is 0.
func foldIndex(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if parent := op.Parent(); parent != nil && IsStructured(parent) && NestOf(parent).staticTrips(parent)[op.Int("dim")] == 1 {
		return ir.KnownIndex(0)
	}
	return ir.Mixed{}
}
