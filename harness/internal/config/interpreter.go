package config

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

//go:embed python/boot.py python/lit/*.py python/lit/formats/*.py python/lit/llvm/*.py
var pythonFiles embed.FS

// exitGrace is how long the child has for the configurations' atexit functions.
const exitGrace = 5 * time.Second

const (
	oldestPython3 = 8  // the minor version that the embedded package needs, as lit does
	statusTooOld  = 86 // how an older one exits, before it meets syntax that it cannot read
)

// interpreter is the Python child. python/lit/_channel.py describes the protocol.
type interpreter struct {
	opts  *Options
	input *os.File
	kill  context.CancelFunc

	ended   chan struct{} // closed when the child has exited and all that it said has been read
	failure error         // why it ended; set before ended is closed

	mu      sync.Mutex
	lastID  int
	inboxes map[int]chan message // for each request that is not over
}

// message is one line from the child.
type message struct {
	ID     int
	Call   string // a question that belongs to the request; if empty, the request is over
	Value  json.RawMessage
	Failed bool

	Stream int // 1 or 2 for printed text
	Text   string
}

// answerer replies to the questions that the child asks while it serves a request.
type answerer func(ctx context.Context, call string, arguments json.RawMessage) (any, error)

func startInterpreter(opts *Options) (*interpreter, error) {
	executable := shell.LookPath(python.Program(), opts.Dir, opts.getenv("PATH"))
	if executable == "" {
		return nil, fmt.Errorf("a lit configuration is Python, and there is no %s on PATH; "+
			"install Python, or describe the suite in a mlirtest.toml", python.Program())
	}
	boot, err := pythonFiles.ReadFile("python/boot.py")
	if err != nil {
		return nil, err
	}
	stdin, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), input.Close())
	}
	// The child outlives the context of the discovery that starts it.
	ctx, kill := context.WithCancel(context.Background())
	p := &interpreter{opts: opts, input: input, kill: kill, ended: make(chan struct{}), inboxes: map[int]chan message{}}

	// With -c, the working directory is first on the module path, where it could hide a standard module.
	// Everything is read through one buffer, which may run ahead into the first request.
	program := fmt.Sprintf("import os, sys; sys.version_info >= (3, %d) or sys.exit(%d); "+
		"sys.path = [p for p in sys.path if p]; "+
		"link = open(os.dup(0), 'rb'); exec(link.read(%d)); main(link)", oldestPython3, statusTooOld, len(boot))
	go func() {
		status, err := shell.Exec(ctx, executable, tool.Call{
			Name: executable, Args: []string{"-c", program}, Dir: opts.Dir, Env: opts.Env,
			Stdin: stdin, Stdout: stdout, Stderr: shell.Unawaited(opts.Stderr),
		})
		if err == nil && status == statusTooOld {
			err = fmt.Errorf("a lit configuration needs Python 3.%d or later, and %s is older; "+
				"put a newer one first on PATH, or describe the suite in a mlirtest.toml", oldestPython3, executable)
		} else if err == nil {
			err = fmt.Errorf("%s stopped unexpectedly, with status %d", executable, status)
		}
		p.mu.Lock()
		p.failure = fmt.Errorf("%s: error: %w", opts.Program, err)
		p.mu.Unlock()
		_, _ = stdin.Close(), stdout.Close()
	}()
	go p.listen(output)
	_, _ = input.Write(boot) // if the child has died, the first request says so
	p.send(packageSources())
	return p, nil
}

// packageSources returns the text of each file of the lit package, by its path.
func packageSources() map[string]string {
	sources := map[string]string{}
	_ = fs.WalkDir(pythonFiles, "python/lit", func(path string, _ fs.DirEntry, _ error) error {
		if text, err := pythonFiles.ReadFile(path); err == nil { // a directory has none
			sources[strings.TrimPrefix(path, "python/")] = string(text)
		}
		return nil
	})
	return sources
}

// listen hands each message to the request that it belongs to.
func (p *interpreter) listen(output *os.File) {
	defer close(p.ended)
	for decoder := json.NewDecoder(output); ; {
		var m message
		if decoder.Decode(&m) != nil {
			break
		}
		switch m.Stream {
		case 1:
			_, _ = io.WriteString(p.opts.Stdout, m.Text)
		case 2:
			_, _ = io.WriteString(p.opts.Stderr, m.Text)
		default:
			p.mu.Lock()
			if inbox := p.inboxes[m.ID]; inbox != nil {
				inbox <- m // there is room, because the child waits for each answer
			}
			p.mu.Unlock()
		}
	}
	p.kill() // in case what it wrote was not JSON
	_, _ = io.Copy(io.Discard, output)
	_ = output.Close()
}

// send writes one line. A file's Write is atomic among goroutines, and if it fails then the
// child has ended, which the sender learns as it waits.
func (p *interpreter) send(value any) { _ = json.NewEncoder(p.input).Encode(value) }

// call has the child run one of its functions, and decodes what that returns into result.
// If answer is nil, the child may ask only what needs no running test.
func (p *interpreter) call(ctx context.Context, function string, arguments object, result any, answer answerer) error {
	if answer == nil {
		answer = answerQuestion
	}
	inbox := make(chan message, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.inboxes[id] = inbox
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.inboxes, id)
	}()

	for p.send(object{"id": id, "call": function, "value": arguments}); ; {
		var m message
		select {
		case m = <-inbox:
		case <-p.ended:
			p.mu.Lock()
			defer p.mu.Unlock()
			return p.failure
		case <-ctx.Done():
			if function != "execute" { // only tests have threads of their own, so the child is stuck
				p.kill()
			}
			return ctx.Err()
		}
		switch {
		case m.Failed:
			return ErrReported
		case m.Call == "" && result == nil:
			return nil
		case m.Call == "":
			return json.Unmarshal(m.Value, result)
		}
		value, err := answer(ctx, m.Call, m.Value)
		reply := object{"id": id, "call": "answer", "value": value}
		if err != nil {
			reply["error"] = err.Error()
		}
		p.send(reply)
	}
}

// close ends the child and whatever it has started. A nil interpreter has nothing to end.
func (p *interpreter) close() error {
	if p == nil {
		return nil
	}
	err := p.input.Close()
	defer time.AfterFunc(exitGrace, p.kill).Stop()
	<-p.ended
	return err
}
