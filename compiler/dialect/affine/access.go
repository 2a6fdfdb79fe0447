package affine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The accesses to the element of a memref that a map gives, and to a vector that starts there.
var (
	Load        = access{}.define("affine.load")
	Store       = access{store: true}.define("affine.store")
	VectorLoad  = access{vector: true}.define("affine.vector_load")
	VectorStore = access{store: true, vector: true}.define("affine.vector_store")
)

type access struct{ store, vector bool }

var anyVector = &ir.Constraint{Summary: "vector of any type values", Match: func(t ir.Type) bool {
	return ir.IsVector(t) && ir.Rank(t) > 0
}}

func (a access) define(name string) *ir.OpDef {
	def := &ir.OpDef{
		Name:   name,
		Attrs:  []ir.AttrSlot{mapSlot},
		Syntax: &syntax.Hooks{Parse: a.parse, Print: a.print},
		Verify: a.verify,
		Eval:   a.meaning(),
	}
	value, memref, indices := ir.AnyType, ir.One("memref", ir.AnyMemRef), ir.Many("indices", ir.OnlyIndex)
	switch {
	case a.vector:
		value = anyVector
	case a.store:
		def.FoldAll = func(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) { return nil, shaped.FoldMemRefCasts(op, op.Operand(0)) }
	default:
		def.Fold = foldLoad
	}
	if a.store {
		def.Operands = []ir.Slot{ir.One("value", value), memref.With(ir.Write), indices}
	} else {
		def.Operands, def.Results = []ir.Slot{memref.With(ir.Read), indices}, []ir.Slot{ir.One("result", value)}
	}
	return def
}

// memref returns the position of the memref among the operands.
func (a access) memref() int {
	if a.store {
		return 1
	}
	return 0
}

// value returns what is loaded or stored.
func (a access) value(op *ir.Op) *ir.Value {
	if a.store {
		return op.Operand(0)
	}
	return op.Result(0)
}

// parseElement consumes "%memref[%i + 1, symbol(%n)]", and sets the attribute to the map.
func parseElement(p *syntax.OpParser, attr string) (memref syntax.Ref, operands []syntax.Ref) {
	memref = p.Operand()
	var symbols []syntax.Ref
	p.SetAttr(attr, p.AffineMapOfOperands(syntax.Squares, func(isSymbol bool) {
		if isSymbol {
			symbols = append(symbols, p.Operand())
		} else {
			operands = append(operands, p.Operand())
		}
	}))
	return memref, append(operands, symbols...)
}

// printResults writes the results of a map in terms of its operands.
func printResults(p *syntax.Printer, b Binding) {
	affinemap.WriteExprs(p.Writer, b.Map.Results.Slice(), b.Map.NumDims, func(i int) { p.Value(b.Operands[i]) })
}

func printElement(p *syntax.Printer, memref *ir.Value, b Binding) {
	p.Byte(' ')
	p.Value(memref)
	p.Byte('[')
	printResults(p, b)
	p.Byte(']')
}

func parseMemRefType(p *syntax.OpParser) ir.Type {
	p.AttrDict()
	pos, t := p.Pos(), p.ColonType()
	if !ir.Is[*ir.MemRefType](t) {
		p.Fail(pos, "invalid kind of type specified: expected builtin.memref, but found '%v'", t)
	}
	return t
}

func (a access) parse(p *syntax.OpParser) {
	var stored syntax.Ref
	if a.store {
		stored = p.Operand()
		p.Expect(",")
	}
	memref, operands := parseElement(p, MapAttr)
	t := parseMemRefType(p)
	value := ir.ElemOrSelf(t)
	if a.vector {
		p.Expect(",")
		value = p.TypeOfClass(ir.VectorClass)
	}
	if a.store {
		p.AddValues("value", p.Resolve(stored, value))
	} else {
		p.AddTypes("result", value)
	}
	p.AddValues("memref", p.Resolve(memref, t))
	p.AddRefs("indices", operands...)
}

func (a access) print(p *syntax.Printer, op *ir.Op) {
	if a.store {
		p.Print(" ", op.Operand(0), ",")
	}
	memref := op.Operand(a.memref())
	printElement(p, memref, BindingOf(op))
	p.AttrDict(op, MapAttr)
	p.ColonType(memref.Type())
	if a.vector {
		p.Str(", ").Type(a.value(op).Type())
	}
}

func (a access) verify(op *ir.Op) error {
	m, t, value, first := mapOf(op), op.Operand(a.memref()).Type(), a.value(op).Type(), a.memref()+1
	switch {
	case a.store && !a.vector && value != ir.ElemOrSelf(t):
		return op.Errorf("value to store must have the same type as memref element type")
	case m.Results.Len() != ir.Rank(t):
		return op.Errorf("affine map num results must equal memref rank")
	case m.NumInputs() != op.NumOperands()-first:
		return op.Errorf("expects as many subscripts as affine map inputs")
	}
	if err := checkerOf(op).inputs(first, m.NumInputs(), m.NumDims); err != nil {
		return err
	}
	switch {
	case a.vector && ir.ElemOrSelf(value) != ir.ElemOrSelf(t):
		return op.Errorf("requires memref and vector types of the same elemental type")
	case !a.vector && value != ir.ElemOrSelf(t):
		return op.Errorf("result type must match element type of memref")
	}
	return nil
}

// meaning works out the indices, and gives them to a plain access as further operands.
func (a access) meaning() ir.Meaning {
	return interp.Inline(func(c interp.Code) {
		indices, first := emitDefinedMap(c, mapOf(c.Op), a.memref()+1), c.Op.NumOperands()
		move, plain := shaped.LoadVector, interp.LoadElement(first)
		if a.store {
			move, plain = shaped.StoreVector, interp.StoreElement(first)
		}
		if a.vector {
			plain = interp.Accesses(
				func(*ir.Op) *interp.Access {
					return &interp.Access{Store: a.store, Container: a.memref(), FirstIndex: first}
				},
				interp.Do(func(x interp.Step) { move(x, x.AppendInts(nil, first, len(indices))) }))
		}
		c.Run(plain, indices...)
	})
}

func foldCasts(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	return nil, shaped.FoldMemRefCasts(op, nil)
}

// foldLoad looks through a cast, and reads a constant global.
func foldLoad(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if shaped.FoldMemRefCasts(op, nil) {
		return op.Result(0).Mixed()
	}
	content := constantContent(op.Operand(0))
	if content == nil {
		return ir.Mixed{}
	}
	if content.IsSplat() {
		return ir.Known(content.Splat())
	}
	if indexes, ok := mapOf(op).Constants(); ok {
		if offset, inside := (&interp.Array{Shape: ir.ShapeOf(content.Type())}).Offset(indexes); inside {
			return ir.Known(content.At(offset))
		}
	}
	return ir.Mixed{}
}

// constantContent returns the elements of the constant global that a memref is, or nil.
func constantContent(memref *ir.Value) *ir.DenseAttr {
	get := memref.Op()
	if get == nil || get.Name() != "memref.get_global" {
		return nil
	}
	table := get.NearestSymbolTable()
	if table == nil {
		return nil
	}
	name := ir.AttrAs[*ir.SymbolRefAttr](get, "name").Leaf()
	for global := range table.Region(0).Ops() {
		if global.Name() == "memref.global" && global.SymbolName() == name && global.FindFlag("constant") {
			return ir.AttrAs[*ir.DenseAttr](global, "initial_value")
		}
	}
	return nil
}
