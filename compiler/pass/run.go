package pass

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// ErrFailed fails a pass that has already said why with [Run.Emit].
var ErrFailed = errors.New("the pass failed")

// Config says how to run a pipeline. Any field may be zero.
type Config struct {
	Dialects   *ir.Registry // by default, the one that the operation was parsed with
	NoVerify   bool         // skip the verifier after each pass
	Sequential bool         // one operation at a time
	Hooks      []Hook
	Timer      *Timer // gets a part for each pass and nested pipeline

	// Prepare is given each diagnostic at once, while the operations that it names are unchanged,
	// and perhaps on several goroutines. Report is then given the results one at a time, in the
	// order of a sequential run. The errors that fail a pass are among them.
	Prepare func(*ir.Diagnostic) *ir.Diagnostic
	Report  func(*ir.Diagnostic)

	Stdout, Stderr io.Writer // for what passes and hooks print
}

// A Hook wraps each run of a pass on an operation. It calls next, which runs the pass and the
// verifier, and returns that error or one of its own. Hooks run on several goroutines unless
// the [Config] is Sequential; the first one is the outermost.
type Hook func(r *Run, op *ir.Op, next func() error) error

// Run is one pass at work on one operation. Its methods are for the goroutine that it was given to.
type Run struct {
	Options
	Context  context.Context
	Def      *Def
	Dialects *ir.Registry // those that the input may have

	worker
	unchanged bool
}

// A worker runs passes on one goroutine.
type worker struct {
	config  *Config
	outer   *Run // the pass that started this pipeline, if one did
	timer   *Timer
	pending *[]func() // output that waits for its turn; nil if it can go at once
}

// Outer returns the run of the pass that called [Run.RunPipeline] to start this one, or nil.
func (r *Run) Outer() *Run { return r.outer }

// Unchanged says that the pass left the IR as it was, which spares verifying it again.
func (r *Run) Unchanged() { r.unchanged = true }

// Emit reports a warning, a remark, or an error that does not by itself fail the pass.
func (r *Run) Emit(d *ir.Diagnostic) { r.emit(d) }

// Stdout returns a writer whose text comes out in the same order on every run.
func (r *Run) Stdout() io.Writer { return orderedWriter{r.worker, r.config.Stdout} }

// Stderr is like Stdout.
func (r *Run) Stderr() io.Writer { return orderedWriter{r.worker, r.config.Stderr} }

// RunPipeline runs a pipeline on the pass's operation, or on an isolated one inside it. Return
// its error from the pass.
func (r *Run) RunPipeline(p *Pipeline, op *ir.Op) error { return r.RunPipelineOnEach(p, []*ir.Op{op}) }

// RunUnverified is like RunPipeline for passes that are mere steps of this one: only its own result
// is verified.
func (r *Run) RunUnverified(p *Pipeline, op *ir.Op) error {
	config, inner := *r.config, *r
	config.NoVerify = true
	inner.config = &config
	return inner.RunPipeline(p, op)
}

// RunPipelineOnEach is like RunPipeline for operations of which none holds another, in parallel.
func (r *Run) RunPipelineOnEach(p *Pipeline, ops []*ir.Op) error {
	p, err := p.schedule(r.Dialects)
	if err != nil {
		return err
	}
	inner := r.worker
	inner.outer = r
	if r.timer != nil {
		inner.timer = r.timer.Part(p.timerName())
	}
	defer inner.timer.Start()()
	return inner.each(len(ops), func(w worker, i int) error { return w.pipeline(r.Context, p, ops[i]) })
}

// Run runs the pipeline on op. After an error the IR may be invalid.
func (p *Pipeline) Run(ctx context.Context, op *ir.Op, config Config) error {
	config.Dialects = cmp.Or(config.Dialects, op.Registry(), ir.NewRegistry())
	if op.Registry() == nil {
		op.SetRegistry(config.Dialects)
	}
	w := worker{config: &config, timer: config.Timer}
	if p.Anchor != anyAnchor && p.Anchor != op.Name() {
		return w.fail(ir.Errorf(op.Loc, "can't run '%s' pass manager on '%s' op", p.Anchor, op.Name()), op)
	}
	p, err := p.schedule(config.Dialects)
	if err != nil {
		return w.fail(err, op)
	}
	return w.pipeline(ctx, p, op)
}

func (w worker) pipeline(ctx context.Context, p *Pipeline, op *ir.Op) error {
	timer := w.timer
	for i := range p.steps {
		if timer != nil {
			w.timer = timer.partAt(i, p.steps[i].timerName())
		}
		if err := w.step(ctx, &p.steps[i], op); err != nil {
			return w.fail(err, op)
		}
	}
	return nil
}

func (w worker) step(ctx context.Context, s *step, op *ir.Op) error {
	defer w.timer.Start()()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case op.Has(ir.Unregistered):
		return op.Errorf("trying to schedule a pass on an unregistered operation")
	case !op.Has(ir.Isolated):
		return op.Errorf("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
	case s.def == nil:
		return w.nested(ctx, s.nested, op)
	case !s.def.runsOn(op.Def):
		return op.Errorf("trying to schedule pass '%s' on an unsupported operation", s.def.DisplayName())
	}
	r := &Run{Options: s.Options, Context: ctx, Def: s.def, Dialects: w.config.Dialects, worker: w}
	return r.runInHooks(w.config.Hooks, op)
}

// runInHooks runs the pass inside the hooks.
func (r *Run) runInHooks(hooks []Hook, op *ir.Op) error {
	if len(hooks) > 0 {
		return r.fail(hooks[0](r, op, func() error { return r.runInHooks(hooks[1:], op) }), op)
	}
	err := r.Def.Run(r, op)
	if err == nil && !r.config.NoVerify && !r.unchanged {
		err = ir.Verify(op)
	}
	return r.fail(err, op)
}

// nested runs the pipelines on the operations directly inside parent.
func (w worker) nested(ctx context.Context, pipelines []*Pipeline, parent *ir.Op) error {
	type job struct {
		op       *ir.Op
		pipeline *Pipeline
		timer    *Timer // nil if the step's own will do
	}
	var jobs []job
	for _, region := range parent.Regions() {
		for op := range region.Ops() {
			if i := slices.IndexFunc(pipelines, func(p *Pipeline) bool { return p.runsOn(op.Def) }); i >= 0 {
				jobs = append(jobs, job{op: op, pipeline: pipelines[i]})
				if w.timer != nil && len(pipelines) > 1 {
					jobs[len(jobs)-1].timer = w.timer.Part(pipelines[i].timerName())
				}
			}
		}
	}
	err := w.each(len(jobs), func(w worker, i int) error {
		defer jobs[i].timer.Start()()
		w.timer = cmp.Or(jobs[i].timer, w.timer)
		return w.pipeline(ctx, jobs[i].pipeline, jobs[i].op)
	})
	if err != nil || w.config.NoVerify {
		return err
	}
	return ir.VerifyShallow(parent)
}

// each does n independent jobs, all of them even if one fails, and keeps their output in order.
func (w worker) each(n int, do func(w worker, i int) error) error {
	errs := make([]error, n)
	if n == 1 || w.config.Sequential {
		for i := range n {
			errs[i] = do(w, i)
		}
		return errors.Join(errs...)
	}
	outputs := make([][]func(), n)
	parallel.For(n, func(i int) { errs[i] = do(worker{w.config, w.outer, w.timer, &outputs[i]}, i) })
	for _, output := range slices.Concat(outputs...) {
		w.inOrder(output)
	}
	return errors.Join(errs...)
}

func (w worker) inOrder(output func()) {
	if w.pending == nil {
		output()
	} else {
		*w.pending = append(*w.pending, output)
	}
}

func (w worker) emit(d *ir.Diagnostic) {
	if w.config.Report == nil {
		return
	}
	if w.config.Prepare != nil {
		d = w.config.Prepare(d)
	}
	w.inOrder(func() { w.config.Report(d) })
}

// reported marks an error that has been emitted, so that it can travel up through other passes.
type reported struct{ error }

func (r reported) Unwrap() []error { return []error{r.error} }

// fail emits the parts of err that are new, and returns it marked.
func (w worker) fail(err error, op *ir.Op) error {
	switch joined := err.(type) {
	case nil, reported:
		return err
	case interface{ Unwrap() []error }:
		for _, part := range joined.Unwrap() {
			_ = w.fail(part, op) // err holds it
		}
	default:
		if !errors.Is(err, ErrFailed) && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			w.emit(ir.Diagnostics(err, op.Loc)[0])
		}
	}
	return reported{err}
}

type orderedWriter struct {
	worker
	to io.Writer
}

func (w orderedWriter) Write(text []byte) (int, error) {
	if w.to != nil {
		text := slices.Clone(text)
		w.inOrder(func() { _, _ = w.to.Write(text) })
	}
	return len(text), nil
}
