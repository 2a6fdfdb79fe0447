// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// workAlone is how long For works before it starts other goroutines. Most inputs are done by
// then, and a test suite has every core busy already.
const workAlone = 300 * time.Microsecond

// For calls do(0) to do(n-1), on several goroutines if that takes long enough to pay.
// A panic in any of them is raised again in the caller.
func For(n int, do func(i int)) {
	next := 0
	for start := time.Now(); next < n && (next == n-1 || time.Since(start) < workAlone); next++ {
		do(next)
	}
	if next == n {
		return
	}
	var (
		taken   atomic.Int64
		crash   atomic.Pointer[string]
		workers sync.WaitGroup
	)
	taken.Store(int64(next))
	for range min(runtime.GOMAXPROCS(0), n-next) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crash.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for i := taken.Add(1) - 1; i < int64(n) && crash.Load() == nil; i = taken.Add(1) - 1 {
				do(int(i))
			}
		})
	}
	workers.Wait()
	if cause := crash.Load(); cause != nil {
		panic(*cause)
	}
}
