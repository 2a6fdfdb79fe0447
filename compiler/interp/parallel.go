package interp

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// stepsPerShare is about how much work a core takes at a time. Less is not worth a goroutine.
const stepsPerShare = 1 << 16

// Parallel charges for n pieces of work, and calls run with ranges of them on every core. run may
// use package num, distinct elements of arrays, and the methods that stop the machine. Of several
// such errors, that of the earliest range is reported.
func (m *Machine) Parallel(n int, stepsEach int64, run func(start, end int)) {
	stepsEach = max(stepsEach, 1)
	m.chargeProduct(int64(n), stepsEach)
	m.share(n, int(max(stepsPerShare/stepsEach, 1)), run)
}

// chargeProduct charges the product of some counts, however large it is.
func (m *Machine) chargeProduct(counts ...int64) {
	steps, ok := ir.ShapeProduct(counts)
	if !ok {
		steps = math.MaxInt64
	}
	m.Charge(min(steps, math.MaxInt64/2))
}

// share is Parallel with ranges of a given length, and no charge.
func (m *Machine) share(n, length int, run func(start, end int)) {
	if n <= length {
		if n > 0 {
			run(0, n)
		}
		return
	}
	var next atomic.Int64
	var failure struct {
		sync.Mutex
		start int
		cause any
	}
	work := func() {
		start := 0
		defer func() {
			if cause := recover(); cause != nil {
				next.Store(int64(n))
				failure.Lock()
				defer failure.Unlock()
				if failure.cause == nil || start < failure.start {
					failure.start, failure.cause = start, cause
				}
			}
		}()
		for {
			start = int(next.Add(int64(length))) - length
			if start >= n {
				return
			}
			m.poll()
			run(start, min(start+length, n))
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (n+length-1)/length) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if failure.cause != nil {
		panic(failure.cause)
	}
}

// poll stops the run if its context has ended.
func (m *Machine) poll() {
	if err := m.ctx.Err(); err != nil {
		m.Stop(Canceled, "%v", err)
	}
}
