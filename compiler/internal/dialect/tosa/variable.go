package tosa

import (
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// variableOps declares the tensors that keep their value from one call to the next.
func variableOps(c *constraints) []*ir.OpDef {
	name := []ir.AttrSlot{ir.Required("name", ir.SymbolNameKind)}
	return []*ir.OpDef{
		{
			Name: "tosa.variable",
			Attrs: []ir.AttrSlot{
				ir.Required("sym_name", ir.SymbolNameKind), ir.Required("var_shape", indexElementsKind()),
				ir.Required("type", ir.TypeKind), ir.Optional("initial_value", ir.AnyKind),
			},
			Traits: ir.Symbol,
			Format: "$sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)",
			Syntax: syntax.Directives(&syntax.Directive{Name: "TypeOrValue", Parse: parseVariable, Print: printVariable}),
			Verify: func(op *ir.Op) error {
				if _, err := variableType(op); err != nil {
					return op.Errorf("has no valid type: %v", err)
				}
				return nil
			},
		},
		{
			Name:    "tosa.variable_read",
			Results: ir.Slots(c.tensor, "output1"),
			Attrs:   name,
			Format:  "$name attr-dict `:` type($output1)",
			Verify:  func(op *ir.Op) error { return verifyAccess(op, op.Result(0), "'output1'") },
			Eval: interp.Do(func(x interp.Step) {
				contents := x.ReadAll(memoryOf(x))
				checkShape(x, contents, x.Op.Result(0))
				x.Out(0, contents.Value())
			}),
		},
		{
			Name:     "tosa.variable_write",
			Operands: ir.Slots(c.tensor, "input1"),
			Attrs:    name,
			Format:   "$name attr-dict `,` $input1 `:` type($input1)",
			Verify:   func(op *ir.Op) error { return verifyAccess(op, op.Operand(0), "'input1'") },
			Eval:     interp.Do(func(x interp.Step) { write(x, memoryOf(x), x.Array(0)) }),
		},
	}
}

// In var_shape, a size that is not known is -1.
func parseVariable(p *syntax.OpParser, _ []string) {
	var t ir.Type
	if p.Accept("=") {
		var value ir.Attr
		if !p.Try(func() { value = p.Attr() }) {
			p.Fail(p.Pos(), "expected attribute")
		}
		typed, ok := value.(ir.TypedAttr)
		if !ok {
			p.Fail(p.Pos(), "expected Typed attr")
		}
		p.SetAttr("initial_value", value)
		t = typed.Type()
	} else if !p.Try(func() { t = p.ColonType() }) {
		p.Fail(p.Pos(), "expected type after colon")
	}
	container, ok := t.(ir.Shaped)
	if !ok {
		p.Fail(p.Pos(), "expected shaped type")
	}
	if !container.Ranked() {
		p.Fail(p.Pos(), "expected ranked type")
	}
	var sizes []num.Int
	for _, size := range container.Shape() {
		sizes = append(sizes, num.NewInt(64, choose(size == ir.Dynamic, Inferred, size)))
	}
	p.SetAttr("var_shape", ir.Must(ir.DenseInts(sizesType(len(sizes)), sizes...)))
	p.SetAttr("type", ir.TypeOf(container.Elem()))
}

func printVariable(p *syntax.Printer, op *ir.Op, _ []string) {
	if value, ok := op.Attr("initial_value").(ir.TypedAttr); ok {
		p.Str("= ").Attr(value)
		return
	}
	p.Str(": ").Type(VariableType(op))
	if value := op.Attr("initial_value"); value != nil {
		p.Str(" = ").Attr(value)
	}
}

// VariableType returns the tensor that a tosa.variable holds.
func VariableType(variable *ir.Op) *ir.TensorType { return ir.Must(variableType(variable)) }

func variableType(variable *ir.Op) (*ir.TensorType, error) {
	sizes := ir.AttrAs[*ir.DenseAttr](variable, "var_shape")
	if sizes.Len() > maxSizes {
		return nil, errTooManySizes
	}
	var shape []int64
	for _, size := range sizes.Ints() {
		shape = append(shape, choose(size == Inferred, ir.Dynamic, size))
	}
	return ir.Tensor(shape, variable.TypeAttr("type"), nil)
}

// VariableOf returns the tosa.variable that a read or a write names, or nil.
func VariableOf(access *ir.Op, symbols *ir.Symbols) *ir.Op {
	variable := symbols.Lookup(access, ir.SymbolRef(access.Str("name")))
	if variable == nil || variable.Name() != "tosa.variable" {
		return nil
	}
	return variable
}

func verifyAccess(op *ir.Op, v *ir.Value, name string) error {
	variable := VariableOf(op, ir.VerifyMemo[ir.Symbols](op))
	if variable == nil {
		return op.Errorf("'%s' has not been declared by 'tosa.variable'", op.Str("name"))
	}
	if err := ir.VerifyAlone(variable); err != nil {
		return err
	}
	return verifyAlike(op, v.Type(), name, VariableType(variable), "the input tensor")
}

// memoryOf returns the memory of the variable that x names. Without an initial value it starts as poison.
func memoryOf(x interp.Step) *interp.MemRef {
	variable := x.Symbol(ir.SymbolRef(x.Op.Str("name")))
	t := VariableType(variable)
	memory := &interp.MemRef{Sizes: t.Shape(), Strides: ir.RowMajorStrides(t.Shape()), Elem: ir.StorageOf(t.Elem())}
	size := shaped.Mul(shaped.Product(t.Shape()), x.SizeOf(memory.Elem))
	if size == ir.Dynamic {
		x.Unsupported("the variable @%s has no static size", variable.SymbolName())
	}
	memory.Base = x.Global(variable, size, interp.Static, func(address interp.Address) {
		if initial, ok := variable.Attr("initial_value").(ir.ElementsAttr); ok {
			memory.Data = address
			write(x, memory, elementsValue(x.Machine, initial).Ref.(*interp.Array))
		}
	})
	memory.Data = memory.Base
	return memory
}

func write(x interp.Step, memory *interp.MemRef, contents *interp.Array) {
	if !ir.CompatibleDims(contents.Shape, memory.Sizes) {
		x.Undefined("a variable of the shape [%s] is given the shape [%s]", dimList(memory.Sizes), dimList(contents.Shape))
	}
	x.WriteAll(memory, contents)
}
