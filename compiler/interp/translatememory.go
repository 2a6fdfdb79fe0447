package interp

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Where machine code finds the fields of an allocation.
const (
	dataField     = int(unsafe.Offsetof(allocation{}.data))
	markField     = int(unsafe.Offsetof(allocation{}.mark))
	shadowField   = int(unsafe.Offsetof(allocation{}.shadow))
	lifetimeField = int(unsafe.Offsetof(allocation{}.lifetime))
)

// accessCache remembers, for one access in a loop, a range of addresses that it may use with no
// further check. The loop clears it at its start, and wherever Go may have changed the memory.
type accessCache struct {
	start, length jit.Var
	data          jit.Var // where start really is

	// A store may also go on at the allocation's mark, which it moves, if that is below a limit.
	allocation, limit jit.Var
}

// loopCaches is the caches of a loop that makes no call, by the position of the access.
type loopCaches struct {
	byPosition map[int32]accessCache
	vars       []jit.Var
}

func (c *loopCaches) all() []jit.Var {
	if c == nil {
		return nil
	}
	return c.vars
}

// maxCaches bounds those of a loop, all of which each of its exits must clear.
const maxCaches = 32

// addCaches gives a loop caches, unless one around it has, or those inside it had better.
func (t *translator) addCaches(l *loop) {
	if t.cachesOf[l.start] != nil {
		return
	}
	isStore, isInnermost := map[int32]bool{}, true
	for at := l.start + 1; at < l.end; at++ {
		isInnermost = isInnermost && t.code[at].code != header
		if g := t.code[at].general; g != nil {
			switch shortcut := g.shortcut.(type) {
			case *callSite:
				return
			case *pointerAccess:
				isStore[at] = shortcut.store
			case *Access:
				if ir.IsMemRef(t.types[g.in[shortcut.Container]]) {
					isStore[at] = shortcut.Store
				}
			}
		}
	}
	if len(isStore) > maxCaches && !isInnermost {
		return
	}
	l.caches = &loopCaches{byPosition: map[int32]accessCache{}}
	newVar := func() jit.Var {
		v := t.f.Var(jit.Int)
		l.caches.vars = append(l.caches.vars, v)
		return v
	}
	for at := l.start; at < l.end; at++ {
		t.cachesOf[at] = l.caches
		if store, ok := isStore[at]; ok && len(l.caches.byPosition) < maxCaches {
			c := accessCache{start: newVar(), length: newVar(), data: newVar()}
			if store {
				c.allocation, c.limit = newVar(), newVar()
			}
			l.caches.byPosition[at] = c
		}
	}
}

func (t *translator) clearCaches(caches *loopCaches) {
	for _, v := range caches.all() {
		t.f.Move(v, t.f.Const(0))
	}
}

// piece is a scalar in memory.
type piece struct {
	offset, size int
	width        uint
	class        jit.Class
}

// piecesOf returns where some scalars are in the program's memory, or nil if machine code cannot move them.
func (m *Machine) piecesOf(leaves []leaf) []piece {
	pieces := make([]piece, len(leaves))
	for i, l := range leaves {
		width := m.Width(l.t)
		size := (width + 7) / 8
		if m.layout.BigEndian || size != wordSize(width) || m.storedWidth(l.t) != width || l.offset > 1<<20 {
			return nil
		}
		pieces[i] = piece{int(l.offset), size, uint(width), classOf(l.t)}
	}
	return pieces
}

func (t *translator) loadPieces(from jit.Var, pieces []piece) (vars []jit.Var) {
	for _, p := range pieces {
		v := t.f.Load(p.class, p.size, from, p.offset)
		if p.width%8 != 0 {
			v = t.wrap(v, p.width)
		}
		vars = append(vars, v)
	}
	return vars
}

func (t *translator) storePieces(to jit.Var, pieces []piece, vars []jit.Var) {
	for i, p := range pieces {
		t.f.Store(p.size, to, p.offset, vars[i])
	}
}

// extent returns how many bytes some pieces reach over, and whether they fill all of those.
func extent(pieces []piece) (size int, dense bool) {
	filled := 0
	for _, p := range pieces {
		size, filled = max(size, p.offset+p.size), filled+p.size
	}
	return size, size == filled
}

// reach checks an access to some pieces at an address, and returns where they really are. A store
// must follow it with no guard between, since the bytes then count as defined.
func (t *translator) reach(address jit.Var, pieces []piece, store bool) jit.Var {
	var cache accessCache
	if caches := t.cachesOf[t.at]; caches != nil {
		cache = caches.byPosition[t.at]
	}
	pointer, found := t.f.Var(jit.Int), t.f.NewLabel()
	if cache.start == 0 {
		t.lookUp(pointer, address, pieces, store, cache, found)
	} else {
		missed, offset := t.f.NewLabel(), t.f.Binary(jit.Sub, address, cache.start)
		t.f.JumpIf(jit.AboveOrEqual, offset, cache.length, missed)
		t.f.Move(pointer, t.f.Binary(jit.Add, offset, cache.data))
		t.f.Cold(func() {
			t.f.Bind(missed)
			if size, dense := extent(pieces); store && dense {
				elsewhere := t.f.NewLabel()
				t.f.JumpIf(jit.AboveOrEqual, offset, cache.limit, elsewhere)
				t.f.JumpIf(jit.NotEqual, offset, t.loadField(cache.allocation, markField), elsewhere)
				t.f.Store(8, cache.allocation, markField, t.with(jit.Add, offset, uint64(size)))
				t.f.Move(pointer, t.f.Binary(jit.Add, offset, cache.data))
				t.f.Jump(found)
				t.f.Bind(elsewhere)
			}
			t.lookUp(pointer, address, pieces, store, cache, found)
			t.f.Jump(found)
		})
	}
	t.f.Bind(found)
	return pointer
}

// lookUp is reach without the help of a cache, which it fills. It goes on, or else to found.
func (t *translator) lookUp(pointer, address jit.Var, pieces []piece, store bool, cache accessCache, found jit.Label) {
	f := t.f
	size, _ := extent(pieces)
	// An address before its allocation borrows from the number, and so has a huge offset.
	rebased := t.with(jit.Sub, address, 1<<offsetBits|offsetBias)
	number, table := t.with(jit.ShiftRight, rebased, offsetBits), f.Const(addressOf(&t.allocations))
	t.guard(jit.Below, number, f.Load(jit.Int, 8, table, sliceLength))
	a := f.Load(jit.Int, 8, f.Binary(jit.Add, f.Load(jit.Int, 8, table, 0), t.with(jit.ShiftLeft, number, 3)), 0)
	if store {
		t.guard(jit.NotEqual, f.Load(jit.Int, 1, a, lifetimeField), f.Const(uint64(ReadOnly)))
	}
	offset := t.wrap(rebased, offsetBits)
	data, mark, end := f.Load(jit.Int, 8, a, dataField), f.Load(jit.Int, 8, a, markField), t.with(jit.Add, offset, uint64(size))
	f.Move(pointer, f.Binary(jit.Add, data, offset))
	beyond := f.NewLabel()
	f.JumpIf(jit.Above, end, mark, beyond)
	fill := func(length, limit jit.Var) {
		if cache.start != 0 {
			f.Move(cache.start, f.Binary(jit.Sub, address, offset))
			f.Move(cache.length, length)
			f.Move(cache.data, data)
		}
		if cache.limit != 0 {
			f.Move(cache.allocation, a)
			f.Move(cache.limit, limit)
		}
	}
	fill(t.with(jit.Sub, mark, uint64(size-1)), f.Const(0))
	f.Cold(func() {
		f.Bind(beyond)
		length, shadow := t.loadField(a, dataField+sliceLength), t.loadField(a, shadowField)
		t.guard(jit.BelowOrEqual, end, length)
		if _, dense := extent(pieces); store && dense { // as in define
			shadowed := f.NewLabel()
			f.JumpIf(jit.NotEqual, shadow, f.Const(0), shadowed)
			t.guard(jit.Equal, offset, mark)
			f.Store(8, a, markField, end)
			fill(t.with(jit.Add, offset, 1), t.with(jit.Sub, length, uint64(size-1)))
			f.Jump(found)
			f.Bind(shadowed)
		} else {
			t.guard(jit.NotEqual, shadow, f.Const(0))
		}
		t.useShadow(f.Binary(jit.Add, shadow, offset), pieces, store)
		f.Jump(found)
	})
}

// useShadow guards that a shadow says that some pieces are defined, or for a store makes it say so.
func (t *translator) useShadow(shadow jit.Var, pieces []piece, store bool) {
	if size, dense := extent(pieces); dense {
		pieces = nil
		for at := 0; at < size; at += pieces[len(pieces)-1].size {
			pieces = append(pieces, piece{offset: at, size: min(1<<(bits.Len(uint(size-at))-1), 8)})
		}
	}
	for _, p := range pieces {
		all := t.f.Const(num.Mask(uint(8 * p.size)))
		if store {
			t.f.Store(p.size, shadow, p.offset, all)
		} else {
			t.guard(jit.Equal, t.f.Load(jit.Int, p.size, shadow, p.offset), all)
		}
	}
}

// scalarsOf returns the scalars of a scalar or a flat slot, and guards that none is poison.
func (t *translator) scalarsOf(s slot) []jit.Var {
	vars, n := t.vars[s], len(t.slotSpreads[s].leaves)
	if n < len(vars) {
		t.guard(jit.Equal, vars[n], t.f.Const(0))
	}
	return vars[:n]
}

// setScalars is the inverse of scalarsOf.
func (t *translator) setScalars(s slot, scalars []jit.Var) {
	t.setUnfixed(s, append(slices.Clip(scalars), t.f.Const(0), t.f.Const(0)))
}

func (t *translator) throughPointer(g *general, access *pointerAccess) bool {
	pointer := g.in[access.pointer]
	value := g.in[access.value]
	if !access.store {
		value = g.out[0]
	}
	pieces := t.piecesOf(t.slotSpreads[value].leaves)
	if len(pieces) == 0 || t.slotSpreads[pointer].kind != asScalar {
		return false
	}
	if access.store {
		scalars := t.scalarsOf(value)
		t.storePieces(t.reach(t.vars[pointer][0], pieces, true), pieces, scalars)
	} else {
		t.setScalars(value, t.loadPieces(t.reach(t.vars[pointer][0], pieces, false), pieces))
	}
	return true
}

// element emits an Access. It moves a box of elements, row by row.
func (t *translator) element(g *general, access *Access) bool {
	container, value := g.in[access.Container], g.in[access.Value]
	if !access.Store {
		value = g.out[0]
	}
	whole, moved := t.slotSpreads[container], t.slotSpreads[value]
	elem := ir.ElemOrSelf(whole.t)
	var box []int64
	if moved.t != elem {
		if vectorElem(moved.t) != elem {
			return false
		}
		box = t.ShapeOf(moved.t)
	}
	if whole.kind != asMemRef && whole.kind != asTensor || moved.leaves == nil || len(box) > whole.rank ||
		access.FirstIndex+whole.rank > len(g.in) || whole.kind == asTensor && access.Store && !g.inPlace {
		return false
	}
	size, row := t.SizeOf(elem), t.piecesOf(t.spreadOf(elem).leaves)
	if whole.kind == asTensor {
		width := t.Width(elem)
		size, row = int64(wordSize(width)), []piece{{size: wordSize(width), width: uint(8 * wordSize(width)), class: classOf(elem)}}
	}
	box = append(slices.Repeat([]int64{1}, whole.rank-len(box)), box...)
	length := int64(1)
	if whole.rank > 0 {
		length = box[whole.rank-1]
	}
	if row == nil || whole.kind == asTensor && length > maxMarkedLanes {
		return false
	}
	for i := int64(1); i < length; i++ { // a vector's element is one piece
		row = append(row, row[0])
		row[i].offset = int(i * size)
	}
	var scalars []jit.Var
	if access.Store {
		scalars = t.scalarsOf(value)
	}
	for i, offset := range t.rowOffsets(g.in[access.FirstIndex:][:whole.rank], container, box) {
		vars := t.vars[container]
		address := t.f.Binary(jit.Add, vars[memRefData], t.with(jit.Mul, offset, uint64(size)))
		if whole.kind == asTensor {
			t.checkMarks(vars[tensorPoison], offset, length, access.Store)
		} else {
			address = t.reach(address, row, access.Store)
		}
		if access.Store { // if a later row is not the usual case, the meaning stores this one again
			t.storePieces(address, row, scalars[i*len(row):])
		} else {
			scalars = append(scalars, t.loadPieces(address, row)...)
		}
	}
	if !access.Store {
		t.setScalars(value, scalars)
	} else if whole.kind == asTensor {
		t.setUnfixed(g.out[0], t.vars[container])
	}
	return true
}

// rowOffsets guards that a box is within a memref or a tensor, and that its rows are dense. It returns
// where each row starts, in elements.
func (t *translator) rowOffsets(indices []slot, container slot, box []int64) (offsets []jit.Var) {
	f, vars, rank := t.f, t.vars[container], len(box)
	sizes, strides, start := vars[firstSize:][:rank], make([]jit.Var, rank), f.Const(0)
	if t.slotSpreads[container].kind == asMemRef {
		strides, start = vars[firstSize+rank:], vars[memRefOffset]
	} else {
		for dim, stride := rank-1, f.Const(1); dim >= 0; dim-- {
			strides[dim] = stride
			if dim > 0 {
				stride = f.Binary(jit.Mul, stride, sizes[dim])
			}
		}
	}
	for dim, s := range indices {
		index := t.signed(t.vars[s][0], uint(t.Width(t.types[s])))
		if _, known := f.ConstBits(sizes[dim]); !known { // a view may have a negative size
			t.guard(jit.GreaterOrEqual, sizes[dim], f.Const(0))
		}
		t.guard(jit.Below, index, sizes[dim])
		if box[dim] > 1 {
			t.guard(jit.Below, t.with(jit.Add, index, uint64(box[dim]-1)), sizes[dim])
		}
		start = f.Binary(jit.Add, start, f.Binary(jit.Mul, index, strides[dim]))
	}
	if rank > 0 && box[rank-1] > 1 {
		t.guard(jit.Equal, strides[rank-1], f.Const(1))
	}
	EachIndex(box[:max(rank-1, 0)], func(position []int64) {
		offset := start
		for dim, n := range position {
			if n != 0 {
				offset = f.Binary(jit.Add, offset, t.with(jit.Mul, strides[dim], uint64(n)))
			}
		}
		offsets = append(offsets, offset)
	})
	return offsets
}

// maxMarkedLanes is how many adjacent bits of a bitmap one unaligned word surely holds.
const maxMarkedLanes = 56

// checkMarks guards that some adjacent elements of a tensor are not poison, or for a store makes them so.
func (t *translator) checkMarks(bitmap, first jit.Var, count int64, store bool) {
	f := t.f
	if f.AlwaysHolds(jit.Equal, bitmap, f.Const(0)) {
		return
	}
	done := f.NewLabel()
	f.JumpIf(jit.Equal, bitmap, f.Const(0), done)
	at, size := f.Binary(jit.Add, bitmap, t.with(jit.ShiftRight, first, 3)), 8
	if count == 1 {
		size = 1
	}
	marks, mask := f.Load(jit.Int, size, at, 0), f.Binary(jit.ShiftLeft, f.Const(num.Mask(uint(count))), t.with(jit.And, first, 7))
	if store {
		f.Store(size, at, 0, f.Binary(jit.Xor, f.Binary(jit.Or, marks, mask), mask))
	} else {
		t.guard(jit.NoCommonBit, marks, mask)
	}
	f.Bind(done)
}
