package affine

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Apply gives the one result of a map, Min its least result and Max its greatest.
var (
	Apply = &ir.OpDef{Name: applyName, Lazy: func(name string) *ir.OpDef {
		return mapOp(name, "mapOperands", parseApply, verifyApply, false)
	}}
	Min = &ir.OpDef{Name: "affine.min", Lazy: func(name string) *ir.OpDef {
		return mapOp(name, "operands", parseExtremum, verifyExtremum, false)
	}}
	Max = &ir.OpDef{Name: "affine.max", Lazy: func(name string) *ir.OpDef {
		return mapOp(name, "operands", parseExtremum, verifyExtremum, true)
	}}
)

// mapOp declares an operation that picks the least or the greatest of a map's results.
func mapOp(name, operands string, parse func(*syntax.OpParser), verify func(*ir.Op) error, greatest bool) *ir.OpDef {
	pick, kernel := slices.Min[[]int64], num.SMin
	if greatest {
		pick, kernel = slices.Max[[]int64], num.SMax
	}
	def := &ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.Many(operands, ir.OnlyIndex)},
		Results:   []ir.Slot{ir.One("result", ir.OnlyIndex)},
		Attrs:     []ir.AttrSlot{mapSlot},
		Traits:    ir.NoEffects,
		Speculate: mapIsTotal,
		Syntax:    &syntax.Hooks{Parse: parse, Print: printApply},
		Verify:    verify,
		Fold:      foldApply,
		Eval:      evalMap(kernel),
	}
	if name != applyName {
		def.Fold = func(op *ir.Op, known []ir.Attr) ir.Mixed { return foldExtremum(op, known, pick) }
	}
	return def
}

// NewApply builds an affine.apply of a binding with one result, as it is.
func NewApply(b *ir.Builder, binding Binding) *ir.Value {
	return b.CreateChecked(Apply, binding.spec()).Result(0)
}

// FoldedExpr builds an affine.apply of an expression, composed with the operations that define its
// operands, or nothing if the result is a constant or an operand. The operands are the expression's
// dimensions, up to the last that it uses, and then symbols.
func FoldedExpr(b *ir.Builder, e *affinemap.Expr, operands ...ir.Mixed) ir.Mixed {
	m := affinemap.New(e.NumDims(), len(operands)-e.NumDims(), e)
	op := ir.NewOp(Apply, b.Loc, bindMixed(m, operands...).composed().spec())
	// Callers take any attribute for an integer, so poison stays an operation.
	if folded, _ := rewrite.Fold(op); len(folded) > 0 && (folded[0].Value != nil || ir.Is[*ir.IntAttr](folded[0].Attr)) {
		op.DropReferences()
		return folded[0]
	}
	return b.Insert(op).Result(0).Mixed()
}

// isTotal reports whether the expressions have a value for all inputs: they divide only by
// positive constants.
func isTotal(exprs []*affinemap.Expr) bool {
	total := true
	for _, e := range exprs {
		e.Walk(func(x *affinemap.Expr) {
			if x.IsDivision() {
				total = total && x.RHS.IsConst() && x.RHS.Value > 0
			}
		})
	}
	return total
}

func mapIsTotal(op *ir.Op) bool { return isTotal(mapOf(op).Results.Slice()) }

func parseApply(p *syntax.OpParser) {
	m := parseMapAttr(p)
	operands, numDims := parseInputs(p)
	p.AttrDict()
	if m.NumDims != numDims || m.NumInputs() != len(operands) {
		p.Fail(p.NamePos, "dimension or symbol index mismatch")
	}
	p.AddValues("mapOperands", operands...)
	p.AddTypes("result", slices.Repeat([]ir.Type{ir.Index}, m.Results.Len())...)
}

func parseExtremum(p *syntax.OpParser) {
	parseMapAttr(p)
	refs := append(p.Operands(syntax.Parens), p.Operands(syntax.OptionalSquares)...)
	p.AttrDict()
	p.AddValues("operands", p.ResolveAs(refs, ir.Index)...)
}

func parseMapAttr(p *syntax.OpParser) *affinemap.Map {
	m := parseAttrAs[*affinemap.Map](p, nil)
	p.SetAttr(MapAttr, m)
	return m
}

// parseAttrAs consumes an attribute that must be a T. It has type t, unless that is nil.
func parseAttrAs[T ir.Attr](p *syntax.OpParser, t ir.Type) T {
	pos := p.Pos()
	a, ok := p.AttrOfType(t).(T)
	if !ok {
		p.Fail(pos, "invalid kind of attribute specified")
	}
	return a
}

// parseInputs consumes "(dimensions)[symbols]".
func parseInputs(p *syntax.OpParser) (operands []*ir.Value, numDims int) {
	dims := p.Operands(syntax.Parens)
	return p.ResolveAs(append(dims, p.Operands(syntax.OptionalSquares)...), ir.Index), len(dims)
}

func printInputs(p *syntax.Printer, b Binding) {
	p.Print("(", b.dims(), ")")
	if b.Map.NumSymbols > 0 {
		p.Print("[", b.symbols(), "]")
	}
}

func printApply(p *syntax.Printer, op *ir.Op) {
	b := BindingOf(op)
	p.Print(" ", b.Map)
	printInputs(p, b)
	p.AttrDict(op, MapAttr)
}

const inputCountMismatch = "operand count and affine map dimension and symbol count must match"

func verifyApply(op *ir.Op) error {
	m := mapOf(op)
	if op.NumOperands() != m.NumInputs() {
		return op.Errorf(inputCountMismatch)
	}
	if m.Results.Len() != 1 {
		return op.Errorf("mapping must produce one value")
	}
	if m.NumSymbols == 0 {
		return nil
	}
	c := checkerOf(op)
	for i := m.NumDims; i < op.NumOperands(); i++ {
		if v := op.Operand(i); !c.valid(v, c.scope, symbol) && c.valid(v, c.scope, dimension) {
			return op.PlainErrorf("dimensional operand cannot be used as a symbol")
		}
	}
	return nil
}

func verifyExtremum(op *ir.Op) error {
	m := mapOf(op)
	if op.NumOperands() != m.NumInputs() {
		return op.Errorf(inputCountMismatch)
	}
	if m.Results.Len() == 0 {
		return op.Errorf("affine map expect at least one result")
	}
	return nil
}

// foldKnown replaces each result of m whose inputs are all known by its value.
func foldKnown(m *affinemap.Map, known []ir.Attr) (*affinemap.Map, error) {
	return m.PartialFold(func(i int) (int64, bool) { return ir.IntValue(known[i]) })
}

func foldApply(op *ir.Op, known []ir.Attr) ir.Mixed {
	m := mapOf(op)
	if !m.Results.At(0).IsBinary() && !m.Results.At(0).IsConst() {
		return BindingOf(op).Operand(m.Results.At(0)).Mixed()
	}
	folded, err := foldKnown(m, known)
	if errors.Is(err, affinemap.ErrDivisionByZero) || errors.Is(err, affinemap.ErrModulus) {
		return ir.Known(ub.PoisonValue)
	}
	if n, ok := folded.SingleConstant(); ok {
		return ir.KnownIndex(n)
	}
	return ir.Mixed{}
}

func foldExtremum(op *ir.Op, known []ir.Attr, pick func([]int64) int64) ir.Mixed {
	m := mapOf(op)
	folded, _ := foldKnown(m, known) // a result with no value stays as it is
	if m.NumSymbols == 1 && folded.Results.Len() == 1 && folded.Results.At(0).IsSymbol() {
		return op.Operand(m.NumDims).Mixed()
	}
	if values, ok := folded.Constants(); ok {
		return ir.KnownIndex(pick(values))
	}
	op.SetAttr(MapAttr, folded)
	return shaped.InPlace(op, folded != m)
}

// evalMap is the meaning of an operation that picks among the results of its map by a kernel.
func evalMap(pick *num.IntBinary) interp.Inline {
	return func(c interp.Code) { c.Move(c.Reg(c.Op.Result(0)), emitExtremum(c, pick, emitMap(c, mapOf(c.Op), 0))) }
}
