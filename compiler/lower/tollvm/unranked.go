package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// An unranked memref points to a ranked descriptor on the stack. In a loop, new memory for each would
// pile up, so an operation reuses one cell. That is safe for the operation's own result, which is
// replaced whenever the cell is. Control flow can keep an older result under another name, so each such
// name gets a copy in a cell of its own. All the names of a block change at once, as when two are
// swapped, so the sender makes a copy too.

// leastCellRank is a rank whose descriptor fits any cell, where the rank is not known. A cell also fits
// every rank that the IR is seen to forget.
const leastCellRank = 64

// copyDescriptor gives its operand, an unranked memref or its lowered form, a new ranked descriptor.
// It exists only during a pass.
var copyDescriptor = &ir.OpDef{
	Name:     "tollvm.copy_descriptor",
	Operands: []ir.Slot{ir.One("source", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:    []ir.AttrSlot{ir.Required("memref", ir.TypeKind)},
}

// No registry lists this dialect, so no input can name the operation.
var _ = ir.NewLazyDialect("tollvm", func(d *ir.Dialect) { d.Add(copyDescriptor) })

func lowerCopyDescriptor(l *lowering, op *ir.Op) error {
	source := l.r.In[0]
	size := l.rankedSize(source, l.space(op.TypeAttr("memref")))
	ranked := l.descriptorRoom(op, size)
	l.memcpy(ranked, l.extract(source, rankedField), size)
	return l.replace(op, l.insert(source, ranked, rankedField))
}

// descriptorRoom returns stack memory for a ranked descriptor of size bytes, which op makes.
func (l *lowering) descriptorRoom(op *ir.Op, size *ir.Value) *ir.Value {
	frame := l.cells[op]
	if frame == nil {
		return l.alloca(ir.I8, size)
	}
	words := 3 + 2*max(l.greatestRank, leastCellRank)
	allocator := l.atStartOf(frame)
	cell := allocator.alloca(ir.I64, allocator.index(words))
	fits := l.compare(num.ULE, size, l.index(8*words))
	overflow := l.alloca(ir.I8, l.New(llvm.Select, fits, l.index(0), size))
	return l.New(llvm.Select, fits, cell, overflow)
}

func isUnranked(t ir.Type) bool { return ir.Is[*ir.UnrankedMemRefType](t) }

func makesDescriptor(op *ir.Op) bool {
	switch op.Def {
	case memref.Cast:
		return !isUnranked(op.Operand(0).Type())
	case memref.MemorySpaceCast, memref.Reshape, fn.Call, fn.CallIndirect:
		return true
	}
	return false
}

// planCells chooses the operations that reuse a cell, and inserts the copies that this takes. It reports
// whether there are any.
func (l *lowering) planCells() (inserted bool) {
	if l.cStyle || l.find(memref.Cast) == nil && l.find(fn.Call) == nil {
		return false
	}
	var makers []*ir.Op
	l.root.Walk(func(op *ir.Op) {
		if makesDescriptor(op) && l.find(op.Def) != nil && slices.ContainsFunc(op.ResultTypes(), isUnranked) {
			makers = append(makers, op)
			if op.Is(memref.Cast) {
				l.greatestRank = max(l.greatestRank, int64(ir.Rank(op.Operand(0).Type())))
			}
		}
	})
	flow := descriptorFlow{copied: map[*ir.Value]bool{}, escaping: map[*ir.Value]bool{}}
	for _, op := range makers {
		frame, repeats := outermostFrame(op)
		if !repeats || !flow.trace(op) {
			continue
		}
		l.cells[op] = frame
		for _, name := range flow.names {
			inserted = true
			for _, use := range name.senders {
				use.Set(l.newCopy(ir.Before(use.Owner()), use.Value(), name.t))
			}
			l.copyOnArrival(name.v, name.t)
		}
	}
	return inserted
}

func (l *lowering) newCopy(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	op := b.Create(copyDescriptor, ir.Spec{
		Operands: []*ir.Value{v}, Types: []ir.Type{v.Type()}, Attrs: []ir.NamedAttr{ir.Named("memref", ir.TypeOf(t))},
	})
	l.cells[op], _ = outermostFrame(op)
	return op.Result(0)
}

func (l *lowering) copyOnArrival(v *ir.Value, t ir.Type) {
	next := v.Block().First()
	if v.Op() != nil {
		next = v.Op().Next()
	}
	copied := l.newCopy(ir.Before(next), v, t)
	v.ReplaceUses(copied)
	copied.Op().SetOperand(0, v)
}

// outermostFrame is like [rewrite.FrameOf], but goes on past loops that may carry a value out of a round.
func outermostFrame(op *ir.Op) (entry *ir.Block, repeats bool) {
	entry, repeats = rewrite.FrameOf(op)
	for ir.As[*ir.Carried](entry.Parent()) != nil && entry.Parent().Block() != nil {
		entry, _ = rewrite.FrameOf(entry.Parent())
		repeats = true
	}
	return entry, repeats
}

// passedName is a block argument or a result to which control flow passes an unranked memref of type t.
type passedName struct {
	v       *ir.Value
	t       ir.Type
	senders []*ir.Use
}

// descriptorFlow follows unranked memrefs, whether or not their users are lowered already.
type descriptorFlow struct {
	copied   map[*ir.Value]bool // the names that an earlier trace has returned
	escaping map[*ir.Value]bool // what an earlier trace has failed on
	seen     map[*ir.Value]bool
	names    []passedName
}

// trace finds the names that op's unranked results are passed to. It reports false if one may be kept in
// some other way, as by a store.
func (f *descriptorFlow) trace(op *ir.Op) bool {
	f.names, f.seen = nil, map[*ir.Value]bool{}
	for _, result := range op.Results() {
		if isUnranked(result.Type()) && !f.follow(result, result.Type()) {
			for v := range f.seen {
				f.escaping[v] = true
			}
			return false
		}
	}
	for _, name := range f.names {
		f.copied[name.v] = true
	}
	return true
}

func (f *descriptorFlow) follow(start *ir.Value, t ir.Type) bool {
	for queue := []*ir.Value{start}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if f.escaping[v] {
			return false
		}
		for use := range v.Uses() {
			user := use.Owner()
			var next []*ir.Value
			switch {
			case onlyReads(use):
			case isDerivedFrom(use):
				next = user.Results()
			default:
				if next = analysis.Receivers(use); next == nil {
					return false
				}
				for _, receiver := range next {
					if !f.seen[receiver] && !f.addName(receiver, t) {
						return false
					}
				}
			}
			for _, reached := range next {
				if !f.seen[reached] {
					f.seen[reached] = true
					queue = append(queue, reached)
				}
			}
		}
	}
	return true
}

// addName reports false for a name that cannot be copied: it is only a part of a descriptor, or may be
// passed one that points nowhere.
func (f *descriptorFlow) addName(v *ir.Value, t ir.Type) bool {
	if f.copied[v] {
		return true
	}
	senders, ok := analysis.Senders(v)
	if !ok || llvm.IsPointer(v.Type()) || slices.ContainsFunc(senders, func(use *ir.Use) bool { return isBlank(use.Value()) }) {
		return false
	}
	f.names = append(f.names, passedName{v, t, senders})
	return true
}

// isBlank reports whether v is a constant, which for a memref can only be poison or the like.
func isBlank(v *ir.Value) bool {
	for v.DefinedBy(ir.UnrealizedCast) != nil && v.Op().NumOperands() == 1 {
		v = v.Op().Operand(0)
	}
	return v.Op() != nil && v.Op().NumOperands() == 0 && analysis.EffectFree(v.Op())
}

// onlyReads reports whether a user has finished with the ranked descriptor once it has run.
func onlyReads(use *ir.Use) bool {
	user := use.Owner()
	switch user.Def {
	case copyDescriptor, fn.Return, llvm.Load, llvm.Intrinsic("memcpy"):
		return true
	case llvm.ExtractValue:
		return !llvm.IsPointer(user.Type())
	case memref.Cast:
		return !isUnranked(user.Type())
	case memref.Dim, memref.Rank, memref.Copy, memref.Dealloc, memref.Reshape, memref.ReinterpretCast,
		memref.MemorySpaceCast, memref.ExtractAlignedPointer:
		return true
	}
	return ir.As[*ir.Call](user) != nil
}

// isDerivedFrom reports whether the user's result points to the same descriptor. The operand dominates
// that result, so the result cannot outlast it.
func isDerivedFrom(use *ir.Use) bool {
	switch use.Owner().Def {
	case ir.UnrealizedCast, memref.Cast, arith.Select, llvm.Select, llvm.ExtractValue, llvm.GEP:
		return true
	}
	return false
}
