package worker

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Proxy returns a tool that has a worker run the tool of that name. It returns at once when its
// context ends, and counts the worker's death as a crash. Where this program cannot start a copy
// of itself, it calls local instead.
func Proxy(name string, local tool.Func) tool.Func { return ProxyUnless(nil, name, local) }

// ProxyUnless is [Proxy] for a tool that may need no worker. If all of a call's input has come, and
// isLight says that the call can take little time and memory with so many bytes, it calls local.
func ProxyUnless(isLight func(call *tool.Call, inputSize int) bool, name string, local tool.Func) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		in := newInput(call.Stdin)
		in.awaitStart(ctx)
		direct := *call
		direct.Stdin = in
		if size, known := in.size(); known && isLight != nil && isLight(call, size) {
			return local(ctx, &direct)
		}
		p, err := acquire()
		if err != nil {
			return local(ctx, &direct)
		}
		start := time.Now()
		cancelKill := context.AfterFunc(ctx, p.kill)
		status, err := p.exchange(name, call, in)
		if cancelKill() && err == nil {
			release(p, time.Since(start))
			return status
		}
		discard(p)
		if ctx.Err() != nil {
			return shell.StatusKilled
		}
		return p.explain(call, err)
	}
}

// streamError is a failure of one of the call's own streams, which the tool cannot be told of.
type streamError struct {
	action string
	error
}

// exchange sends a call to the worker, and serves its streams until it ends.
func (p *process) exchange(name string, call *tool.Call, in *input) (status int, err error) {
	p.addWords(frameArguments, []string{name, call.Name, call.Dir}, call.Args)
	p.addWords(frameEnvironment, call.Env)
	if call.Observe != nil {
		p.add(frameOption, []byte(optionObserve))
	}
	if call.Stderr == call.Stdout {
		p.add(frameOption, []byte(optionJoined))
	}
	in.addKnown(&p.link)
	p.add(frameStart, nil)
	err = p.flush()
	for err == nil {
		var kind frameKind
		var contents []byte
		if kind, contents, err = p.receive(); err != nil {
			break
		}
		switch kind {
		case frameStdout:
			err = forward(call.Stdout, contents)
		case frameStderr:
			_, _ = call.Stderr.Write(contents) // tools ignore this failure too
		case frameRead, frameWritten:
			call.Observe(string(contents), kind == frameWritten)
			p.add(frameObserved, nil)
			err = p.flush()
		case frameWantInput:
			err = in.sendMore(&p.link)
		case frameAlive:
		case frameExit:
			status, n := binary.Varint(contents)
			offset, _ := binary.Varint(contents[n:])
			in.skip(offset)
			return int(status), nil
		default:
			err = errProtocol
		}
	}
	return 0, err
}

func forward(w io.Writer, data []byte) error {
	if _, err := w.Write(data); err != nil {
		return streamError{"write its output", err}
	}
	return nil
}

// explain says why a call did not end in the usual way, and returns its status.
func (p *process) explain(call *tool.Call, err error) int {
	complain := func(format string, args ...any) {
		_, _ = fmt.Fprintf(call.Stderr, "%s: error: %s\n", call.Name, fmt.Sprintf(format, args...))
	}
	if failure, ok := errors.AsType[streamError](err); ok {
		complain("cannot %s: %s", failure.action, source.Strerror(failure.error))
		return 1
	}
	if size := p.killedAtSize.Load(); size > 0 {
		complain("out of memory: stopped at %d MiB, as the machine has little more", size>>20)
		return shell.StatusKilled
	}
	switch {
	case p.ranOutOfMemory():
		complain("out of memory")
	case errors.Is(err, errProtocol):
		complain("%v; the program must call ServeWorker before it prints anything", err)
	default:
		complain("its worker process ended (%v)", p.command.ProcessState)
		_, _ = call.Stderr.Write(p.stderr.Bytes())
	}
	return shell.StatusAborted
}
