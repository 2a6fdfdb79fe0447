package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/watch"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

// The keys that --watch takes between rounds.
const (
	keyAll    = 'a'
	keyFailed = 'f'
	keyUpdate = 'u'
	keyQuit   = 'q'

	keysHelp = "a runs all, f the failed, u updates them, q quits"
)

// A watcher runs rounds of tests, each a session of its own, and keeps what lasts from one to the next.
type watcher struct {
	call    *tool.Call
	options *options
	tracker *watch.Tracker
	failing map[watch.ID]*report.Result

	// These describe the present round.
	key       byte     // that started it, if any
	changed   []string // the files that started it otherwise
	ran       map[watch.ID]bool
	announced bool

	count  int  // how many tests there were at the last discovery
	broken bool // the last round could not run any test
}

// keepWatching runs the tests, and then again those that each change affects, until it is stopped.
func keepWatching(ctx context.Context, tools programs.Tools, call *tool.Call, o *options) int {
	w := &watcher{call: call, options: o, tracker: watch.NewTracker(), failing: map[watch.ID]*report.Result{}}
	keys := newKeyboard(call.Stdin)
	for {
		status := w.round(ctx, tools, keys.isTerminal())
		if ctx.Err() != nil {
			return exitInterrupted
		}
		if w.tracker.IsEmpty() {
			return status
		}
		w.changed, w.key = w.await(ctx, keys)
		switch {
		case ctx.Err() != nil || w.key == keyInterrupt:
			return exitInterrupted
		case w.key != keyQuit:
		case w.broken:
			return exitUsage
		case len(w.failing) > 0 || status == exitFailed:
			return exitFailed
		default:
			return 0
		}
	}
}

// round runs the tests that are due. It prints nothing if there are none, and no other news.
func (w *watcher) round(ctx context.Context, tools programs.Tools, takesKeys bool) (status int) {
	o := *w.options
	o.Trace = w.tracker.Trace
	if w.key == keyUpdate {
		o.UpdateChecks, o.UpdateDiagnostics = true, true
	}
	w.ran, w.announced = map[watch.ID]bool{}, false
	if w.changed == nil || w.broken || o.LintOnly {
		w.announce()
	}
	s := &session{call: w.call, options: &o, watcher: w}
	status = s.run(ctx, tools)
	var used []string
	if s.runner != nil {
		used, _ = s.runner.Used()
	}
	w.tracker.Ran(used)
	w.broken = status == exitUsage
	if (w.announced || w.broken) && !w.tracker.IsEmpty() && ctx.Err() == nil {
		advice := "Ctrl-C stops"
		if takesKeys && !o.LintOnly {
			advice = keysHelp
		}
		printf(w.call.Stdout, "%sWatching for changes; %s.\n", w.stillFailing(), advice)
	}
	return status
}

// await returns the next files to change, or else the next key.
func (w *watcher) await(ctx context.Context, keys *keyboard) (changed []string, key byte) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan struct{})
	go func() {
		defer close(done)
		changed = w.tracker.Wait(ctx)
		stop()
	}()
	key = keys.await(ctx, keyAll, keyFailed, keyUpdate, keyQuit)
	stop()
	<-done
	if key != 0 {
		return nil, key // the tests that a change affects are marked already
	}
	return changed, 0
}

// announce says once what has started the round.
func (w *watcher) announce() {
	if w.announced {
		return
	}
	w.announced = true
	if w.key != 0 {
		printf(w.call.Stdout, "\n")
	}
	if len(w.changed) == 0 {
		return
	}
	const shown = 3
	var names []string
	for _, path := range w.changed[:min(shown, len(w.changed))] {
		names = append(names, w.options.View.Path(path))
	}
	if more := len(w.changed) - shown; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	printf(w.call.Stdout, "\n%s", w.options.View.Guarded("Changed: "+strings.Join(names, ", ")+"\n"))
}

// discovered takes the tests that there are now.
func (w *watcher) discovered(found *config.Discovery) {
	w.tracker.Discovered(found)
	maps.DeleteFunc(w.failing, func(id watch.ID, _ *report.Result) bool { return !w.tracker.Has(id) })
	if w.options.LintOnly { // each round lints every test, and reads nothing else
		for _, t := range found.Tests {
			w.tracker.Trace(t)
		}
	}
	if len(found.Tests) != w.count {
		w.count = len(found.Tests)
		w.announce()
	}
}

// narrow keeps those of the selected tests that are due in this round.
func (w *watcher) narrow(tests []*config.Test) []*config.Test {
	tests = slices.DeleteFunc(tests, func(t *config.Test) bool {
		asked := w.key == keyAll || w.key != 0 && w.failing[watch.IDOf(t)] != nil
		return !asked && !w.tracker.IsAffected(t)
	})
	if len(tests) > 0 {
		w.announce()
	} else if w.key != 0 {
		printf(w.call.Stdout, "No test is failing.\n")
	}
	return tests
}

func (w *watcher) finished(r *report.Result) {
	id := watch.IDOf(r.Test)
	w.ran[id] = true
	if r.Code.Failure {
		w.failing[id] = r
	} else {
		delete(w.failing, id)
	}
}

// stillFailing lists the failures of earlier rounds that this one did not run again.
func (w *watcher) stillFailing() string {
	var earlier []*report.Result
	for id, r := range w.failing {
		if !w.ran[id] {
			earlier = append(earlier, r)
		}
	}
	return w.options.View.ListStillFailing(earlier)
}
