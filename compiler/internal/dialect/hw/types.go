package hw

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	anyStruct = ir.OfClass("a struct", &ir.TypeClass{Name: "hw.struct", Is: func(t ir.Type) bool { return ir.Is[*StructType](t) }})
	anyArray  = ir.OfClass("an array", &ir.TypeClass{Name: "hw.array", Is: func(t ir.Type) bool { return ir.Is[*ArrayType](t) }})

	structTypes ir.Interner[StructType]
	arrayTypes  ir.Interner[ArrayType]
	moduleTypes ir.Interner[ModuleType]
)

// A StructType is !hw.struct<name: type, ...>.
type StructType struct {
	ir.TypeBase
	Names ir.List[string]
	Types ir.List[ir.Type]
}

// Struct returns the struct with a field of each type.
func Struct(names []string, types []ir.Type) *StructType {
	key := new(ir.Key).Types(types)
	for _, name := range names {
		key.String(name)
	}
	return structTypes.Get(key, func() *StructType { return &StructType{Names: ir.ListOf(names), Types: ir.ListOf(types)} })
}

// Print implements [ir.Type].
func (t *StructType) Print(w *ir.Writer) {
	w.Str("!hw.struct<")
	for i, name := range t.Names.All() {
		w.Comma(i).KeywordOrString(name).Str(": ").Type(t.Types.At(i))
	}
	w.Byte('>')
}

func parseStruct(p *syntax.Parser) ir.Type {
	var names []string
	var types []ir.Type
	seen := map[string]bool{}
	p.List(syntax.Angles, func() {
		pos, name := p.Pos(), p.KeywordOrString()
		if seen[name] {
			p.Fail(pos, "duplicate field name '%s'", name)
		}
		seen[name] = true
		names, types = append(names, name), append(types, p.ColonType())
	})
	return Struct(names, types)
}

// An ArrayType is !hw.array<4xtype>.
type ArrayType struct {
	ir.TypeBase
	Len  int
	Elem ir.Type
}

// Array returns the array of n elements.
func Array(n int, elem ir.Type) *ArrayType {
	return arrayTypes.Get(new(ir.Key).Int(int64(n)).Type(elem), func() *ArrayType { return &ArrayType{Len: n, Elem: elem} })
}

// Print implements [ir.Type].
func (t *ArrayType) Print(w *ir.Writer) {
	w.Str("!hw.array<").ShapeOf([]int64{int64(t.Len)}, t.Elem).Byte('>')
}

func parseArray(p *syntax.Parser) ir.Type { return Array(ParseSized(p)) }

// ParseSized consumes "<4xtype>".
func ParseSized(p *syntax.Parser) (int, ir.Type) {
	p.Expect("<")
	pos, shape := p.Pos(), p.Dimensions(false)
	if len(shape) != 1 || shape[0] > math.MaxInt32 {
		p.Fail(pos, "expected one size, of at most %d", math.MaxInt32)
	}
	elem := p.Type()
	p.Expect(">")
	return int(shape[0]), elem
}

// Port is an input or an output of a module.
type Port struct {
	Name   string
	Type   ir.Type
	Output bool
}

// A ModuleType is !hw.modty<input name : type, output name : type, ...>.
type ModuleType struct {
	ir.TypeBase
	Ports           ir.List[Port]
	Inputs, Outputs ir.List[Port]

	in, out portList
}

// portList is what every instance of a module repeats about its inputs, or its outputs.
type portList struct {
	names ir.Attr
	types []ir.Type
}

// ModuleOf returns the type of a module with these ports.
func ModuleOf(ports []Port) *ModuleType {
	var key ir.Key
	for _, port := range ports {
		key.String(port.Name).Type(port.Type).Bool(port.Output)
	}
	return moduleTypes.Get(&key, func() *ModuleType {
		var inputs, outputs []Port
		for _, port := range ports {
			if port.Output {
				outputs = append(outputs, port)
			} else {
				inputs = append(inputs, port)
			}
		}
		return &ModuleType{
			Ports: ir.ListOf(ports), Inputs: ir.ListOf(inputs), Outputs: ir.ListOf(outputs),
			in: listOf(inputs), out: listOf(outputs),
		}
	})
}

// Print implements [ir.Type].
func (t *ModuleType) Print(w *ir.Writer) {
	w.Str("!hw.modty<")
	for i, port := range t.Ports.All() {
		direction := "input "
		if port.Output {
			direction = "output "
		}
		w.Comma(i).Str(direction).KeywordOrString(port.Name).ColonType(port.Type)
	}
	w.Byte('>')
}

func parseModuleType(p *syntax.Parser) ir.Type {
	var ports []Port
	p.List(syntax.Angles, func() {
		output := p.Accept("output")
		if !output {
			p.Expect("input")
		}
		ports = append(ports, Port{p.KeywordOrString(), p.ColonType(), output})
	})
	return ModuleOf(ports)
}

func listOf(ports []Port) portList {
	names, types := make([]ir.Attr, len(ports)), make([]ir.Type, len(ports))
	for i, port := range ports {
		names[i], types[i] = ir.Str(port.Name), port.Type
	}
	return portList{ir.Array(names...), types}
}
