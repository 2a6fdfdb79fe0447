package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// AddressOf gives the address of a global, an alias or a function.
var AddressOf = &ir.OpDef{
	Name:    "llvm.mlir.addressof",
	Results: result(pointer),
	Attrs:   []ir.AttrSlot{ir.Required("global_name", ir.FlatSymbolKind)},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "$global_name attr-dict `:` qualified(type($res))",
	Fold:    func(op *ir.Op, _ []ir.Attr) ir.Mixed { return ir.Known(op.Attr("global_name")) },
	Eval:    interp.Invariant(interp.Prepare(prepareAddress)),
}

// DSOLocalEquivalent gives the address of a function that does what another does, and is in this
// shared object.
var DSOLocalEquivalent = &ir.OpDef{
	Name:          "llvm.dso_local_equivalent",
	Results:       result(pointer),
	Attrs:         []ir.AttrSlot{ir.Required("function_name", ir.FlatSymbolKind)},
	Traits:        ir.Pure | ir.ConstantLike,
	Format:        "$function_name attr-dict `:` qualified(type($res))",
	VerifySymbols: verifyEquivalent,
	Fold:          func(op *ir.Op, _ []ir.Attr) ir.Mixed { return ir.Known(equivalentOf(op.Attr("function_name"))) },
	Eval:          interp.Invariant(interp.Prepare(prepareAddress)),
}

// BlockAddress gives the address of a block with a BlockTag.
var BlockAddress = &ir.OpDef{
	Name:          "llvm.blockaddress",
	Results:       result(pointer),
	Attrs:         []ir.AttrSlot{ir.Required("block_addr", recordKind("blockaddress", ""))},
	Traits:        ir.Pure | ir.ConstantLike,
	Format:        "$block_addr attr-dict `:` qualified(type($res))",
	VerifySymbols: verifyBlockAddress,
	Fold:          func(op *ir.Op, _ []ir.Attr) ir.Mixed { return ir.Known(op.Attr("block_addr")) },
	Eval: interp.Constant(func(_ *interp.Machine, op *ir.Op) interp.Value {
		return interp.Value{Bits: tagAddress(ir.AttrAs[*record.Attr](op, "block_addr").Get("tag"))}
	}),
}

// NewAddressOf builds the address, of type t, of a symbol.
func NewAddressOf(b *ir.Builder, t ir.Type, name string) *ir.Value {
	return b.CreateChecked(AddressOf, ir.Spec{Types: []ir.Type{t}, Attrs: attrs("global_name", ir.SymbolRef(name))}).Result(0)
}

// lookup returns the symbol that an attribute of op refers to, or nil.
func lookup(op *ir.Op, attr string, symbols *ir.Symbols) *ir.Op {
	return resolve(symbols, op, ir.AttrAs[*ir.SymbolRefAttr](op, attr))
}

// resolve is like [ir.Symbols.Lookup], but also looks in each unregistered operation around op that
// may be a symbol table, as a gpu.module is.
func resolve(symbols *ir.Symbols, op *ir.Op, ref *ir.SymbolRefAttr) *ir.Op {
	for op != nil && ref != nil && symbols.Table(op) == nil {
		if op.MayBeSymbolTable() {
			if symbol := symbols.In(op, ref.Root); symbol != nil {
				return resolveNested(symbols, symbol, ref)
			}
		}
		op = op.Parent()
	}
	return symbols.Lookup(op, ref)
}

// resolveNested follows the rest of a reference from the symbol that its root names.
func resolveNested(symbols *ir.Symbols, symbol *ir.Op, ref *ir.SymbolRefAttr) *ir.Op {
	for _, name := range ref.Nested.All() {
		if symbol == nil || !symbol.Has(ir.SymbolTable) {
			return nil
		}
		symbol = symbols.In(symbol, name)
	}
	return symbol
}

func verifyAddressOf(op *ir.Op, symbols *ir.Symbols) error {
	var want ir.Type
	switch symbol := lookup(op, "global_name", symbols); {
	case symbol.Is(Func), symbol.Is(IFunc):
		return nil
	case symbol.Is(Global):
		want = Pointer(uint32(symbol.FindInt("addr_space")))
	case symbol.Is(Alias):
		want, _ = returned(symbol)
	default:
		return op.Errorf("must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'")
	}
	if op.Type() != want {
		return op.Errorf("pointer address space must match address space of the referenced global or alias")
	}
	return nil
}

func verifyEquivalent(op *ir.Op, symbols *ir.Symbols) error {
	symbol := lookup(op, "function_name", symbols)
	if !symbol.Is(Func) && !symbol.Is(Alias) {
		return op.Errorf("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
	}
	if symbol.Is(Alias) {
		for inner := range symbol.Body().Ops() {
			if inner.Is(AddressOf) && lookup(inner, "global_name", symbols).Is(Global) {
				return op.Errorf("must reference an alias to a function")
			}
		}
	}
	if symbol.FindInt("linkage") == ExternWeak {
		return op.Errorf("target function with 'extern_weak' linkage not allowed")
	}
	return nil
}

// TaggedBlock returns the block that a BlockAddress refers to. Either result is nil if it is missing.
func TaggedBlock(op *ir.Op, symbols *ir.Symbols) (function *ir.Op, block *ir.Block) {
	address := ir.AttrAs[*record.Attr](op, "block_addr")
	function = resolve(symbols, op, address.Get("function").(*ir.SymbolRefAttr))
	if !function.Is(Func) {
		return nil, nil
	}
	tags := ir.SymbolMemo[taggedBlocks](symbols).in(function)
	return function, tags[address.Get("tag")]
}

// taggedBlocks indexes the blocks of functions by their tags.
type taggedBlocks map[*ir.Op]map[ir.Attr]*ir.Block

func (t *taggedBlocks) in(function *ir.Op) map[ir.Attr]*ir.Block {
	if *t == nil {
		*t = taggedBlocks{}
	}
	blocks := (*t)[function]
	if blocks == nil {
		blocks = map[ir.Attr]*ir.Block{}
		for op := range function.Region(0).All() {
			if op.Is(BlockTag) {
				blocks[op.Attr("tag")] = op.Block()
			}
		}
		(*t)[function] = blocks
	}
	return blocks
}

func verifyBlockAddress(op *ir.Op, symbols *ir.Symbols) error {
	if _, block := TaggedBlock(op, symbols); block == nil {
		return op.Errorf("expects an existing block label target in the referenced function")
	}
	return nil
}

func prepareAddress(op *ir.Op) interp.Do {
	var symbol *ir.Op
	return func(x interp.Step) {
		if symbol == nil {
			symbol = x.Symbol(op.Props()[0].(*ir.SymbolRefAttr))
		}
		x.Out(0, addressOf(x, symbol))
	}
}

// addressOf returns a symbol's run-time address. A function's has its operation as well.
func addressOf(x interp.Step, symbol *ir.Op) interp.Value {
	switch symbol.Def {
	case Alias:
		return x.Call(symbol, nil)[0]
	case IFunc:
		resolver, _ := addressOf(x, x.Symbol(ir.AttrAs[*ir.SymbolRefAttr](symbol, "resolver"))).Ref.(*ir.Op)
		if resolver == nil || resolver.Is(IFunc) {
			x.Undefined("the resolver of @%s is not a function", symbol.SymbolName())
		}
		return x.Call(resolver, nil)[0]
	case Global:
		t, lifetime := symbol.TypeAttr("global_type"), interp.Static
		if symbol.Flag("constant") {
			lifetime = interp.ReadOnly
		}
		return interp.Value{Bits: x.Global(symbol, x.SizeOf(t), lifetime, func(at interp.Address) {
			initialize(x, symbol, at)
		})}
	}
	return interp.Value{Bits: x.Global(symbol, 0, interp.ReadOnly, func(interp.Address) {}), Ref: symbol}
}

func initialize(x interp.Step, global *ir.Op, at interp.Address) {
	t, value := global.TypeAttr("global_type"), global.Attr("value")
	switch linkage := global.Int("linkage"); {
	case global.Body() != nil:
		x.Store(at, t, x.Call(global, nil)[0])
	case IsZero(value) || linkage == Common:
		x.Fill(at, interp.Value{}, x.SizeOf(t))
	case value != nil:
		x.Store(at, t, valueOf(x.Machine, value, t))
	case linkage == External || linkage == ExternWeak:
		x.Unsupported("the external variable '%s' is not built in", global.SymbolName())
	}
}
