package tollvm

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// emitter builds the llvm dialect's operations in few words.
type emitter struct {
	*ir.Builder
	*types
}

func (e emitter) with(def *ir.OpDef, t ir.Type, attrs []ir.NamedAttr, operands ...*ir.Value) *ir.Value {
	return e.Create(def, ir.Spec{Operands: operands, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}

func (e emitter) index(n int64) *ir.Value { return llvm.NewIndex(e.Builder, e.indexType, n) }

// integer builds an integer constant, or a vector with it in each lane.
func (e emitter) integer(t ir.Type, n int64) *ir.Value {
	return llvm.NewConstant(e.Builder, t, arith.IntLike(t, n))
}

func (e emitter) poison(t ir.Type) *ir.Value { return e.NewAs(llvm.Poison, t) }

func (e emitter) extract(from *ir.Value, position ...int64) *ir.Value {
	return llvm.NewExtractValue(e.Builder, from, position...)
}

func (e emitter) insert(into, v *ir.Value, position ...int64) *ir.Value {
	return llvm.NewInsertValue(e.Builder, into, v, position...)
}

func (e emitter) compare(p num.IntPredicate, x, y *ir.Value) *ir.Value {
	return llvm.NewICmp(e.Builder, p, x, y)
}

// resize truncates or extends integers to type t, if they do not have it.
func (e emitter) resize(v *ir.Value, t ir.Type, extend *ir.OpDef) *ir.Value {
	if arith.ElemWidth(t) < arith.ElemWidth(v.Type()) {
		extend = llvm.Trunc
	}
	return e.cast(extend, v, t)
}

// cast applies def, unless v has type t already.
func (e emitter) cast(def *ir.OpDef, v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return e.NewAs(def, t, v)
}

func (e emitter) inSpace(address *ir.Value, space int64) *ir.Value {
	return e.cast(llvm.AddrSpaceCast, address, pointer(space))
}

// gep builds the address of an element. Each index is a value or a constant.
func (e emitter) gep(base *ir.Value, elem ir.Type, indices ...ir.Mixed) *ir.Value {
	list := make([]llvm.Index, len(indices))
	for i, m := range indices {
		list[i].Value = m.Value
		if m.Value == nil {
			list[i].Const, _ = m.ConstInt()
		}
	}
	return llvm.NewGEP(e.Builder, elem, base, 0, list...)
}

// step builds the address n elements past base. One that is certain to be accessed is within the
// allocation, and LLVM is told so.
func (e emitter) step(base *ir.Value, elem ir.Type, n *ir.Value, certain bool) *ir.Value {
	var flags int64
	if certain {
		flags = llvm.InBounds | llvm.NoUnsignedWrap
	}
	return llvm.NewGEP(e.Builder, elem, base, flags, llvm.Index{Value: n})
}

func (e emitter) load(t ir.Type, address *ir.Value) *ir.Value { return e.NewAs(llvm.Load, t, address) }

func (e emitter) store(v, address *ir.Value) { e.Do(llvm.Store, v, address) }

func (e emitter) alloca(elem ir.Type, count *ir.Value) *ir.Value {
	return llvm.NewAlloca(e.Builder, llvm.Ptr, elem, count, 0)
}

// outsideLoops returns where to allocate stack memory that op needs only until it next runs. In a
// loop, that memory would pile up.
func (e emitter) outsideLoops(op *ir.Op) emitter {
	entry, repeats := rewrite.FrameOf(op)
	if !repeats {
		return e
	}
	return e.atStartOf(entry)
}

func (e emitter) atStartOf(block *ir.Block) emitter {
	b := &ir.Builder{Loc: e.Loc, Inserted: e.Inserted}
	b.SetStart(block)
	return emitter{b, e.types}
}

// spill puts a value on the stack, and returns its address. The count of one has type counter.
func (e emitter) spill(v *ir.Value, counter ir.Type) *ir.Value {
	address := e.alloca(v.Type(), llvm.NewIndex(e.Builder, counter, 1))
	e.store(v, address)
	return address
}

func (e emitter) memcpy(to, from, size *ir.Value) { e.transfer("memcpy", to, from, size) }

func (e emitter) transfer(intrinsic string, to, from, size *ir.Value) {
	e.Do(llvm.Intrinsic(intrinsic), to, from, size).SetAttr("isVolatile", ir.Bool(false))
}

// assume states a fact, as an operand bundle with that tag.
func (e emitter) assume(always *ir.Value, tag string, operands ...*ir.Value) {
	e.Create(llvm.Intrinsic("assume"), ir.Spec{Groups: [][]*ir.Value{{always}, operands}, Attrs: []ir.NamedAttr{
		ir.Named("op_bundle_sizes", ir.I32Array([]int64{int64(len(operands))})), ir.Named("op_bundle_tags", ir.Array(ir.Str(tag))),
	}})
}

// callee is the name and the type of a function.
type callee struct {
	name string
	t    *llvm.FunctionType
}

func calleeOf(function *ir.Op) callee {
	return callee{function.SymbolName(), llvm.TypeOfFunc(function)}
}

// call builds a call, and returns its one result or none.
func (e emitter) call(f callee, args ...*ir.Value) []*ir.Value {
	return llvm.NewCall(e.Builder, f.name, f.t, args...).Results()
}

// enumCase returns def's attribute of that name, holding a case of its enumeration.
func enumCase(def *ir.OpDef, name, value string) ir.NamedAttr {
	def.Load()
	enum := def.Attrs[def.AttrIndex(name)].Kind.Enum
	n, _ := enum.Value(value)
	return ir.Named(name, enum.Attr(n))
}
