package spirv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// CompositeConstruct builds a composite from its parts, or a vector from scalars and vectors.
var CompositeConstruct = &ir.OpDef{Name: "spirv.CompositeConstruct", Lazy: func(name string) *ir.OpDef {
	return core(name, 80, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.Many("constituents", anyType)},
		Results:  ir.Slots(anyComposite, "result"),
		Traits:   ir.Pure,
		Format:   "$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)",
		Verify:   verifyConstruct,
		Eval: interp.Do(func(x interp.Step) {
			if ir.IsVector(x.Op.Type()) {
				x.Out(0, interp.Fields(allLanes(x)...))
			} else {
				x.Out(0, interp.Fields(x.Ins()...))
			}
		}),
	})
}}

// CompositeExtract gives the part of a composite at constant indices.
var CompositeExtract = &ir.OpDef{Name: "spirv.CompositeExtract", Lazy: func(name string) *ir.OpDef {
	return core(name, 81, inSpecConstant, &ir.OpDef{
		Operands: ir.Slots(anyComposite, "composite"),
		Results:  ir.Slots(anyType, "component"),
		Attrs:    []ir.AttrSlot{ir.Required("indices", ir.I32ListKind)},
		Traits:   ir.Pure,
		Syntax: &syntax.Hooks{Parse: parseExtract, Print: func(p *syntax.Printer, op *ir.Op) {
			p.Print(" ", op.Operand(0), op.Attr("indices"), " : ", op.Operand(0).Type())
		}},
		Verify: func(op *ir.Op) error {
			t, err := partType(op.Operand(0).Type(), op.Attr("indices"))
			if err != nil {
				return ir.Errorf(op.Loc, "%v", err)
			}
			if t != op.Type() {
				return op.Errorf("invalid result type: expected '%v' but provided '%v'", t, op.Type())
			}
			return nil
		},
		Eval: interp.Prepare(func(op *ir.Op) interp.Do {
			indices := op.Ints("indices")
			return func(x interp.Step) {
				v, t := x.In(0), op.Operand(0).Type()
				for _, i := range indices {
					requireLength(x, t)
					v, t = v.Elem(int(i)), ElemType(t, i)
				}
				x.Out(0, v)
			}
		}),
	})
}}

// CompositeInsert gives a composite with one part replaced.
var CompositeInsert = &ir.OpDef{Name: "spirv.CompositeInsert", Lazy: func(name string) *ir.OpDef {
	return core(name, 82, inSpecConstant, &ir.OpDef{
		Operands: []ir.Slot{ir.One("object", anyType), ir.One("composite", anyComposite)},
		Results:  ir.Slots(anyComposite, "result"),
		Attrs:    []ir.AttrSlot{ir.Required("indices", ir.I32ListKind)},
		Traits:   ir.Pure,
		Syntax: &syntax.Hooks{Parse: parseInsert, Print: func(p *syntax.Printer, op *ir.Op) {
			p.Print(" ", op.Operands(), op.Attr("indices"), " : ", op.Operand(0).Type(), " into ", op.Operand(1).Type())
		}},
		Verify: verifyInsert,
		Eval: interp.Do(func(x interp.Step) {
			x.Out(0, withPart(x, x.In(1), x.Op.Type(), x.Op.Ints("indices"), x.In(0)))
		}),
	})
}}

func compositeOps() []*ir.OpDef {
	return []*ir.OpDef{
		CompositeConstruct, CompositeExtract, CompositeInsert,
		core("spirv.VectorExtractDynamic", 77, 0, &ir.OpDef{
			Operands: []ir.Slot{ir.One("vector", anyVector), ir.One("index", oneInt)},
			Results:  ir.Slots(oneScalar, "result"),
			Traits:   ir.Pure,
			Rules:    []ir.TypeRule{ir.Derived("type of 'result' matches element type of 'vector'", "vector", "result", ir.ElemOrSelf)},
			Format:   "$vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)",
			Eval:     interp.Do(func(x interp.Step) { x.Out(0, x.In(0).Elem(int(laneIndex(x, 1)))) }),
		}),
		core("spirv.VectorInsertDynamic", 78, 0, &ir.OpDef{
			Operands: []ir.Slot{ir.One("vector", anyVector), ir.One("component", oneScalar), ir.One("index", oneInt)},
			Results:  ir.Slots(anyVector, "result"),
			Traits:   ir.Pure,
			Rules: []ir.TypeRule{
				ir.Derived("type of 'component' matches element type of 'vector'", "vector", "component", ir.ElemOrSelf),
				ir.AllMatch("vector", "result"),
			},
			Format: "$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)",
			Eval: interp.Do(func(x interp.Step) {
				x.Out(0, withPart(x, x.In(0), x.Op.Type(), []int64{laneIndex(x, 2)}, x.In(1)))
			}),
		}),
		core("spirv.VectorShuffle", 79, 0, &ir.OpDef{
			Operands: ir.Slots(anyVector, "vector1", "vector2"),
			Results:  ir.Slots(anyVector, "result"),
			Attrs:    []ir.AttrSlot{ir.Required("components", ir.I32ListKind)},
			Traits:   ir.Pure,
			Rules:    []ir.TypeRule{sameElemTypes("vector1, vector2, result", 0, 1)},
			Format:   "attr-dict $components $vector1 `,` $vector2 `:` type($vector1) `,` type($vector2) `->` type($result)",
			Verify:   verifyShuffle,
			Eval: interp.Do(func(x interp.Step) {
				lanes, result := allLanes(x), x.NewArray(ir.ElemOrSelf(x.Op.Type()), ir.ShapeOf(x.Op.Type()))
				for i, from := range x.Op.Ints("components") {
					if from >= 0 {
						result.Set(i, lanes[from])
					}
				}
				x.Out(0, interp.Value{Ref: result})
			}),
		}),
	}
}

// NewExtract builds a CompositeExtract whose indices are in range.
func NewExtract(b *ir.Builder, composite *ir.Value, indices ...int64) *ir.Value {
	list := i32List(indices...)
	return b.Create(CompositeExtract, ir.Spec{
		Operands: []*ir.Value{composite}, Types: []ir.Type{ir.Must(partType(composite.Type(), list))},
		Attrs: []ir.NamedAttr{ir.Named("indices", list)},
	}).Result(0)
}

// newInsert builds a CompositeInsert.
func newInsert(b *ir.Builder, part, composite *ir.Value, indices ...int64) *ir.Value {
	return b.Create(CompositeInsert, ir.Spec{
		Operands: []*ir.Value{part, composite}, Types: []ir.Type{composite.Type()},
		Attrs: []ir.NamedAttr{ir.Named("indices", i32List(indices...))},
	}).Result(0)
}

// partType returns the type at a list of indices in t.
func partType(t ir.Type, indices ir.Attr) (ir.Type, error) {
	list, ok := indices.(*ir.ArrayAttr)
	if !ok {
		return nil, errors.New("expected a 32-bit integer array attribute for 'indices'")
	}
	if list.Elems.Len() == 0 {
		return nil, errors.New("expected at least one index for spirv.CompositeExtract")
	}
	for _, elem := range list.Elems.All() {
		if !ir.Is[*ir.IntAttr](elem) {
			return nil, fmt.Errorf("expected an 32-bit integer for index, but found '%v'", elem)
		}
	}
	for _, elem := range list.Elems.All() {
		i := elem.(*ir.IntAttr).Int64()
		if !isComposite(t) {
			return nil, fmt.Errorf("cannot extract from non-composite type '%v' with index %d", t, i)
		}
		if n := NumElements(t); n >= 0 && (i < 0 || i >= n) {
			return nil, fmt.Errorf("index %d out of bounds for '%v'", i, t)
		}
		t = ElemType(t, i)
	}
	return t, nil
}

func parseExtract(p *syntax.OpParser) {
	ref := p.Operand()
	pos, indices := p.Pos(), p.Attr()
	t := p.ColonType()
	p.AddValues("composite", p.Resolve(ref, t))
	part, err := partType(t, indices)
	p.Check(pos, err)
	p.SetAttr("indices", indices)
	p.AddTypes("component", part)
}

func parseInsert(p *syntax.OpParser) {
	pos, refs := p.Pos(), p.Operands(syntax.Bare)
	if len(refs) != 2 {
		p.Fail(pos, "expected 2 operands")
	}
	p.SetAttr("indices", p.Attr())
	object := p.ColonType()
	p.Expect("into")
	composite := p.Type()
	p.AddValues("object", p.Resolve(refs[0], object))
	p.AddValues("composite", p.Resolve(refs[1], composite))
	p.AddTypes("result", composite)
}

func verifyInsert(op *ir.Op) error {
	object, composite := op.Operand(0).Type(), op.Operand(1).Type()
	switch t, err := partType(composite, op.Attr("indices")); {
	case err != nil:
		return ir.Errorf(op.Loc, "%v", err)
	case t != object:
		return op.Errorf("object operand type should be '%v', but found '%v'", t, object)
	case composite != op.Type():
		return op.Errorf("result type should be the same as the composite type, but found '%v' vs '%v'", composite, op.Type())
	}
	return nil
}

func verifyConstruct(op *ir.Op) error {
	t, parts := op.Type(), op.OperandTypes()
	if ir.Is[*CoopMatrixType](t) && len(parts) != 1 {
		return op.Errorf("has incorrect number of operands: expected 1, but provided %d", len(parts))
	}
	if ir.Is[*CoopMatrixType](t) || int64(len(parts)) == NumElements(t) {
		for i, part := range parts {
			if want := ElemType(t, int64(i)); part != want {
				return op.Errorf("operand type mismatch: expected operand type '%v', but provided '%v'", want, part)
			}
		}
		return nil
	}
	if !ir.IsVector(t) {
		return op.Errorf("expected to return a vector or cooperative matrix when the number of constituents is less than " +
			"what the result needs")
	}
	var lanes int64
	for _, part := range parts {
		if !ir.IsVector(part) && !ir.IsIntOrFloat(part) {
			return op.Errorf("operand type mismatch: expected operand to have a scalar or vector type, but provided '%v'", part)
		}
		if want, elem := ir.ElemOrSelf(t), ir.ElemOrSelf(part); elem != want {
			return op.Errorf("operand element type mismatch: expected to be '%v', but provided '%v'", want, elem)
		}
		lanes += NumElements(part)
	}
	if lanes != NumElements(t) {
		return op.Errorf("has incorrect number of operands: expected %d, but provided %d", NumElements(t), lanes)
	}
	return nil
}

func verifyShuffle(op *ir.Op) error {
	components := op.Ints("components")
	if n := NumElements(op.Type()); n != int64(len(components)) {
		return op.Errorf("result type element count (%d) mismatch with the number of component selectors (%d)", n, len(components))
	}
	total := NumElements(op.Operand(0).Type()) + NumElements(op.Operand(1).Type())
	if at := slices.IndexFunc(components, func(i int64) bool { return i < -1 || i >= total }); at >= 0 {
		return op.Errorf("component selector %d out of range: expected to be in [0, %d) or 0xffffffff", uint32(components[at]), total)
	}
	return nil
}

// allLanes returns the scalars of all the operands.
func allLanes(x interp.Step) (lanes []interp.Value) {
	for i, t := range x.Op.OperandTypes() {
		lanes = flatten(lanes, x.In(i), t)
	}
	return lanes
}

// laneIndex returns an operand that picks a lane of operand 0.
func laneIndex(x interp.Step, operand int) int64 {
	i, n := x.Int(operand), NumElements(x.Op.Operand(0).Type())
	if i < 0 || i >= n {
		x.Undefined("index %d is out of bounds for a vector of %d", i, n)
	}
	return i
}

// requireLength stops the run at a value whose parts cannot be counted.
func requireLength(x interp.Step, t ir.Type) {
	if NumElements(t) < 0 {
		x.Unsupported("a value of type '%v' cannot be run", t)
	}
}

// withPart returns a copy of a composite that has another part at the indices.
func withPart(x interp.Step, whole interp.Value, t ir.Type, indices []int64, part interp.Value) interp.Value {
	if len(indices) == 0 {
		return part
	}
	requireLength(x, t)
	var elem ir.Type
	if ir.IsVector(t) {
		elem = ir.ElemOrSelf(t)
	}
	result, at := x.NewZeros(elem, []int64{NumElements(t)}), indices[0]
	for i := range result.Len() {
		result.Set(i, whole.Elem(i))
	}
	result.Set(int(at), withPart(x, result.At(int(at)), ElemType(t, at), indices[1:], part))
	return interp.Value{Ref: result}
}
