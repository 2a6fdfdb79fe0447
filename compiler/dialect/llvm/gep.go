package llvm

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// dynamicIndex stands in a GEP's "rawConstantIndices" for an index that is an operand.
const dynamicIndex = math.MinInt32

// constantIndexBits is the most that a constant index may need to be kept in the attribute.
const constantIndexBits = 29

// GEP computes the address of an element.
var GEP = &ir.OpDef{
	Name:     "llvm.getelementptr",
	Operands: []ir.Slot{ir.One("base", pointers), ir.Many("dynamicIndices", ints)},
	Results:  result(pointers),
	Attrs: []ir.AttrSlot{
		ir.Required("rawConstantIndices", ir.I32ArrayKind), ir.Required("elem_type", ir.TypeKind), flagsSlot(NoWrapAttr, noWrap),
	},
	Traits: ir.Pure,
	Format: "(custom<NoWrap>($noWrapFlags)^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict " +
		"`:` functional-type(operands, results) `,` $elem_type",
	Syntax: syntax.Directives(
		&syntax.Directive{Name: "Indices", Parse: parseIndices, Print: printIndices},
		&syntax.Directive{
			Name: "NoWrap",
			Parse: func(p *syntax.OpParser, _ []string) {
				if p.Peek().Kind == syntax.Ident {
					p.SetAttr(NoWrapAttr, noWrap.Attr(parseCase(p.Parser, noWrap, noWrap.Summary)))
				}
			},
			Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Str(noWrap.Name(op.Int(NoWrapAttr))) },
		}),
	Verify: verifyGEP,
	Eval:   interp.WithLayout(gepMeaning),
}

// Index is an index of a GEP: Value, or if that is nil Const.
type Index struct {
	Value *ir.Value
	Const int64
}

// NewGEP builds a GEP, whose result has the type of base. The flags are those of noWrap.
func NewGEP(b *ir.Builder, elem ir.Type, base *ir.Value, flags int64, indices ...Index) *ir.Value {
	operands, raw := splitIndices(base, indices)
	return b.CreateChecked(GEP, ir.Spec{Operands: operands, Types: []ir.Type{base.Type()}, Attrs: []ir.NamedAttr{
		ir.Named("rawConstantIndices", raw), ir.Named("elem_type", ir.TypeOf(elem)), ir.Named(NoWrapAttr, noWrap.Attr(flags)),
	}}).Result(0)
}

// NewVectorGEP builds a GEP that gives a vector of pointers, of type t, from one base and a vector of indices.
func NewVectorGEP(b *ir.Builder, t, elem ir.Type, base, indices *ir.Value) *ir.Value {
	pointers := NewGEP(b, elem, base, 0, Index{Value: indices})
	pointers.SetType(t)
	return pointers
}

func splitIndices(base *ir.Value, indices []Index) (operands []*ir.Value, raw ir.Attr) {
	operands, constants := []*ir.Value{base}, make([]int64, len(indices))
	for i, index := range indices {
		constants[i] = index.Const
		if index.Value != nil {
			operands, constants[i] = append(operands, index.Value), dynamicIndex
		}
	}
	return operands, ir.I32Array(constants)
}

// Indices returns the indices of a GEP.
func Indices(op *ir.Op) []Index {
	raw, next := op.Ints("rawConstantIndices"), 1
	indices := make([]Index, len(raw))
	for i, n := range raw {
		indices[i].Const = n
		if n == dynamicIndex {
			indices[i], next = Index{Value: op.Operand(next)}, next+1
		}
	}
	return indices
}

func parseIndices(p *syntax.OpParser, _ []string) {
	var raw []int64
	if p.At("]") { // MLIR prints this for Polygeist's scalars, and cannot read it back
		p.SetAttr("rawConstantIndices", ir.I32Array(nil))
		return
	}
	p.List(syntax.Bare, func() {
		if p.AtInt() {
			raw = append(raw, p.IntIn(math.MinInt32, math.MaxInt32))
		} else {
			raw = append(raw, dynamicIndex)
			p.AddRefs("dynamicIndices", p.Operand())
		}
	})
	p.SetAttr("rawConstantIndices", ir.I32Array(raw))
}

func printIndices(p *syntax.Printer, op *ir.Op, _ []string) {
	for i, index := range Indices(op) {
		p.Comma(i)
		if index.Value != nil {
			p.Value(index.Value)
		} else {
			p.Int(index.Const)
		}
	}
}

func verifyGEP(op *ir.Op) error {
	raw, dynamic := op.Ints("rawConstantIndices"), 0
	for _, n := range raw {
		if n == dynamicIndex {
			dynamic++
		}
	}
	if dynamic != op.NumOperands()-1 {
		return op.Errorf("expected as many dynamic indices as specified in 'rawConstantIndices'")
	}
	if op.Int(NoWrapAttr) == inBoundsAlone {
		return op.Errorf("'inbounds_flag' cannot be used directly.")
	}
	t := op.TypeAttr("elem_type")
	for i := 1; i < len(raw); i++ {
		n, part := Parts(t)
		switch {
		case part == nil:
			return op.Errorf("type '%v' cannot be indexed (index #%d)", t, i)
		case !ir.Is[*StructType](t):
		case raw[i] == dynamicIndex:
			return op.Errorf("expected index %d indexing a struct to be constant", i)
		case raw[i] < 0 || raw[i] >= int64(n):
			return op.Errorf("index %d indexing a struct is out of bounds", i)
		}
		t = part(int(raw[i]))
	}
	return nil
}

// gepMeaning reduces the indices to a constant offset and a scale for each operand. Each access is
// checked against its allocation, so the promises about wrapping need no check of their own.
func gepMeaning(op *ir.Op, l *layout.Layout) ir.Meaning {
	var offset int64
	var scales []int64
	t := op.TypeAttr("elem_type")
	for i, index := range Indices(op) {
		if s, ok := t.(*StructType); ok && i > 0 {
			t, offset = s.Fields.At(int(index.Const)), offset+l.Arrangement(s).Offsets[index.Const]
			continue
		}
		_, part := Parts(t)
		if i > 0 {
			t = part(0)
		}
		offset += index.Const * l.SizeOf(t)
		if index.Value != nil {
			scales = append(scales, l.SizeOf(t))
		}
	}
	types := op.OperandTypes()
	switch {
	case slices.ContainsFunc(types, func(t ir.Type) bool { return ir.IsVector(t) && !SameLanes(t, op.Type()) }):
		return nil
	case !ir.IsVector(op.Type()) && !slices.ContainsFunc(types, func(t ir.Type) bool { return scalarBits(t) > 64 }):
		return interp.Displace(offset, scales)
	}
	return interp.Do(func(x interp.Step) {
		x.Out(0, lanewise(x, op.Type(), func(in []interp.Value) interp.Value {
			at := in[0].Bits + uint64(offset)
			for i, scale := range scales {
				at += uint64(scale * in[i+1].Int(x.Width(types[i+1])).Resize(64, true).Int64())
			}
			return interp.Value{Bits: at}
		}))
	})
}
