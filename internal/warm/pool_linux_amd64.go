package warm

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/mlirtest/mlirtest/internal/access"
)

const (
	maxServers = 32  // in a pool
	maxLayouts = 8   // servers of one kind; a test that needs more starts the rest cold
	maxForks   = 500 // of one server, before a new one brings a new address layout
	maxWaiting = 4   // commands for one server, before another is preferred
)

// program is what is known about one version of an executable file.
type program struct {
	stamp access.Stamp
	check func() error // the verdict on the file itself, worked out once
	// refusals holds why no server could be started in an environment. It is guarded by the pool's lock.
	refusals map[string]error
}

func (t *Test) startWarm(ctx context.Context, path string, argv []string, attr *syscall.ProcAttr) (pid int, ok bool) {
	p := t.pool
	prog := p.programAt(path)
	err := prog.check()
	if errors.Is(err, errUnknownKind) {
		p.makeWayFor(argv[1:], attr.Dir)
		return 0, false
	}
	if err == nil {
		pid, err = t.fork(ctx, prog, newCommand(path, argv, attr, t.observer))
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	count := p.counts[path]
	if count == nil {
		count = &Count{Path: path}
		p.counts[path] = count
	}
	if err != nil {
		count.Cold++
		count.WhyCold = err.Error()
		return 0, false
	}
	count.Warm++
	return pid, true
}

func (p *Pool) programAt(path string) *program {
	stamp := access.StampOf(path)
	p.mu.Lock()
	defer p.mu.Unlock()
	prog := p.programs[path]
	if prog == nil || prog.stamp != stamp {
		p.retire(func(s *server) bool { return s.kind.program == prog })
		prog = &program{stamp: stamp, refusals: map[string]error{}}
		prog.check = sync.OnceValue(func() error { return checkProgram(path, stamp, p.created) })
		p.programs[path] = prog
	}
	return prog
}

// makeWayFor ends the servers of any program that a command such as cp names, since a file cannot
// be overwritten while a process runs it.
func (p *Pool) makeWayFor(args []string, dir string) {
	words := strings.Fields(strings.Join(args, " ")) // an argument may be a shell's command
	var ended []*server
	p.mu.Lock()
	for path, prog := range p.programs {
		if p.counts[path] == nil {
			continue
		}
		names := func(word string) bool {
			return filepath.Base(word) == filepath.Base(path) &&
				(strings.Contains(word, "/") || access.StampOf(access.Within(dir, word)) == prog.stamp)
		}
		if slices.ContainsFunc(words, names) {
			ended = append(ended, p.retire(func(s *server) bool { return s.kind.program == prog })...)
		}
	}
	p.mu.Unlock()
	for _, s := range ended {
		<-s.ended
	}
}

// retire ends the servers that match, and returns them. The caller holds the lock.
func (p *Pool) retire(match func(*server) bool) (retired []*server) {
	p.servers = slices.DeleteFunc(p.servers, func(s *server) bool {
		if !match(s) {
			return false
		}
		s.retire()
		retired = append(retired, s)
		return true
	})
	return retired
}

// kind is what a server shares with all the commands that it serves.
type kind struct {
	program *program
	name    string // argv[0]
	env     string
}

// fork starts a command from a server, which it starts first if need be.
func (t *Test) fork(ctx context.Context, prog *program, c *command) (pid int, err error) {
	if err := c.check(); err != nil {
		return 0, err
	}
	k := kind{program: prog, name: c.argv[0], env: strings.Join(c.envWith(""), "\x00")}
	for {
		s, isNew, err := t.serverFor(k, c)
		if err != nil {
			return 0, err
		}
		if isNew {
			// The server borrows the command's streams, so it must be done with them before we return.
			cancel := context.AfterFunc(ctx, s.retire)
			<-s.started
			cancel()
		}
		pid, err = s.serve(ctx, c)
		t.pool.mu.Lock()
		s.waiting--
		t.pool.mu.Unlock()
		if err == nil || ctx.Err() != nil {
			return pid, err
		}
		if errors.Is(err, errOtherStreams) && !isNew {
			continue
		}
		refusal, refused := errors.AsType[refusal](err)
		t.pool.mu.Lock()
		t.pool.retire(func(other *server) bool { return other == s })
		if refused {
			prog.refusals[k.env] = refusal
		}
		t.pool.mu.Unlock()
		if isNew || refused {
			return 0, err
		}
	}
}

// isBetterThan prefers the server that is used most, which is quickest, unless it has a queue.
func (s *server) isBetterThan(other *server) bool {
	if max(s.waiting, other.waiting) >= maxWaiting {
		return s.waiting < other.waiting
	}
	return s.uses > other.uses
}

// serverFor picks a server that the test has not used yet, or starts one for the command.
func (t *Test) serverFor(k kind, c *command) (s *server, isNew bool, err error) {
	p := t.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, false, errors.New("the run has ended")
	}
	if err := k.program.refusals[k.env]; err != nil {
		return nil, false, err
	}
	p.retire(func(s *server) bool { return s.kind == k && s.uses >= maxForks })
	layouts := 0
	for _, candidate := range p.servers {
		if candidate.kind != k || !candidate.mayFit(c) {
			continue
		}
		layouts++
		if !slices.Contains(t.used, candidate) && (s == nil || candidate.isBetterThan(s)) {
			s = candidate
		}
	}
	if s == nil || s.waiting >= maxWaiting && layouts < maxLayouts {
		if layouts >= maxLayouts {
			return nil, false, errors.New("one test ran it many times, and each needs its own address layout")
		}
		if len(p.servers) >= maxServers {
			leastRecent := p.servers[0]
			p.retire(func(s *server) bool { return s == leastRecent })
		}
		s, isNew = newServer(k), true
		p.running.Go(func() { s.run(c, p.created) })
	}
	s.uses++
	s.waiting++
	p.servers = append(slices.DeleteFunc(p.servers, func(other *server) bool { return other == s }), s)
	t.used = append(t.used, s)
	return s, isNew, nil
}
