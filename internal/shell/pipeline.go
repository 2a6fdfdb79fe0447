package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// stopGrace is how long a command may take to notice that its context has ended. A goroutine
// cannot be killed, so after that an in-process tool is left behind with its streams cut.
const stopGrace = 500 * time.Millisecond

// ending is how a job ended.
type ending struct {
	job               *job
	rawStatus, status int
	refused           bool
}

func (sh *shell) runPipeline(ctx context.Context, commands []Command) (PipelineResult, error) {
	stages := make([]Stage, len(commands))
	jobs := make([]job, len(commands))
	defer func() {
		for i := range jobs {
			jobs[i].closeFiles()
		}
	}()
	for i := range jobs {
		j := &jobs[i]
		j.Stage, j.stop = &stages[i], ctx.Done()
		j.Command = commands[i]
		if err := sh.prepare(j, len(jobs) > 1); err != nil {
			if _, ok := errors.AsType[refusal](err); !ok {
				return PipelineResult{}, err
			}
			j.Status, j.RawStatus, j.Refused, j.Stopped = statusRefused, statusRefused, true, ctx.Err() != nil
			_, _ = io.WriteString(&j.Stderr, err.Error())
			return PipelineResult{statusRefused, stages[i : i+1]}, nil
		}
		if i > 0 && j.files[0] == nil {
			j.in = &pipe{chunks: make(chan []byte, pipeChunks), stop: ctx.Done(), unread: &jobs[i-1].stdout, broken: make(chan struct{})}
			jobs[i-1].out = j.in
		}
	}

	endings := make(chan ending, len(jobs))
	for i := range jobs {
		jobs[i].Status, jobs[i].RawStatus = statusKilled, statusKilled // unless it ends in time
		go sh.runJob(ctx, &jobs[i], endings)
	}
	await(ctx, endings, len(jobs))

	result := PipelineResult{Stages: stages}
	stopped := ctx.Err() != nil
	for i := range jobs {
		j := &jobs[i]
		j.Stdout, j.Stderr, j.Stopped = j.stdout.take(), j.stderr.take(), stopped
		j.Discarded = j.discarded.take()
		if j.in != nil {
			j.Stdin = j.in.record.take()
		}
		if j.Status != 0 {
			j.Files = writtenFiles(jobs)
		}
		if j.Status != 0 && (sh.Pipefail || j.Refused || i == len(jobs)-1) {
			result.Status = j.Status
		}
	}
	if stopped && result.Status == 0 {
		result.Status = statusKilled
	}
	return result, nil
}

// await records the endings of n jobs, or of those that end soon after the context does.
func await(ctx context.Context, endings <-chan ending, n int) {
	var overdue <-chan time.Time
	for stop := ctx.Done(); n > 0; {
		select {
		case e := <-endings:
			e.job.RawStatus, e.job.Status, e.job.Refused = e.rawStatus, e.status, e.refused
			n--
		case <-stop:
			stop, overdue = nil, time.After(stopGrace)
		case <-overdue:
			return
		}
	}
}

func (sh *shell) runJob(ctx context.Context, j *job, endings chan<- ending) {
	stdin, stdout, stderr := j.connect()
	if j.Negated && j.files[2] != nil && j.files[2].Name() == os.DevNull {
		stderr = &j.discarded // it says whether the command failed for the right reason
	}
	call := &tool.Call{
		Name: j.Args[0], Args: j.Args[1:], Dir: j.Dir, Env: j.Env,
		Stdin: stdin, Stdout: stdout, Stderr: stderr,
	}
	e := ending{job: j}
	var unread io.ReadCloser
	var err error
	if j.run != nil {
		e.rawStatus = callTool(ctx, j.run, call)
	} else {
		e.rawStatus, unread, err = sh.children.run(ctx, j.Path, call, sh.limits)
	}
	if err != nil {
		e.rawStatus, e.status, e.refused = statusRefused, statusRefused, true
		_, _ = io.WriteString(&j.stderr, cannotStart(j.Path, err).Error())
	} else {
		e.status = j.negation.apply(e.rawStatus, stderr)
	}

	if j.out != nil {
		j.out.send(nil)
	}
	if unread != nil {
		j.in.drain(unread)
		_ = unread.Close()
	} else if j.in != nil {
		j.in.drain(j.in)
	}
	endings <- e
}

// callTool runs an in-process tool, and turns its panic into a crash.
func callTool(ctx context.Context, run tool.Func, call *tool.Call) (status int) {
	if call.Stdin == nil {
		call.Stdin = strings.NewReader("")
	}
	stderr := call.Stderr
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(stderr, "%s: panic: %v\n\n%s", call.Name, cause, debug.Stack())
			status = statusPanic
		}
	}()
	if status = run(ctx, call); ctx.Err() != nil {
		return statusKilled
	}
	return status
}
