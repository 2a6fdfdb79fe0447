// Package warm starts programs without their start-up, which is most of a small compiler test.
//
// A server is a process of the program that has been stopped at main, having done nothing that
// could differ from one command to the next. Each command is a fork that is given its own
// arguments, streams and directory, so it goes on as if it had been started afresh.
// A server that is used often also keeps forks that have run on past main, until they were about
// to read an argument, the clock or the like.
//
// A program that is not known to be safe starts cold, as every program does except on Linux for amd64.
package warm

import (
	"context"
	"maps"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/mlirtest/mlirtest/internal/access"
)

// Pool holds the servers of one run. It is safe for concurrent use. A nil Pool starts everything cold.
type Pool struct {
	created time.Time

	mu       sync.Mutex
	closed   bool
	programs map[string]*program // by path
	servers  []*server           // the one that was used last comes last
	counts   map[string]*Count   // by path
	running  sync.WaitGroup      // the servers' goroutines
}

// NewPool returns an empty pool, which the caller closes.
func NewPool() *Pool {
	return &Pool{created: time.Now(), programs: map[string]*program{}, counts: map[string]*Count{}}
}

// Close ends the servers. Commands that are running go on, and later ones start cold.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	p.mu.Lock()
	p.closed = true
	p.retire(func(*server) bool { return true })
	p.mu.Unlock()
	p.running.Wait()
}

// Count says how the commands of one program were started.
type Count struct {
	Path       string
	Warm, Cold int
	WhyCold    string // the last reason, as a clause such as "it has a sanitizer"
}

// Counts returns the programs that looked as if they could start warm, in order of their paths.
func (p *Pool) Counts() []Count {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var counts []Count
	for _, path := range slices.Sorted(maps.Keys(p.counts)) {
		counts = append(counts, *p.counts[path])
	}
	return counts
}

// Test starts the commands of one test. No two of them share an address layout, so a test that
// runs a tool twice still notices output that depends on addresses.
type Test struct {
	pool     *Pool
	observer access.Observer
	used     []*server // guarded by the pool's lock
}

// NewTest returns a starter for the commands of one test. If there is an observer, it is told
// what the commands do with files, and what their servers did.
func (p *Pool) NewTest(observer access.Observer) *Test { return &Test{pool: p, observer: observer} }

// Start is [syscall.ForkExec], but warm where that is safe. Either way the process is our own
// child. The context can only cut short the wait for a server.
func (t *Test) Start(ctx context.Context, path string, argv []string, attr *syscall.ProcAttr) (pid int, err error) {
	if t.pool != nil {
		if pid, ok := t.startWarm(ctx, path, argv, attr); ok {
			return pid, nil
		}
	}
	if t.observer != nil {
		return access.Start(path, argv, attr, t.observer)
	}
	pid, _, err = syscall.StartProcess(path, argv, attr)
	return pid, err
}
