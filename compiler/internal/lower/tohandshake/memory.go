package tohandshake

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// memory is a memref argument, an allocation or a global, with its loads and stores in order.
type memory struct {
	ref      *ir.Value
	global   *ir.Op // nil for the others
	accesses []*ir.Op
}

const notAnAccess = "has no circuit: a memory can only be loaded and stored"

// accessed returns the memref that a load or a store works on, or nil.
func accessed(op *ir.Op) *ir.Value {
	if op.Is(memref.Load) || op.Is(memref.Store) {
		return op.Get("memref")
	}
	return nil
}

func isAllocation(op *ir.Op) bool { return op.Is(memref.Alloc) || op.Is(memref.Alloca) }

// findMemories returns each memref argument, used or not, and then each allocation or global that
// is loaded or stored. It erases deallocations, and the allocations that are then unused.
func findMemories(body *ir.Region, globals globals) ([]*memory, error) {
	var memories []*memory
	byRef := map[*ir.Value]*memory{}
	find := func(ref *ir.Value) *memory {
		if byRef[ref] == nil {
			byRef[ref] = &memory{ref: ref, global: globals[ref.Op()]}
			memories = append(memories, byRef[ref])
		}
		return byRef[ref]
	}
	for _, arg := range body.Entry().Args() {
		if ir.IsMemRef(arg.Type()) {
			find(arg)
		}
	}
	for op := range body.Ops() {
		switch ref := accessed(op); {
		case ref != nil && (isAllocation(ref.Op()) || globals[ref.Op()] != nil || byRef[ref] != nil):
			m := find(ref)
			m.accesses = append(m.accesses, op)
		case ref != nil:
			return nil, op.Errorf("has no circuit: its memref must be an argument of the function, an allocation in it or a global")
		case op.Is(memref.Dealloc):
			op.Erase()
		case passesMemRef(op):
			return nil, op.Errorf("has no circuit: a memref cannot be passed to another function; use --inline first")
		}
	}
	for _, m := range memories {
		if err := m.check(); err != nil {
			return nil, err
		}
	}
	for op := range body.Ops() {
		switch {
		case !isAllocation(op) && globals[op] == nil || byRef[op.Result(0)] != nil:
		case op.Unused():
			op.Erase()
		case !op.Is(memref.Alloc): // a circuit has no stack, and no globals
			return nil, op.Errorf(notAnAccess)
		}
	}
	return memories, nil
}

func (m *memory) check() error {
	if t := m.ref.Type(); !ir.HasStaticShape(t) || ir.Rank(t) != 1 {
		return ir.Errorf(m.ref.Loc(), "memref's must be both statically sized and unidimensional.")
	}
	for use := range m.ref.Uses() {
		if op := use.Owner(); accessed(op) != m.ref {
			return op.Errorf(notAnAccess)
		}
	}
	return nil
}

// connect builds a memory, with a port for each access.
func (c *circuit) connect(m *memory, id int) {
	unit := c.newMemory(m, id)
	loads, stores := handshake.PortsOf(unit)
	var order accessOrder
	for _, op := range m.accesses {
		b, block, isLoad := ir.Before(op), op.Block(), op.Is(memref.Load)
		control := order.control(b, c.control[block], isLoad)
		var port handshake.Port
		if isLoad {
			port, loads = loads[0], loads[1:]
			load := newAccess(b, handshake.Load, op, unit.Result(port.Data), control)
			unit.SetOperand(port.Address, load.Result(1))
			op.ReplaceUses(load.Result(0))
		} else {
			port, stores = stores[0], stores[1:]
			store := newAccess(b, handshake.Store, op, op.Operand(0), control)
			unit.SetOperand(port.Address, store.Result(1))
			unit.SetOperand(port.Data, store.Result(0))
		}
		op.Erase()
		order.add(unit.Result(port.Done), isLoad)
		c.done[block] = append(c.done[block], unit.Result(port.Done))
	}
	if !m.ref.IsArg() {
		m.ref.Op().Erase()
	}
}

func newAccess(b *ir.Builder, def *ir.OpDef, op *ir.Op, data, control *ir.Value) *ir.Op {
	address := op.Get("indices")
	return b.Create(def, ir.Spec{Operands: []*ir.Value{address, data, control}, Types: []ir.Type{data.Type(), address.Type()}})
}

// newMemory builds a memory whose inputs are not connected yet.
func (c *circuit) newMemory(m *memory, id int) *ir.Op {
	loads := 0
	for _, op := range m.accesses {
		if op.Is(memref.Load) {
			loads++
		}
	}
	stores := len(m.accesses) - loads
	spec := ir.Spec{
		Operands: slices.Repeat([]*ir.Value{ir.Placeholder(ir.Index, m.ref.Loc())}, loads+2*stores),
		Types:    append(slices.Repeat([]ir.Type{ir.ElemOrSelf(m.ref.Type())}, loads), slices.Repeat([]ir.Type{ir.None}, loads+stores)...),
		Attrs: []ir.NamedAttr{
			ir.Named("ldCount", ir.IntOf(ir.I32, int64(loads))),
			ir.Named("stCount", ir.IntOf(ir.I32, int64(stores))),
			ir.Named("id", ir.IntOf(ir.I32, int64(id))),
		},
	}
	b := &ir.Builder{Loc: m.ref.Loc()}
	b.SetStart(c.body.Entry())
	if m.ref.IsArg() {
		spec.Operands = append([]*ir.Value{m.ref}, spec.Operands...)
		return b.Create(handshake.ExtMemory, spec)
	}
	spec.Attrs = append(spec.Attrs, ir.Named("memRefType", ir.TypeOf(m.ref.Type())), ir.Named("lsq", ir.Bool(false)))
	if m.global != nil && isNumbers(m.global.Attr("initial_value")) {
		spec.Attrs = append(spec.Attrs, ir.Named(handshake.ContentsAttr, m.global.Attr("initial_value")))
	}
	return b.Create(handshake.Memory, spec)
}

// maxRemembered is how many earlier accesses one may wait for by name, which keeps a long block's
// circuit linear in size.
const maxRemembered = 16

// accessOrder makes each access to a memory wait for the earlier ones of its block, unless both are
// loads. Between blocks, the control token does that.
type accessOrder struct {
	block       *ir.Block
	all, stores []*ir.Value // the tokens that say that they are done
}

// control returns the token that the next access waits for, given the one that starts its block.
func (o *accessOrder) control(b *ir.Builder, start *ir.Value, isLoad bool) *ir.Value {
	if o.block != b.Block {
		*o = accessOrder{block: b.Block}
	}
	earlier := o.all
	if isLoad {
		earlier = o.stores
	}
	if len(earlier) == 0 {
		return start
	}
	return handshake.NewJoin(b, append([]*ir.Value{start}, earlier...)...)
}

func (o *accessOrder) add(done *ir.Value, isLoad bool) {
	if !isLoad && len(o.all) >= maxRemembered {
		o.all, o.stores = nil, nil // this store comes after them all
	}
	o.all = append(o.all, done)
	if !isLoad {
		o.stores = append(o.stores, done)
	}
}
