package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// PoisonIndex is the position that stands for poison in Extract, Insert and Shuffle.
const PoisonIndex = -1

const positionFormat = "custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` "

var (
	positionAttrs  = []ir.AttrSlot{ir.Required("static_position", ir.I64ArrayKind)}
	positionSyntax = syntax.Directives(shaped.IndexListIn("DynamicIndexList", syntax.Squares))
)

// Extract gives the element or the smaller vector at a position. Out of bounds it gives poison.
var Extract = &ir.OpDef{
	Name:     "vector.extract",
	Operands: []ir.Slot{ir.One("source", anyVector), ir.Many("dynamic_position", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:    positionAttrs,
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("operand and result", 0)},
	Infer:    inferExtract,
	Format:   "$source `` " + positionFormat + "type($result) `from` type($source)",
	Syntax:   positionSyntax,
	Verify:   verifyExtract,
	Eval:     interp.Moves(1, interp.Folded(runExtract)),
	Impls:    []any{&ir.LooseInference{Compatible: scalarOrOneLane}, &interp.Reader{}},
}

// Insert gives a vector with the element or the smaller vector at a position replaced. Out of bounds
// it gives poison.
var Insert = &ir.OpDef{
	Name:     "vector.insert",
	Operands: []ir.Slot{ir.One("valueToStore", ir.AnyType), ir.One("dest", anyVector), ir.Many("dynamic_position", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Attrs:    positionAttrs,
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("source operand and result", 0), ir.AllMatch("dest", "result")},
	Format:   "$valueToStore `,` $dest " + positionFormat + "type($valueToStore) `into` type($dest)",
	Syntax:   positionSyntax,
	Verify:   verifyInsert,
	Eval:     interp.Moves(2, interp.Folded(runInsert)),
	Impls:    []any{&interp.Updater{Operand: 1}, &analysis.Partial{Valid: insertedValueFits}},
}

// insertedValueFits checks the sizes of an inserted vector, of which MLIR verifies only the rank.
func insertedValueFits(op *ir.Op) bool {
	if !ir.IsVector(op.Operand(0).Type()) {
		return true
	}
	value, whole := ir.ShapeOf(op.Operand(0).Type()), ir.ShapeOf(op.Type())
	return slices.Equal(value, whole[len(whole)-len(value):])
}

// NewExtract builds an Extract.
func NewExtract(b *ir.Builder, source *ir.Value, position ...ir.Mixed) *ir.Value {
	return b.CreateChecked(Extract, positionSpec(position, source)).Result(0)
}

// NewInsert builds an Insert.
func NewInsert(b *ir.Builder, value, dest *ir.Value, position ...ir.Mixed) *ir.Value {
	return b.CreateChecked(Insert, positionSpec(position, value, dest)).Result(0)
}

func positionSpec(position []ir.Mixed, operands ...*ir.Value) ir.Spec {
	static, dynamic := shaped.Split(position)
	return ir.Spec{Operands: append(operands, dynamic...), Attrs: []ir.NamedAttr{ir.Named("static_position", ir.I64Array(static))}}
}

func inferExtract(op *ir.Op) ([]ir.Type, error) {
	source, indices := op.Operand(0).Type(), len(op.Ints("static_position"))
	if indices >= rankOf(source) {
		return []ir.Type{ir.ElemOrSelf(source)}, nil
	}
	return []ir.Type{TypeOf(DimsOf(source)[indices:], ir.ElemOrSelf(source))}, nil
}

// scalarOrOneLane lets a scalar and a vector of one such element stand for each other.
func scalarOrOneLane(inferred, actual []ir.Type) bool {
	holds := func(vector, scalar ir.Type) bool {
		return slices.Equal(shapeOf(vector), []int64{1}) && ir.ElemOrSelf(vector) == scalar
	}
	return holds(inferred[0], actual[0]) || holds(actual[0], inferred[0])
}

const dynamicMismatch = "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) " +
	"-- this can only happen due to an incorrect fold/rewrite"

func verifyExtract(op *ir.Op) error {
	position, source := op.Ints("static_position"), op.Operand(0).Type()
	switch {
	case ir.IsVector(op.Type()) && !hasDims(op.Type()):
		return op.PlainErrorf("expected a scalar instead of a 0-d vector as the result type")
	case ir.NumDynamic(position) != op.NumOperands()-1:
		return op.Errorf(dynamicMismatch)
	case len(position) > rankOf(source):
		return op.Errorf("expected position attribute of rank no greater than vector rank")
	}
	return verifyPosition(op, position, source, "vector dimension or poison (-1)")
}

func verifyInsert(op *ir.Op) error {
	position, value, dest := op.Ints("static_position"), op.Operand(0).Type(), op.Type()
	switch {
	case ir.IsVector(value) && !hasDims(value):
		return op.PlainErrorf("expected a scalar instead of a 0-d vector as the source operand")
	case !ir.IsVector(value) && ir.Is[ir.Shaped](value):
		return op.Errorf("expected a scalar or a vector as the source operand")
	case ir.NumDynamic(position) != op.NumOperands()-2:
		return op.Errorf(dynamicMismatch)
	case len(position) > rankOf(dest):
		return op.Errorf("expected position attribute of rank no greater than dest vector rank")
	case ir.IsVector(value) && len(position)+rankOf(value) != rankOf(dest):
		return op.Errorf("expected position attribute rank + source rank to match dest vector rank")
	case !ir.IsVector(value) && len(position) != rankOf(dest):
		return op.Errorf("expected position attribute rank to match the dest vector rank")
	}
	return verifyPosition(op, position, dest, "dest vector dimension")
}

func verifyPosition(op *ir.Op, position []int64, vector ir.Type, bound string) error {
	for i, at := range position {
		if at != ir.Dynamic && (at < PoisonIndex || at >= DimOf(vector, i).Size) {
			return op.Errorf("expected position attribute #%d to be a non-negative integer smaller than the corresponding %s", i+1, bound)
		}
	}
	return nil
}

// lanesAt returns the lanes that the position of an Extract or an Insert names in a vector of that
// shape, and false if there are none. The dynamic positions start at an operand.
func lanesAt(x interp.Step, shape []int64, operand int) (start, count int, ok bool) {
	position := x.Op.Ints("static_position")
	for i, at := range position {
		if at == ir.Dynamic {
			if x.In(operand).Poison {
				return 0, 0, false
			}
			at = x.Int(operand)
			operand++
		}
		if at < 0 || at >= shape[i] {
			return 0, 0, false
		}
		start = start*int(shape[i]) + int(at)
	}
	count = product(shape[len(position):])
	return start * count, count, true
}

func runExtract(x interp.Step) {
	source := x.Array(0)
	start, count, ok := lanesAt(x, source.Shape, 1)
	switch t := x.Op.Type(); {
	case !ok:
		x.Out(0, poison)
	case !ir.IsVector(t):
		x.Out(0, source.At(start))
	default:
		newResult(x, 0).CopyFrom(0, source, start, count)
	}
}

func runInsert(x interp.Step) {
	shape := x.Array(1).Shape
	start, count, ok := lanesAt(x, shape, 2)
	switch t := x.Op.Operand(0).Type(); {
	case !ok:
		x.Out(0, poison)
	case !ir.IsVector(t):
		x.Update(1).Set(start, x.In(0))
	default:
		value := x.Array(0)
		if !slices.Equal(value.Shape, shape[len(shape)-len(value.Shape):]) {
			x.Undefined("a '%v' does not fit at this position of a '%v'", t, x.Op.Type())
		}
		x.Update(1).CopyFrom(start, value, 0, count)
	}
}

// FromElements makes a vector of its operands, in row-major order.
var FromElements = &ir.OpDef{
	Name:     "vector.from_elements",
	Operands: []ir.Slot{ir.Many("elements", ir.AnyType)},
	Results:  []ir.Slot{ir.One("dest", fixedVector)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Holds("shaped type 'dest' matches 'elements' element count and types", func(op *ir.Op) bool {
		return areElements(op.OperandTypes(), op.Type())
	})},
	Syntax: &syntax.Hooks{Parse: parseFromElements, Print: func(p *syntax.Printer, op *ir.Op) {
		p.Print(" ", op.Operands())
		p.AttrDict(op)
		p.Print(" : ", op.Type())
	}},
	Eval: interp.Moves(interp.AllOperands, interp.Folded(func(x interp.Step) {
		result := newResult(x, 0)
		for i := range result.Len() {
			result.Set(i, x.In(i))
		}
	})),
}

// ToElements gives each element of a vector, in row-major order.
var ToElements = &ir.OpDef{
	Name:     "vector.to_elements",
	Operands: []ir.Slot{ir.One("source", anyVector)},
	Results:  []ir.Slot{ir.Many("elements", ir.AnyType)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{ir.Holds("shaped type 'source' matches 'elements' element count and types", func(op *ir.Op) bool {
		return areElements(op.ResultTypes(), op.Operand(0).Type())
	})},
	Infer:  inferToElements,
	Format: "$source attr-dict `:` type($source)",
	Eval: interp.Moves(interp.AllOperands, interp.Folded(func(x interp.Step) {
		source := x.Array(0)
		for i := range x.Op.NumResults() {
			x.Out(i, source.At(i))
		}
	})),
	Impls: []any{&interp.Reader{}},
}

func areElements(types []ir.Type, vector ir.Type) bool {
	elem := ir.ElemOrSelf(vector)
	return int64(len(types)) == laneCount(vector) && !slices.ContainsFunc(types, func(t ir.Type) bool { return t != elem })
}

func parseFromElements(p *syntax.OpParser) {
	start := p.Pos()
	refs := p.Operands(syntax.Bare)
	p.AttrDict()
	p.Expect(":")
	t := p.TypeOfClass(ir.VectorClass)
	if !isFixed(t) {
		p.Fail(p.NamePos, "'dest' must be %s, but got '%v'", fixedVector.Summary, t)
	}
	if count := laneCount(t); count != int64(len(refs)) {
		p.Fail(start, "number of operands and types do not match: got %d operands and %d types", len(refs), count)
	}
	p.AddValues("elements", p.ResolveAs(refs, ir.ElemOrSelf(t))...)
	p.AddTypes("dest", t)
}

// maxElementResults bounds the results of a ToElements, which a few characters can ask for.
const maxElementResults = 1 << 20

func inferToElements(op *ir.Op) ([]ir.Type, error) {
	source := op.Operand(0).Type()
	count, ok := ir.ShapeProduct(shapeOf(source))
	if !ok || count > maxElementResults {
		return nil, op.Errorf("cannot have more than %d results", maxElementResults)
	}
	return slices.Repeat([]ir.Type{ir.ElemOrSelf(source)}, int(count)), nil
}

// Step gives the vector 0, 1, 2 and so on.
var Step = &ir.OpDef{
	Name: "vector.step",
	Results: []ir.Slot{ir.One("result", &ir.Constraint{
		Summary: "vector of index values of ranks 1",
		Class:   ir.VectorClass,
		Match:   func(t ir.Type) bool { return rankOf(t) == 1 && ir.IsIndex(ir.ElemOrSelf(t)) },
	})},
	Traits: ir.Pure,
	Format: "attr-dict `:` type($result)",
	Eval: interp.Folded(func(x interp.Step) {
		result := newResult(x, 0)
		for i := range result.Len() {
			result.Set(i, x.FromInt(ir.Index, int64(i)))
		}
	}),
}

// VScale gives the number that the size of each scalable dimension is multiplied by.
var VScale = &ir.OpDef{
	Name:      "vector.vscale",
	Results:   []ir.Slot{ir.One("res", ir.OnlyIndex)},
	Traits:    ir.Pure,
	Format:    "attr-dict",
	NameValue: ir.NameAll("vscale"),
	Eval:      interp.Do(func(x interp.Step) { x.OutInt(0, x.VScale()) }),
}
