package watch

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/python"
)

// An ID is the same for a test in each discovery.
type ID struct{ name, file string }

// IDOf returns a test's ID.
func IDOf(t *config.Test) ID { return ID{t.Name(), t.FilePath()} }

// A Tracker knows what each test depends on. Each round of tests calls Discovered, then Trace for each
// test that runs, and then Ran. Only Trace and its observers may be used concurrently.
type Tracker struct {
	mu      sync.Mutex
	tests   map[ID]*test
	inputs  states          // the tests' files, and what they were seen to use
	written map[string]bool // by the tests of this round

	configs  states
	programs states

	sources   sources
	testFiles map[string]bool
	touched   []string // the sources that have changed since the last discovery
	outputs   []string // those that changed in any way during the last round, sorted
	roundEnd  time.Time
	arrived   []string // those that came or went during the last round
	guessing  bool     // an edit to any source may matter, as a test is untraced or the discovery has failed
	ranTests  bool     // in this round
	found     bool     // the discovery of this round has succeeded
}

// A test is what is known of one test's last run.
type test struct {
	tracker  *Tracker
	inputs   map[input]bool
	untraced bool // it may have other inputs
	stale    bool // it has not run since one of them changed
}

// NewTracker returns a tracker to which every test is new.
func NewTracker() *Tracker {
	return &Tracker{inputs: states{}, configs: states{}, programs: states{}, written: map[string]bool{}}
}

// IsEmpty reports whether there is nothing to watch.
func (tr *Tracker) IsEmpty() bool { return len(tr.sources.roots) == 0 }

// Discovered takes the tests that there are now, and forgets all others.
func (tr *Tracker) Discovered(found *config.Discovery) {
	tr.markReaders(tr.inputs.refresh()) // a config may have written some
	before, wasTest := tr.tests, tr.testFiles
	tr.tests, tr.testFiles = map[ID]*test{}, map[string]bool{}
	for _, t := range found.Tests {
		known := before[IDOf(t)]
		if known == nil {
			known = &test{tracker: tr, stale: true}
		}
		tr.tests[IDOf(t)], tr.testFiles[t.FilePath()] = known, true
	}
	for _, file := range found.ConfigFiles {
		tr.configs.add(input{path: file})
	}
	for _, file := range tr.touched {
		_, isConfig := tr.configs[input{path: file}]
		if !isConfig && !wasTest[file] && !tr.testFiles[file] {
			tr.markUntraced()
			break
		}
	}
	tr.touched, tr.found = nil, true
	if !slices.Equal(tr.sources.roots, found.Searched) {
		tr.sources.roots = found.Searched
		tr.sources.scan()
	}
}

// Has reports whether the last discovery found a test.
func (tr *Tracker) Has(id ID) bool { return tr.tests[id] != nil }

// IsAffected reports whether a test is new, or something that it depends on has changed since it ran.
func (tr *Tracker) IsAffected(t *config.Test) bool { return tr.tests[IDOf(t)].stale }

// Trace starts the record of a test that is about to run.
func (tr *Tracker) Trace(t *config.Test) access.Observer {
	tr.mu.Lock()
	tr.ranTests = true
	record := tr.tests[IDOf(t)]
	record.inputs, record.untraced, record.stale = map[input]bool{}, false, false
	tr.mu.Unlock()
	record.Observe(access.Access{Kind: access.Read, Path: t.FilePath()})
	return record
}

// Observe notes a file as it is before the test uses it, so that an edit during the run is not lost.
func (t *test) Observe(a access.Access) {
	for _, system := range []string{"/proc/", "/sys/", "/dev/"} {
		if strings.HasPrefix(a.Path, system) && !strings.HasPrefix(a.Path, "/dev/shm/") {
			return
		}
	}
	path := filepath.Clean(a.Path)
	if strings.Contains(a.Path, "..") { // which may follow a link
		dir, name := filepath.Split(a.Path)
		path = filepath.Join(python.RealPath(dir), name)
	}
	tr := t.tracker
	tr.mu.Lock()
	defer tr.mu.Unlock()
	switch a.Kind {
	case access.Create, access.Write, access.Move:
		tr.written[path] = true
	default:
		in := input{path, a.Kind == access.List}
		t.inputs[in] = true
		tr.inputs.add(in)
	}
}

// Lost notes that the test may use files that are not reported.
func (t *test) Lost(string) {
	t.tracker.mu.Lock()
	defer t.tracker.mu.Unlock()
	t.untraced = true
}

// Ran ends a round, in which tests ran these programs. What the tests wrote is no change, or else
// they would run without end.
func (tr *Tracker) Ran(programs []string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for _, program := range programs {
		tr.programs.add(input{path: program})
	}
	used := map[input]bool{}
	tr.guessing, tr.found = !tr.found, false
	for _, t := range tr.tests {
		maps.Copy(used, t.inputs)
		tr.guessing = tr.guessing || t.untraced
	}
	writtenIn := map[string]bool{}
	for path := range tr.written {
		writtenIn[filepath.Dir(path)] = true
	}
	for in := range tr.inputs {
		if !used[in] {
			delete(tr.inputs, in)
		} else if tr.wasWritten(in.path) || in.listed && writtenIn[in.path] {
			tr.inputs[in] = in.state()
		}
	}
	// An untraced test may have written any of the sources. But a new one may be a test.
	tr.outputs, tr.arrived = tr.sources.scan()
	if !tr.ranTests { // so no test made them
		tr.touched = append(tr.touched, tr.arrived...)
	}
	tr.ranTests = false
	tr.outputs, tr.roundEnd = append(tr.outputs, tr.arrived...), time.Now()
	slices.Sort(tr.outputs)
	clear(tr.written)
}

func (tr *Tracker) wasWritten(path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if tr.written[path] {
			return true
		}
	}
	return false
}

// changes marks the tests that are affected by what has changed since it was last called, and returns
// the paths of the files that call for another round.
func (tr *Tracker) changes() (paths []string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	read, configs, programs := tr.inputs.refresh(), tr.configs.refresh(), tr.programs.refresh()
	tr.markReaders(read)
	for _, in := range configs {
		tr.markConfigured(in.path)
	}
	if len(programs) > 0 {
		tr.markUntraced()
	}
	edited, addedOrRemoved := tr.sources.scan()
	edited = slices.DeleteFunc(edited, tr.isLateOutput)
	tr.touched = slices.Concat(tr.touched, edited, addedOrRemoved)
	paths = slices.Concat(addedOrRemoved, tr.arrived)
	tr.arrived = nil
	if tr.guessing {
		paths = append(paths, edited...)
	}
	for _, in := range slices.Concat(read, configs, programs) {
		paths = append(paths, in.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isLateOutput reports whether a source was last written as the round that was writing it ended.
// That is so of a log of our own output.
func (tr *Tracker) isLateOutput(path string) bool {
	_, isOutput := slices.BinarySearch(tr.outputs, path)
	return isOutput && tr.sources.files[path].info.ModTime().Before(tr.roundEnd.Add(settleTime))
}

func (tr *Tracker) markUntraced() {
	for _, t := range tr.tests {
		t.stale = t.stale || t.untraced
	}
}

func (tr *Tracker) markReaders(changed []input) {
	if len(changed) == 0 {
		return
	}
	isChanged := map[input]bool{}
	for _, in := range changed {
		isChanged[in] = true
	}
	for _, t := range tr.tests {
		for in := range t.inputs {
			t.stale = t.stale || isChanged[in]
		}
	}
}

// markConfigured marks the tests that a config may apply to: those under it if it is a folder's own.
func (tr *Tracker) markConfigured(file string) {
	scope := ""
	if config.IsLocalFile(file) {
		scope = python.RealPath(filepath.Dir(file)) + string(filepath.Separator)
	}
	for id, t := range tr.tests {
		t.stale = t.stale || strings.HasPrefix(id.file, scope)
	}
}
