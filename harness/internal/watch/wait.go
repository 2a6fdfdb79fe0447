package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/python"
)

const (
	// settleTime is how long files must be left alone before they are looked at: a linker or an
	// editor writes in several steps.
	settleTime = 150 * time.Millisecond
	// longestDelay keeps a file that never settles, such as a log, from hiding all other changes.
	longestDelay = 5 * time.Second
	// pollTime is how often files are looked at where the system cannot tell of their changes.
	pollTime = time.Second
)

// Wait returns the next files to change, having marked the tests that they affect. It returns nil
// once the context ends.
func (tr *Tracker) Wait(ctx context.Context) (changed []string) {
	for ctx.Err() == nil {
		// Listening comes first, so that nothing happens unseen. It starts afresh each time, since
		// folders come and go.
		l := tr.listen()
		dirs := tr.sources.dirs
		changed = tr.changes()
		if len(changed) == 0 && maps.Equal(dirs, tr.sources.dirs) {
			l.awaitEvents(ctx)
		}
		l.close()
		if len(changed) > 0 {
			// An edit made during that look may be half seen, and its rest would start another round.
			changed = append(changed, tr.changes()...)
			slices.Sort(changed)
			return slices.Compact(changed)
		}
	}
	return nil
}

// A listener hears of events that may concern some files. It watches the folders on the way to
// each, because a file or any folder above it may be replaced.
type listener struct {
	events  *fsnotify.Watcher // nil if there is none to be had
	partial bool              // the system has refused to watch some folder

	realDirs  map[string]string // of the folders that are watched
	followed  map[string]bool   // the paths that have been added
	names     map[string]bool   // the same, as events name them
	wholeDirs map[string]bool   // the folders in which every name matters
}

func (tr *Tracker) listen() *listener {
	l := &listener{realDirs: map[string]string{}, followed: map[string]bool{}, names: map[string]bool{}, wholeDirs: map[string]bool{}}
	var err error
	if l.events, err = fsnotify.NewWatcher(); err != nil {
		return &listener{partial: true}
	}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for _, inputs := range []states{tr.inputs, tr.configs, tr.programs} {
		for in := range inputs {
			l.follow(in.path)
			if in.listed {
				l.wholeDirs[l.watchDir(in.path)] = true
			}
		}
	}
	for _, root := range tr.sources.roots {
		l.follow(root)
	}
	for dir := range tr.sources.dirs {
		l.wholeDirs[l.watchDir(dir)] = true
	}
	return l
}

// follow listens for a path, for the folders above it, and for what any link among them leads to.
func (l *listener) follow(path string) {
	dir := filepath.Dir(path)
	if l.followed[path] || dir == path {
		return
	}
	l.followed[path] = true
	l.follow(dir)
	realDir := l.watchDir(dir)
	l.names[filepath.Join(realDir, filepath.Base(path))] = true
	if target, err := os.Readlink(path); err == nil {
		l.follow(filepath.Clean(access.Within(realDir, target)))
	}
}

// watchDir watches a folder, if it is there, and returns the path by which events name it.
func (l *listener) watchDir(dir string) (realDir string) {
	realDir, known := l.realDirs[dir]
	if known {
		return realDir
	}
	realDir = python.RealPath(dir)
	l.realDirs[dir] = realDir
	err := l.events.Add(realDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
		l.partial = true
	}
	return realDir
}

// awaitEvents returns when something may have changed, or the context ends.
func (l *listener) awaitEvents(ctx context.Context) {
	var events <-chan fsnotify.Event
	var lost <-chan error
	if l.events != nil {
		events, lost = l.events.Events, l.events.Errors
	}
	var settled, overdue <-chan time.Time
	if l.partial {
		settled = time.After(pollTime)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			return
		case <-overdue:
			return
		case <-lost: // anything may have changed
		case event := <-events:
			inWholeDir := l.wholeDirs[filepath.Dir(event.Name)] && !run.IsScratch(filepath.Base(event.Name))
			if !l.names[event.Name] && !inWholeDir {
				continue
			}
		}
		settled = time.After(settleTime)
		if overdue == nil {
			overdue = time.After(longestDelay)
		}
	}
}

func (l *listener) close() {
	if l.events != nil {
		_ = l.events.Close() // nothing was written through it
	}
}
