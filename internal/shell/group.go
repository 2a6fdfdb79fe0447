package shell

import (
	"context"
	"io"
	"slices"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// groupRun is what the commands between a pair of parentheses did.
type groupRun struct {
	pipelines []PipelineResult
	refused   bool
	err       error
}

// runGroup runs a job's group in a copy of the shell, so that cd and export end with it.
// The call holds the group's streams.
func (sh *shell) runGroup(ctx context.Context, j *job, call *tool.Call) (status int, run groupRun) {
	inner := *sh
	inner.dirStack, inner.limits = slices.Clone(sh.dirStack), sh.limits.clone()
	inner.Excuse = nil // it judges a pipeline by its streams, and these share theirs
	// What the group would only capture is left to each command, which a transcript shows it beside.
	shared := func(w io.Writer) io.Writer {
		if !j.stderrJoined && !j.stdoutJoined && (w == &j.stdout || w == &j.stderr) {
			return nil
		}
		return w
	}
	stdout, stderr := shared(call.Stdout), shared(call.Stderr)
	// Only a real pipe lets one program leave its input to the next.
	stdin, release, err := asInputFile(call.Stdin)
	if err != nil {
		return 1, groupRun{err: err}
	}
	defer release()
	inner.inherited = inheritedStreams{stdin, stdout, stderr}

	var line LineResult
	var r Result
	run.refused, run.err = inner.runList(ctx, j.Group, &line, &r)
	run.pipelines = line.Pipelines
	return r.Status, run
}
