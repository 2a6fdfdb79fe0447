package worker

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// workerFlag is the only argument of a worker process.
const workerFlag = "--mlirtest-worker"

// flushInterval is how long a tool's output may wait in the worker. Most calls end sooner, and
// send everything in one write.
const flushInterval = 20 * time.Millisecond

// IsWorker reports whether this process was started to [Serve].
func IsWorker() bool { return len(os.Args) == 2 && os.Args[1] == workerFlag }

// Serve runs calls until the process that started this one has no more, and then exits.
// find returns the tool for a name that was given to [Proxy], or nil.
func Serve(find func(name string) tool.Func) {
	s := &server{link: newLink(os.Stdin, os.Stdout), find: find}
	// A tool that strays from its call's streams must not reach the link.
	os.Stdin, os.Stdout = nil, os.Stderr
	prepareToServe()
	for s.serveCall() == nil {
	}
	os.Exit(0)
}

type server struct {
	find func(name string) tool.Func

	mu sync.Mutex // guards what follows, except for receiving from the link
	link
	current *servedCall // nil between calls
	ticking bool
}

// servedCall holds a call's streams. A goroutine that the tool leaves behind finds them closed.
type servedCall struct {
	*server
	reading    sync.Mutex // held while the tool waits for a frame
	input      []byte
	inputEnded bool
}

func (s *server) serveCall() error {
	c := &servedCall{server: s}
	call := &tool.Call{Stdin: c, Stdout: &servedOutput{c, frameStdout}, Stderr: &servedOutput{c, frameStderr}}
	var name, inputFile string
	for {
		kind, contents, err := s.receive()
		if err != nil {
			return err
		}
		switch kind {
		case frameArguments:
			words := splitWords(contents)
			name, call.Name, call.Dir, call.Args = words[0], words[1], words[2], words[3:]
		case frameEnvironment:
			call.Env = splitWords(contents)
		case frameOption:
			if string(contents) == optionObserve {
				call.Observe = c.observe
			} else {
				call.Stderr = call.Stdout
			}
		case frameInputFile:
			inputFile = string(contents)
		case frameInput:
			c.takeInput(contents)
		case frameStart:
			c.begin()
			return c.end(s.run(name, inputFile, call))
		}
	}
}

// run returns the tool's status, and how far it read the file that was its standard input.
func (s *server) run(name, inputFile string, call *tool.Call) (status int, offset int64) {
	run := s.find(name)
	if run == nil {
		_, _ = fmt.Fprintf(call.Stderr, "%s: error: the host that serves as a worker has no such tool\n", name)
		return shell.StatusAborted, 0
	}
	if inputFile == "" {
		return shell.CallTool(context.Background(), run, call), 0
	}
	file, err := os.Open(inputFile)
	if err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "%s: error: %v\n", call.Name, err)
		return shell.StatusAborted, 0
	}
	defer func() { _ = file.Close() }()
	call.Stdin = file
	status = shell.CallTool(context.Background(), run, call)
	offset, _ = file.Seek(0, io.SeekCurrent) // zero if the tool has closed it
	return status, offset
}

func (c *servedCall) begin() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = c
	if !c.ticking {
		c.ticking = true
		go c.tick()
	}
}

// tick sends what a slow tool has printed so far, which would be lost if the worker were killed.
func (s *server) tick() {
	for busy := true; busy; {
		time.Sleep(flushInterval)
		s.mu.Lock()
		busy = s.current != nil
		if busy {
			s.add(frameAlive, nil)
			s.mustFlush()
		}
		s.ticking = busy
		s.mu.Unlock()
	}
}

// mustFlush ends the worker if the process that started it is gone.
func (s *server) mustFlush() {
	if s.flush() != nil {
		os.Exit(1)
	}
}

func (c *servedCall) end(status int, offset int64) error {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current, c.input, c.inputEnded = nil, nil, true
	c.add(frameExit, binary.AppendVarint(binary.AppendVarint(nil, int64(status)), offset))
	return c.flush()
}

// send queues a frame, and reports false if the call is over.
func (c *servedCall) send(kind frameKind, contents []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current != c {
		return false
	}
	c.add(kind, contents)
	if kind == frameWantInput || kind == frameRead || kind == frameWritten || len(c.unsent) >= chunkSize {
		c.mustFlush()
	}
	return true
}

// observe waits for the caller, which may want to see the file as it is before the tool uses it.
func (c *servedCall) observe(path string, written bool) {
	kind := frameRead
	if written {
		kind = frameWritten
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.send(kind, []byte(path)) {
		_, _, _ = c.receive() // if the caller is gone, the next flush ends the worker
	}
}

func (c *servedCall) takeInput(contents []byte) {
	c.input, c.inputEnded = append(c.input, contents...), len(contents) == 0
}

// Read reads the call's standard input.
func (c *servedCall) Read(buffer []byte) (int, error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	if len(c.input) == 0 && !c.inputEnded && c.send(frameWantInput, nil) {
		_, contents, err := c.receive()
		if err != nil {
			return 0, io.ErrClosedPipe
		}
		// Nothing else is received until all of this has been read.
		c.input, c.inputEnded = contents, len(contents) == 0
	}
	if len(c.input) == 0 {
		return 0, io.EOF
	}
	n := copy(buffer, c.input)
	c.input = c.input[n:]
	return n, nil
}

type servedOutput struct {
	call *servedCall
	kind frameKind
}

func (o *servedOutput) Write(data []byte) (n int, err error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		if !o.call.send(o.kind, chunk) {
			return n, io.ErrClosedPipe
		}
		n += len(chunk)
	}
	return n, nil
}
