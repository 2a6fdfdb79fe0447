package shell

import (
	"context"
	"errors"
	"io"
	"os"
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
	group             groupRun
}

// runPipeline runs commands side by side. It adds the pipelines of any group among them to line.
func (sh *shell) runPipeline(ctx context.Context, commands []Command, line *LineResult) (PipelineResult, error) {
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
		j.Command, j.inherited = commands[i], sh.inherited
		if i > 0 {
			j.inherited.stdin = nil
		}
		err := sh.prepare(j, len(jobs) > 1)
		if failure, ok := errors.AsType[redirectError](err); ok {
			j.failWith(failure)
		} else if err != nil {
			if _, ok := errors.AsType[refusal](err); !ok {
				return PipelineResult{}, err
			}
			j.Status, j.RawStatus, j.Refused, j.Stopped = statusRefused, statusRefused, true, ctx.Err() != nil
			_, _ = io.WriteString(&j.Stderr, err.Error())
			return PipelineResult{Status: statusRefused, Stages: stages[i : i+1]}, nil
		}
		if i > 0 && j.files[0] == nil {
			j.in = &pipe{chunks: make(chan []byte, pipeChunks), stop: ctx.Done(), unread: &jobs[i-1].stdout, broken: make(chan struct{})}
			jobs[i-1].out = j.in
		}
	}

	endings := make(chan ending, len(jobs))
	for i := range jobs {
		jobs[i].Status, jobs[i].RawStatus = StatusKilled, StatusKilled // unless it ends in time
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
		} else if j.inherited.stdin != nil && j.files[0] == nil {
			j.Stdin.abridged = true // only the group has a record of it
		}
		if j.group.err != nil {
			return PipelineResult{}, j.group.err
		}
		if n := len(j.group.pipelines); n > 0 {
			line.Pipelines = append(line.Pipelines, j.group.pipelines...)
			j.lastInGroup = &j.group.pipelines[n-1]
		}
		if j.Status != 0 {
			j.Files = writtenFiles(jobs)
		}
		if j.Status != 0 && (sh.Pipefail || j.Refused || i == len(jobs)-1) {
			result.Status = j.Status
		}
	}
	if stopped && result.Status == 0 {
		result.Status = StatusKilled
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
			e.job.group = e.group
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
	if j.out != nil && j.Path != "" && stderr == &j.stderr && stdout != stderr {
		stderr = Unawaited(stderr)
	}
	call := &tool.Call{
		Name: j.Args[0], Args: j.Args[1:], Dir: j.Dir, Env: j.Env,
		Stdin: stdin, Stdout: stdout, Stderr: stderr, Observe: sh.Observe,
	}
	e := ending{job: j}
	var unread io.ReadCloser
	var err error
	switch {
	case j.run != nil:
		e.rawStatus = CallTool(ctx, j.run, call)
	case j.Group != nil:
		e.rawStatus, e.group = sh.runGroup(ctx, j, call)
		e.refused = e.group.refused
	default:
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
