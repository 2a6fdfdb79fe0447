package interp

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A nest is loops around a region that takes an element of each operand and gives one of each output.
// A large one runs as machine code on every core. The loops are reordered, but the iterations that
// write one element stay in their order, so every bit is as the operation's own loops would give it.
// In any unusual case the attempt is undone, and the operation runs those loops itself.

// Walk says which element of an operand each iteration of a nest sees. Its index along each dimension
// is the origin, plus each loop's counter times that loop's step.
type Walk struct {
	Origin []int64
	Steps  [][]int64 // by dimension, and then by loop
}

// LoopIndex is the meaning of an operation that gives a counter of the nest around it. When the nest's
// operation runs the loops itself, counters returns them from its state.
func LoopIndex(loop func(op *ir.Op) int, counters func(state any) []int64) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		dim := loop(op)
		c.do(op, func(x Step) { x.OutInt(0, counters(x.State())[dim]) }).shortcut = loopIndex(dim)
	})
}

type loopIndex int

// stream is how a nest moves through memory for one argument or output of its region.
type stream struct {
	data    []byte  // nil for a counter, or an argument that stays the same
	start   int64   // in bytes
	strides []int64 // in bytes, by loop
	kind    streamKind
}

type streamKind uint8

const (
	unread    streamKind = iota // the region does not need it from memory
	inTensor                    // packed, as in an Array
	inMemory                    // by the data layout
	ofCounter                   // start and strides give the value itself
)

// TryNest runs a structured operation quickly, and reports whether it could. If not, it has changed
// nothing that the operation would not overwrite. Operand i is the region's argument i, and has walk i
// unless it is a scalar. The operands after the inputs are written, and those that are tensors give the results.
func (x Step) TryNest(trips []int64, walks []Walk, inputs int) bool {
	b := &x.bodies[0]
	if len(b.args) != len(x.in) || !x.isNestHot(trips) {
		return false
	}
	n := &nestRun{Step: x, trips: trips, isParallel: slices.Repeat([]bool{true}, len(trips))}
	n.streams, n.owners = make([]stream, 0, len(x.in)+len(trips)), make([]*allocation, len(x.in))
	for i := range x.in {
		if !n.addOperand(i, walks[i], i >= inputs) {
			return false
		}
	}
	for loop := range trips {
		n.streams = append(n.streams, counterStream(loop, len(trips)))
	}
	if !n.checkAliases(inputs) {
		return false
	}
	for i, s := range b.args {
		if n.streams[i].kind == unread {
			x.slots[s] = x.In(i)
		}
	}
	if !n.run(x.nestCodeFor(n.streams, inputs, len(x.in))) {
		for _, w := range n.written {
			w.restore()
		}
		return false
	}
	for _, w := range n.written {
		w.define(w.low, w.high-w.low)
	}
	for i, result := range n.results {
		x.Out(i, result.Value())
	}
	return true
}

// TryGenerate fills an array quickly from the operation's region, which takes the indices of an element
// and gives its value. It reports whether it could.
func (x Step) TryGenerate(result *Array) bool {
	rank := len(result.Shape)
	if len(x.bodies[0].args) != rank || result.size == 0 || !x.isNestHot(result.Shape) {
		return false
	}
	n := &nestRun{Step: x, trips: result.Shape, isParallel: slices.Repeat([]bool{true}, rank)}
	for loop := range rank {
		n.streams = append(n.streams, counterStream(loop, rank))
	}
	n.streams = append(n.streams, denseStream(result))
	if !n.run(x.nestCodeFor(n.streams, rank, rank+1)) {
		return false
	}
	result.poison.Store(nil)
	return true
}

func counterStream(loop, loops int) stream {
	s := stream{kind: ofCounter, strides: make([]int64, loops)}
	s.strides[loop] = 1
	return s
}

func denseStream(a *Array) stream {
	s := stream{kind: inTensor, data: a.data, strides: ir.RowMajorStrides(a.Shape)}
	for i := range s.strides {
		s.strides[i] *= int64(a.size * a.parts)
	}
	return s
}

// isNestHot counts some iterations of the operation's region, and reports whether machine code pays.
func (x Step) isNestHot(trips []int64) bool {
	const leastIterations = 16 // to pay for starting
	iterations, ok := ir.ShapeProduct(trips)
	if !ok || iterations == 0 || len(trips) == 0 || iterations < leastIterations && x.options.MachineCode != Always {
		return false
	}
	b := &x.bodies[0]
	x.nestHeat += int(min(iterations, 1<<30))
	return (x.nest == nil || x.nest.native != nil) && x.isHot(x.nestHeat, int(b.end-b.start))
}

// nestRun is one attempt to run a nest.
type nestRun struct {
	Step
	trips      []int64
	streams    []stream
	isParallel []bool // for each loop, whether its iterations write different elements
	results    []*Array
	written    []writtenView
	owners     []*allocation // of the operands that are memrefs
}

// writtenView is an output in memory.
type writtenView struct {
	view
	rows   rows   // of bytes
	before []byte // what they held; nil if the nest does not read them
}

func (w *writtenView) save() {
	w.before = make([]byte, w.rows.count*w.rows.length)
	w.rows.each(0, w.rows.count, func(row, at int) {
		copyStrided(w.before, row*w.rows.length, 1, w.data, at, w.rows.stride, w.rows.length)
	})
}

func (w *writtenView) restore() {
	if w.before != nil {
		w.rows.each(0, w.rows.count, func(row, at int) {
			copyStrided(w.data, at, w.rows.stride, w.before, row*w.rows.length, 1, w.rows.length)
		})
	}
}

// addOperand adds an operand's stream, and reports false if it is not the usual case.
func (n *nestRun) addOperand(i int, w Walk, isOutput bool) bool {
	isRead := !n.Op.Body().Arg(i).Unused()
	var shape []int64
	memref, isMemRef := n.In(i).Ref.(*MemRef)
	switch t := n.Op.Operand(i).Type(); {
	case !ir.IsMemRef(t) && !ir.IsTensor(t) || !isRead && !isOutput:
		n.streams = append(n.streams, stream{strides: make([]int64, len(n.trips))})
		return !isOutput
	case n.In(i).Poison:
		return false
	case isMemRef:
		shape = memref.Sizes
	default:
		shape = n.Array(i).Shape
	}
	if !w.isWithin(shape, n.trips) {
		return false
	}
	covers := isOutput && n.noteOutput(w, shape)
	if isMemRef {
		return n.addMemRef(i, memref, w, isRead, isOutput, covers)
	}
	a := n.Array(i)
	if a.size == 0 || (isRead || !covers) && a.HasPoison() {
		return false
	}
	if isOutput {
		if isRead || !covers {
			a = n.CopyArray(a)
		} else {
			a = n.NewZeros(a.elem, a.Shape)
		}
		n.results = append(n.results, a)
	}
	s := w.stream(0, ir.RowMajorStrides(shape), int64(a.size*a.parts), len(n.trips))
	s.kind, s.data = inTensor, a.data
	n.streams = append(n.streams, s)
	return true
}

// isWithin reports whether every iteration's element is within a shape.
func (w Walk) isWithin(shape, trips []int64) bool {
	for dim, size := range shape {
		low, high := w.Origin[dim], w.Origin[dim]
		for loop, step := range w.Steps[dim] {
			reach, ok := ir.ShapeProduct([]int64{max(step, -step), trips[loop] - 1})
			if !ok || reach >= size || low < 0 || high >= size {
				return false
			}
			if step < 0 {
				low -= reach
			} else {
				high += reach
			}
		}
		if low < 0 || high >= size || high < low {
			return false
		}
	}
	return true
}

func (w Walk) stream(offset int64, strides []int64, size int64, loops int) stream {
	s := stream{start: offset * size, strides: make([]int64, loops)}
	for dim, stride := range strides {
		s.start += w.Origin[dim] * stride * size
		for loop, step := range w.Steps[dim] {
			s.strides[loop] += step * stride * size
		}
	}
	return s
}

// noteOutput keeps as parallel only the loops that alone pick the index along one of an output's
// dimensions. It reports whether every element is written.
func (n *nestRun) noteOutput(w Walk, shape []int64) (covers bool) {
	picks := make([]bool, len(n.trips))
	covers = true
	for dim, steps := range w.Steps {
		loop := slices.IndexFunc(steps, func(step int64) bool { return step != 0 })
		if loop < 0 || slices.ContainsFunc(steps[loop+1:], func(step int64) bool { return step != 0 }) {
			covers = covers && shape[dim] == 1
			continue
		}
		covers = covers && !picks[loop] && n.trips[loop] == shape[dim]
		picks[loop] = true
	}
	for loop := range picks {
		n.isParallel[loop] = n.isParallel[loop] && picks[loop]
	}
	return covers
}

func (n *nestRun) addMemRef(i int, r *MemRef, w Walk, isRead, isOutput, covers bool) bool {
	size := n.SizeOf(r.Elem)
	v, ok := n.viewOf(r)
	if !ok || isOutput && (v.lifetime == ReadOnly || !v.isInjective || v.boxes != nil) {
		return false
	}
	// An output is left defined, so it must be already, or have all of its bytes written.
	filled, dense := extent(n.piecesOf(n.spreadOf(r.Elem).leaves))
	if (isRead || !covers || !v.isDense || !dense || int64(filled) != size) && !v.isDefined(v.low, v.high-v.low) {
		return false
	}
	s := w.stream(r.Offset, r.Strides, size, len(n.trips))
	s.kind, s.data, s.start = inMemory, v.data, s.start+v.origin
	n.streams = append(n.streams, s)
	n.owners[i] = v.allocation
	if isOutput {
		strides := make([]int64, 0, len(r.Strides)+1)
		for _, stride := range r.Strides {
			strides = append(strides, stride*size)
		}
		written := writtenView{view: v, rows: rowsOf(append(slices.Clip(r.Sizes), size), v.origin+r.Offset*size, append(strides, 1))}
		if isRead {
			written.save()
		}
		n.written = append(n.written, written)
	}
	return true
}

// checkAliases reports whether no iteration can see what another writes through a different operand.
// An input may be an output, if each iteration has an element of it to itself.
func (n *nestRun) checkAliases(inputs int) bool {
	for out, owner := range n.owners {
		for other, alias := range n.owners {
			if owner == nil || out < inputs || other == out || alias != owner {
				continue
			}
			a, b := n.streams[out], n.streams[other]
			if other >= inputs || slices.Contains(n.isParallel, false) || a.start != b.start || !slices.Equal(a.strides, b.strides) ||
				n.MemRef(out).Elem != n.MemRef(other).Elem {
				return false
			}
			for i := range n.written {
				if w := &n.written[i]; w.allocation == owner && w.before == nil {
					w.save()
				}
			}
		}
	}
	return true
}

// order returns the loops from the outermost in, and the one to share among cores, or -1.
func (n *nestRun) order() (loops []int, shared int) {
	const cacheLine, dependence, rowOverhead = 64, 16, 64
	lastInOrder := -1
	for loop, parallel := range n.isParallel {
		if !parallel && n.trips[loop] > 1 {
			lastInOrder = loop
		}
	}
	inner, least := len(n.trips)-1, int64(-1)
	for loop, trips := range n.trips {
		if trips == 1 || !n.isParallel[loop] && loop != lastInOrder {
			continue
		}
		cost := rowOverhead/trips + dependence*int64(bit(!n.isParallel[loop]))
		for _, s := range n.streams {
			if s.data != nil {
				cost += min(max(s.strides[loop], -s.strides[loop]), cacheLine)
			}
		}
		if least < 0 || cost <= least {
			inner, least = loop, cost
		}
	}
	const enoughToShare = 8
	shared = -1
	for loop, trips := range n.trips {
		if n.isParallel[loop] && (shared < 0 || n.trips[shared] < min(trips, enoughToShare) || shared == inner && trips >= enoughToShare) {
			shared = loop
		}
	}
	for loop := range n.trips {
		if loop == shared && loop != inner {
			loops = slices.Insert(loops, 0, loop)
		} else if loop != inner {
			loops = append(loops, loop)
		}
	}
	return append(loops, inner), shared
}

// run runs the nest's code on every core, and reports whether it met only the usual case.
func (n *nestRun) run(code *nestCode) bool {
	if code.native == nil || code.readsMemory && n.written != nil {
		return false
	}
	captured, ok := n.capture(code)
	if !ok {
		return false
	}
	iterations, _ := ir.ShapeProduct(n.trips)
	allowed := n.options.MaxSteps - n.stepsTaken()
	if iterations > allowed {
		n.chargeProduct(iterations)
	}
	loops, shared := n.order()
	count, length := 1, 1
	if shared >= 0 {
		count = int(n.trips[shared])
		cores := runtime.GOMAXPROCS(0)
		length = max(int(stepsPerShare/(iterations/int64(count))), count/(8*cores), 1)
	}
	var steps atomic.Int64
	var failed atomic.Bool
	n.share(count, length, func(start, end int) {
		w := nestWorkers.Get().(*nativeRun)
		defer nestWorkers.Put(w)
		w.native = code.native
		w.thread.Start(w.stack)
		n.setUp(w, code, loops, shared, start, end)
		for _, c := range captured {
			w.set(c.v, c.bits)
		}
		if !failed.Load() && !n.work(w, code, &steps, allowed, &failed) {
			failed.Store(true)
		}
		w.native = nil
	})
	runtime.KeepAlive(n)
	if failed.Load() && steps.Load() <= allowed {
		return false
	}
	n.Charge(steps.Load())
	return true
}

var nestWorkers = sync.Pool{New: func() any { return &nativeRun{stack: make([]uint64, 2*jit.MinStack)} }}

type capturedWord struct {
	v    jit.Var
	bits uint64
}

// capture returns the words of the slots that the region reads and no stream gives.
func (n *nestRun) capture(code *nestCode) (captured []capturedWord, ok bool) {
	for _, s := range code.captured {
		spread := code.slotSpreads[s]
		words, ok := n.pack(nil, spread, n.slots[s])
		for i := 0; ok && i < len(words); i++ {
			ok = !spread.words[i].fixed || words[i] == spread.words[i].bits
			captured = append(captured, capturedWord{code.vars[s][i], words[i]})
		}
		if !ok {
			return nil, false
		}
	}
	return append(captured, capturedWord{code.depthVar, uint64(n.depth.room())}), true
}

// setUp gives a worker the loops, with only a range of the shared one.
func (n *nestRun) setUp(w *nativeRun, code *nestCode, loops []int, shared, start, end int) {
	for level, loop := range loops {
		trips := n.trips[loop]
		if loop == shared {
			trips = int64(end - start)
		}
		w.set(code.trips[level], uint64(trips))
	}
	for _, c := range code.cursors {
		s := &n.streams[c.stream]
		at := s.start
		if shared >= 0 {
			at += int64(start) * s.strides[shared]
		}
		if s.data != nil {
			at += int64(addressOf(unsafe.SliceData(s.data)))
		}
		w.set(c.start, uint64(at))
		for level, loop := range loops {
			w.set(c.strides[level], uint64(s.strides[loop]))
		}
	}
}

// work runs a worker's range, and reports whether it got to the end.
func (n *nestRun) work(w *nativeRun, code *nestCode, steps *atomic.Int64, allowed int64, failed *atomic.Bool) bool {
	fuel, from := int64(stepsPerPoll), code.start
	var caches []jit.Var
	for {
		w.set(w.native.fuelVar, uint64(fuel))
		for _, v := range caches {
			w.set(v, 0)
		}
		site := n.exits[w.thread.Run(w.native.compiledCode, from)]
		w.native, from, caches = site.native, site.resume, site.caches
		fuel = int64(w.get(w.native.fuelVar))
		if site.kind != toRefuel && site.kind != finished {
			if !w.tryWord(site) {
				return false
			}
			continue
		}
		if steps.Add(stepsPerPoll-fuel) > allowed || failed.Load() {
			return false
		}
		if site.kind == finished {
			return true
		}
		n.poll()
		fuel = stepsPerPoll
	}
}
