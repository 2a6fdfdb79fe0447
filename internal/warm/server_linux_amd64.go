package warm

import (
	"context"
	"errors"
	"time"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// refusal is a reason for which no server of a program will start.
type refusal string

func (r refusal) Error() string { return string(r) }

var (
	errRetired      = errors.New("its server was ended")
	errStale        = errors.New("a file that it loads has changed")
	errOtherStreams = errors.New("its streams are not like its server's")
)

// server is one start of a program, and so one address layout, with a goroutine that forks it on request.
type server struct {
	kind          kind
	uses, waiting int // commands so far, and at present; guarded by the pool's lock

	requests chan request
	retired  context.Context
	retire   func()
	ended    chan struct{} // closed when its processes are gone

	started chan struct{} // closed when the next two are set
	atMain  *snapshot
	failure error

	// The goroutine owns the rest. Each map's key is a number of arguments.
	counts map[int]int       // of commands
	later  map[int]*snapshot // past main
}

type request struct {
	command *command
	reply   chan reply
}

type reply struct {
	pid int
	err error
}

func newServer(k kind) *server {
	s := &server{
		kind: k, requests: make(chan request), started: make(chan struct{}), ended: make(chan struct{}),
		counts: map[int]int{}, later: map[int]*snapshot{},
	}
	s.retired, s.retire = context.WithCancel(context.Background())
	return s
}

// run starts the program with the settings of its first command, and serves requests until it is retired.
func (s *server) run(first *command, runStart time.Time) {
	defer close(s.ended)
	ptrace.OnOwnThread(func() {
		s.atMain, s.failure = runToMain(s.retired, first, runStart)
		close(s.started)
		if s.failure == nil {
			s.answerRequests()
			for _, later := range s.later {
				later.process.Kill()
			}
			s.atMain.process.Kill()
			s.atMain.process.Close()
		}
	})
}

func (s *server) answerRequests() {
	for {
		select {
		case r := <-s.requests:
			pid, err := s.start(r.command)
			r.reply <- reply{pid, err}
			if err != nil {
				return // its socket may still hold the command's streams
			}
		case <-s.retired.Done():
			return
		}
	}
}

// commandsBeforeLater is about how many commands a snapshot past main needs to repay its cost.
const commandsBeforeLater = 2

// start runs a command from the latest point that it can go on from.
func (s *server) start(c *command) (pid int, err error) {
	argc := len(c.argv)
	s.counts[argc]++
	if s.counts[argc] == commandsBeforeLater+1 {
		process, err := s.atMain.fork(c)
		if err != nil {
			return 0, err
		}
		if later := s.atMain.runPastMain(s.retired, process, c); later != nil {
			s.later[argc] = later
		}
	}
	if later := s.later[argc]; later != nil && later.fits(c) {
		return later.start(c)
	}
	return s.atMain.start(c)
}

// mayFit is false if the server is known to be of no use for a command's streams.
func (s *server) mayFit(c *command) bool {
	select {
	case <-s.started:
		return s.failure != nil || s.atMain.fits(c) // serve reports the failure
	default:
		return true
	}
}

// serve starts a command. If it fails, nothing of the command has run.
func (s *server) serve(ctx context.Context, c *command) (pid int, err error) {
	select {
	case <-s.started:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	switch {
	case s.failure != nil:
		return 0, s.failure
	case !s.atMain.fits(c):
		return 0, errOtherStreams
	case !s.atMain.isCurrent(c):
		return 0, errStale
	}
	r := request{c, make(chan reply, 1)}
	select {
	case s.requests <- r:
		answer := <-r.reply
		return answer.pid, answer.err
	case <-s.ended:
		return 0, errRetired
	}
}
