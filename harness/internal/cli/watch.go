package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/python"
)

// settleTime is how long files must be left alone before tests run: a linker or an editor
// writes in several steps.
const settleTime = 150 * time.Millisecond

// A watcher knows which files matter to a run. It watches their directories, because saving a
// file often replaces it.
type watcher struct {
	*fsnotify.Watcher
	sourceDirs map[string]bool // where tests, their inputs and their configs are
	tests      map[string]bool
	programs   map[string]bool
}

// watch runs the tests, and then again each time that something changes, until it is interrupted.
func watch(ctx context.Context, tools programs.Tools, call *tool.Call, o *options) int {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		printf(call.Stderr, "%s: error: cannot watch files: %v\n", call.Name, err)
		return exitUsage
	}
	defer func() { _ = events.Close() }() // nothing was written through it
	w := &watcher{Watcher: events, sourceDirs: map[string]bool{}, tests: map[string]bool{}, programs: map[string]bool{}}
	var changed map[string]bool
	for {
		s := &session{call: call, options: o}
		s.narrow = func(tests []*config.Test) []*config.Test {
			s.warn("Cannot watch", w.addSuites(call, o.Paths, tests))
			return w.affected(tests, changed)
		}
		status := s.run(ctx, tools)
		if s.runner != nil {
			s.warn("Cannot watch", w.addPrograms(s.runner))
		}
		if len(w.sourceDirs) == 0 || ctx.Err() != nil {
			return status
		}
		printf(call.Stdout, "Watching for changes; Ctrl-C stops.\n")
		changed = w.wait(ctx, time.Now())
		if changed == nil {
			return exitInterrupted
		}
		printf(call.Stdout, "\n")
	}
}

// addSuites watches the directories that were named, and those of the tests and their configs.
func (w *watcher) addSuites(call *tool.Call, paths []string, tests []*config.Test) (err error) {
	add := func(dir string) {
		dir = python.RealPath(dir)
		w.sourceDirs[dir] = true
		if failed := w.Add(dir); failed != nil {
			err = failed
		}
	}
	dirs := map[string]bool{}
	for _, t := range tests {
		dirs[filepath.Dir(t.FilePath())] = true
		if t.Suite.File != "" {
			dirs[filepath.Dir(t.Suite.File)] = true
		}
	}
	for _, path := range paths {
		root, _ := filepath.Abs(call.Path(path)) // discovery has done the same
		run.WalkSources(root, func(path string, entry fs.DirEntry) {
			if entry.IsDir() {
				dirs[path] = true
			}
		})
	}
	for dir := range dirs {
		add(dir)
	}
	return err
}

func (w *watcher) addPrograms(r *run.Runner) (err error) {
	files, _ := r.Used()
	for _, file := range files {
		// Either a link or its target may be replaced.
		for _, file := range []string{inRealDir(file), python.RealPath(file)} {
			w.programs[file] = true
			if failed := w.Add(filepath.Dir(file)); failed != nil {
				err = failed
			}
		}
	}
	return err
}

// inRealDir returns the path by which a file appears in events.
func inRealDir(file string) string {
	return filepath.Join(python.RealPath(filepath.Dir(file)), filepath.Base(file))
}

// affected returns the tests that changed, or all of them if anything else did.
func (w *watcher) affected(tests []*config.Test, changed map[string]bool) []*config.Test {
	var edited []*config.Test
	for _, t := range tests {
		file := inRealDir(t.FilePath())
		w.tests[file] = true
		if changed[file] {
			edited = append(edited, t)
		}
	}
	for file := range changed {
		if !w.tests[file] {
			return tests
		}
	}
	if changed == nil {
		return tests
	}
	return edited
}

// wait returns the next files to change, or nil once the context ends.
func (w *watcher) wait(ctx context.Context, lastRun time.Time) map[string]bool {
	changed := map[string]bool{}
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-w.Errors: // events were lost, so anything may have changed
			return map[string]bool{"": true}
		case event := <-w.Events:
			if w.concerns(event) {
				changed[event.Name], settled = true, time.After(settleTime)
			}
		case <-settled:
			for file := range changed {
				if !w.warrantsRun(file, lastRun) {
					delete(changed, file)
				}
			}
			if len(changed) > 0 {
				return changed
			}
		}
	}
}

func (w *watcher) concerns(event fsnotify.Event) bool {
	file := event.Name
	return w.programs[file] || event.Op != fsnotify.Chmod && w.sourceDirs[filepath.Dir(file)] && !run.IsScratch(filepath.Base(file))
}

// warrantsRun passes over files that are gone, such as an editor's, and over those that the
// last run may itself have written, which would start runs without end.
func (w *watcher) warrantsRun(file string, lastRun time.Time) bool {
	info, err := os.Stat(file)
	isConfig := slices.Contains([]string{".toml", ".cfg", ".py"}, filepath.Ext(file))
	return err == nil && (w.tests[file] || w.programs[file] || isConfig || info.ModTime().After(lastRun))
}
