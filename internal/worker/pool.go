package worker

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mlirtest/mlirtest/internal/shell"
)

// process is a worker, as the program that started it sees it.
type process struct {
	link
	command      *exec.Cmd
	requests     *os.File
	results      *os.File
	stderr       shell.Output // what Go's runtime says as it dies; read it only after wait
	killedAtSize atomic.Int64 // its memory in bytes, if it was killed for that
}

// pool holds the program's workers. There are as many as calls have run at once.
var pool struct {
	sync.Mutex
	idle, busy []*process
	watching   bool // watchMemory is running
}

// longCall is how long a call must run to fill much memory. Its worker is then replaced, which
// frees that at once and costs little beside such a call.
const longCall = 250 * time.Millisecond

func acquire() (p *process, err error) {
	pool.Lock()
	if last := len(pool.idle) - 1; last >= 0 {
		p, pool.idle = pool.idle[last], pool.idle[:last]
	}
	pool.Unlock()
	if p == nil {
		if p, err = start(); err != nil {
			return nil, err
		}
	}
	pool.Lock()
	defer pool.Unlock()
	pool.busy = append(pool.busy, p)
	if !pool.watching {
		pool.watching = true
		go watchMemory()
	}
	return p, nil
}

// release takes back a worker that has finished a call.
func release(p *process, took time.Duration) {
	pool.Lock()
	pool.busy = slices.DeleteFunc(pool.busy, func(other *process) bool { return other == p })
	keep := took < longCall && p.killedAtSize.Load() == 0
	if keep {
		pool.idle = append(pool.idle, p)
	}
	pool.Unlock()
	if !keep {
		p.wait()
	}
}

// discard ends a worker whose call went wrong.
func discard(p *process) {
	p.kill()
	release(p, longCall)
}

// StartAhead starts a worker for a call that will come soon.
func StartAhead() {
	if p, err := start(); err == nil { // the call will try again
		pool.Lock()
		defer pool.Unlock()
		pool.idle = append(pool.idle, p)
	}
}

// StopIdle ends the workers that have no call, and waits for them. Later calls start new ones.
func StopIdle() {
	pool.Lock()
	idle := pool.idle
	pool.idle = nil
	pool.Unlock()
	var stopping sync.WaitGroup
	for _, p := range idle {
		stopping.Go(p.wait)
	}
	stopping.Wait()
}

func start() (*process, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = stdin.Close() }()
	results, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer func() { _ = stdout.Close() }()
	p := &process{link: newLink(results, requests), requests: requests, results: results}
	p.command = &exec.Cmd{
		Path: self, Args: []string{os.Args[0], workerFlag}, Stdin: stdin, Stdout: stdout, Stderr: &p.stderr,
		SysProcAttr: ownGroup(), // so that Ctrl-C reaches only the runner, which then kills it
		WaitDelay:   time.Second,
	}
	if err := p.command.Start(); err != nil {
		return nil, errors.Join(err, requests.Close(), results.Close())
	}
	return p, nil
}

// wait tells the worker that there are no more calls, and waits until it has exited.
func (p *process) wait() {
	_ = p.requests.Close()
	_ = p.command.Wait() // explain reads the outcome from ProcessState
	_ = p.results.Close()
}

func (p *process) ranOutOfMemory() bool {
	// The goroutines' stacks come after the first blank line.
	said, _, _ := bytes.Cut(p.stderr.Bytes(), []byte("\n\n"))
	return bytes.Contains(said, []byte("out of memory")) || bytes.Contains(said, []byte("cannot allocate memory"))
}

// watchMemory kills the largest worker whenever the busy ones together near the machine's memory.
// The system would do so too, but only after swapping, and in a container it may kill everything.
func watchMemory() {
	const interval = 50 * time.Millisecond
	for watching := true; watching; {
		time.Sleep(interval)
		pool.Lock()
		watching = len(pool.busy) > 0
		pool.watching = watching
		killLargest(pool.busy, memoryCapacity()/4*3)
		pool.Unlock()
	}
}

func killLargest(workers []*process, budget int64) {
	var largest *process
	var most, total int64
	for _, p := range workers {
		if p.killedAtSize.Load() > 0 {
			continue
		}
		size := residentSize(p.command.Process.Pid)
		total += size
		if size > most {
			largest, most = p, size
		}
	}
	if total > budget {
		largest.killedAtSize.Store(most)
		largest.kill()
	}
}
