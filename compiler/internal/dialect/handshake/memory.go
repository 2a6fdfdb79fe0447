package handshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

var portAttrs = []ir.AttrSlot{
	ir.Required("ldCount", ir.I32Kind.AtLeast("whose value is non-negative", 0)),
	ir.Required("stCount", ir.I32Kind.AtLeast("whose value is non-negative", 0)),
	ir.Required("id", ir.I32Kind),
}

const portCounts = "`[` `ld` `=` $ldCount `,` `st` `=` $stCount `]` "

// ContentsAttr is the attribute with a Memory's first elements.
const ContentsAttr = "contents"

// Memory is storage within a circuit. It starts as its contents, or as zeros.
// See [PortsOf] for its operands and results.
var Memory = &ir.OpDef{
	Name:     "handshake.memory",
	Operands: []ir.Slot{ir.Many("inputs", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("outputs", ir.AnyType)},
	Attrs: slices.Concat(portAttrs, []ir.AttrSlot{
		ir.Required("memRefType", ir.TypeOfKind("memref type attribute", ir.RankedMemRefClass.Is)), ir.Required("lsq", ir.BoolKind),
		ir.Optional(ContentsAttr, ir.KindOf[*ir.DenseAttr]("dense elements attribute", "")),
	}),
	Format: portCounts + "`(` $inputs `)` attr-dict `:` $memRefType `,` functional-type($inputs, $outputs)",
	Verify: verifyMemory,
}

// ExtMemory is like Memory, for a memref that the circuit is given.
var ExtMemory = &ir.OpDef{
	Name:     "handshake.extmemory",
	Operands: []ir.Slot{ir.One("memref", ir.AnyMemRef), ir.Many("inputs", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("outputs", ir.AnyType)},
	Attrs:    portAttrs,
	Format:   portCounts + "`(` $memref `:` qualified(type($memref)) `)` `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)",
	Verify:   verifyMemory,
}

// Load sends its address to a memory once it has a control token, and passes on the data that comes
// back. Store sends both its address and its data once it has one.
var (
	Load = &ir.OpDef{Name: "handshake.load", Lazy: func(name string) *ir.OpDef {
		return access(name)
	}}
	Store = &ir.OpDef{Name: "handshake.store", Lazy: func(name string) *ir.OpDef {
		return access(name)
	}}
)

func access(name string) *ir.OpDef {
	return &ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.Many("addresses", ir.AnyType), ir.One("data", ir.AnyType), ir.One("ctrl", onlyNone)},
		Results:   []ir.Slot{ir.One("dataResult", ir.AnyType), ir.Many("addressResults", ir.AnyType)},
		Syntax:    accessSyntax,
		NameValue: nameAccess,
		Verify: func(op *ir.Op) error {
			addresses := ir.TypesOf(op.Group("addresses"))
			if len(addresses) == 0 {
				return op.Errorf("No addresses were specified")
			}
			if op.Type() != op.Get("data").Type() || !slices.Equal(addresses, op.ResultTypes()[1:]) {
				return op.Errorf("results must have the types of the data and of the addresses")
			}
			return nil
		},
	}
}

func nameAccess(v *ir.Value) string {
	if v.Index() > 1 {
		return ""
	}
	return ir.NameBySlot(v)
}

// Port is one way into a memory. Its fields are positions among the memory's operands and results.
type Port struct {
	Address int // an operand
	Data    int // an operand of a store, or a result of a load
	Done    int // a result
}

// PortsOf returns the ports of a Memory or an ExtMemory. The operands are the data and the address
// of each store, and then the address of each load. The results are the data of each load, and
// then a control token for each store and for each load.
func PortsOf(memory *ir.Op) (loads, stores []Port) {
	first, _ := memory.GroupSpan("inputs")
	loads, stores = make([]Port, memory.Int("ldCount")), make([]Port, memory.Int("stCount"))
	for i := range stores {
		stores[i] = Port{Data: first + 2*i, Address: first + 2*i + 1, Done: len(loads) + i}
	}
	for i := range loads {
		loads[i] = Port{Address: first + 2*len(stores) + i, Data: i, Done: len(loads) + len(stores) + i}
	}
	return loads, stores
}

// MemRefOf returns the type of what a Memory or an ExtMemory holds.
func MemRefOf(memory *ir.Op) *ir.MemRefType {
	if memory.Def.Declares("memRefType") {
		return memory.TypeAttr("memRefType").(*ir.MemRefType)
	}
	return memory.Operand(0).Type().(*ir.MemRefType)
}

// ContentsOf returns the elements that a memory starts with, or nil.
func ContentsOf(memory *ir.Op) *ir.DenseAttr {
	return ir.FindAttrAs[*ir.DenseAttr](memory, ContentsAttr)
}

func verifyMemory(op *ir.Op) error {
	t, loadCount, storeCount := MemRefOf(op), op.Int("ldCount"), op.Int("stCount")
	switch _, inputs := op.GroupSpan("inputs"); {
	case !ir.HasStaticShape(t):
		return op.Errorf("memref dimensions for %s must be static.", op.Name())
	case ir.Rank(t) != 1:
		return op.Errorf("memref must have only a single dimension.")
	case int64(inputs) != 2*storeCount+loadCount:
		return op.Errorf("number of operands %d does not match number expected of %d with 1 address inputs per port", inputs, 2*storeCount+loadCount)
	case int64(op.NumResults()) != storeCount+2*loadCount:
		return op.Errorf("number of results %d does not match number expected of %d with 1 address inputs per port", op.NumResults(), storeCount+2*loadCount)
	}
	if contents := ContentsOf(op); contents != nil {
		if given := contents.ShapedType(); given.Elem() != t.Elem() || int64(contents.Len()) != t.Shape()[0] || !ir.IsIntOrIndexOrFloat(t.Elem()) {
			return op.Errorf("contents must have a number for each element of '%v', but have type '%v'", t, given)
		}
	}
	var addressType ir.Type // every port's is the first one's
	check := func(kind string, i int, port Port, data *ir.Value) error {
		address := op.Operand(port.Address).Type()
		if addressType == nil {
			addressType = address
		}
		switch done := op.Result(port.Done).Type(); {
		case data.Type() != t.Elem():
			return op.Errorf("data type for %s port %d:'%v' doesn't match memory type '%v'", kind, i, data.Type(), t.Elem())
		case address != addressType:
			return op.Errorf("address type for %s port %d:'%v' doesn't match address type '%v'", kind, i, address, addressType)
		case !IsControl(done):
			return op.Errorf("sync type for %s port %d:'%v' is not 'none'", kind, i, done)
		}
		return nil
	}
	loads, stores := PortsOf(op)
	for i, port := range stores {
		if err := check("store", i, port, op.Operand(port.Data)); err != nil {
			return err
		}
	}
	for i, port := range loads {
		if err := check("load", i, port, op.Result(port.Data)); err != nil {
			return err
		}
	}
	if addressType != nil && !ir.IsIntOrIndex(addressType) {
		return op.Errorf("addresses must be integers, but have type '%v'", addressType)
	}
	return nil
}
