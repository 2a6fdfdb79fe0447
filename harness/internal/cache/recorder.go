package cache

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/python"
)

// Recorder is an [access.Observer] that collects the inputs of one run of a test: each file as
// the test first found it, leaving out what the test itself had written by then.
type Recorder struct {
	test  *Test
	files *files

	mu      sync.Mutex
	found   map[use]foundFile
	written map[string]access.Stamp // what was at each path before the test wrote it
	lost    string                  // why the inputs are not known, if they are not
	done    bool
}

type use struct {
	path string
	kind access.Kind
}

// A foundFile is a file as one kind of use first found it.
type foundFile struct {
	state   string
	stamp   access.Stamp // of a file that was read
	process int          // the one that has made this use, or severalProcesses
	order   int
}

const severalProcesses = -1

// NewRecorder returns a recorder for a test that is about to run.
func (c *Cache) NewRecorder(t *Test) *Recorder {
	return &Recorder{test: t, files: c.files, found: map[use]foundFile{}, written: map[string]access.Stamp{}}
}

// Lost keeps the test from being cached.
func (r *Recorder) Lost(reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lose(reason)
}

func (r *Recorder) lose(reason string) {
	if r.lost == "" {
		r.lost = reason
	}
}

// Observe notes an access that is about to happen.
func (r *Recorder) Observe(a access.Access) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.done || r.lost != "" || r.isPerProcess(a.Path) {
		return
	}
	if !filepath.IsAbs(a.Path) || !utf8.ValidString(a.Path) {
		r.lose("it used a file whose name cannot be recorded")
		return
	}
	switch a.Kind {
	case access.Look, access.Read, access.List:
		r.find(a)
	case access.Execute:
		r.execute(a)
	case access.Create:
		r.find(access.Access{Kind: access.Look, Path: a.Path, Process: a.Process})
		if _, err := os.Lstat(a.Path); err != nil {
			r.write(a)
		} else {
			r.dropEarlierLook(a)
		}
	case access.Move:
		if access.StampOf(a.Path).Mode.IsDir() && !r.isOwn(filepath.Clean(a.Path)) {
			r.lose("it moved the folder " + a.Path)
		}
		r.find(access.Access{Kind: access.Read, Path: a.Path, Process: a.Process})
		r.write(a)
	case access.Write:
		r.write(a)
	}
}

// isPerProcess reports whether a name means something different in each process, and holds nothing
// that is not recorded in some other way.
func (r *Recorder) isPerProcess(path string) bool {
	if !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/") {
		return false
	}
	parts := strings.Split(filepath.Clean(path), "/")[1:]
	if len(parts) < 2 {
		return false
	}
	if parts[0] == "dev" {
		return slices.Contains(strings.Fields("null zero full random urandom tty ptmx pts stdin stdout stderr fd"), parts[1])
	}
	if parts[1] != "self" && parts[1] != "thread-self" && strings.Trim(parts[1], "0123456789") != "" {
		return false
	}
	if len(parts) > 3 && (parts[2] == "cwd" || parts[2] == "root") || len(parts) > 4 && parts[2] == "fd" {
		r.lose("it reached a file through " + path)
	}
	return true
}

func (r *Recorder) execute(a access.Access) {
	const maxInterpreters = 6 // the kernel stops sooner
	a.Kind = access.Read
	for i := 0; a.Path != "" && i < maxInterpreters; i++ {
		if !filepath.IsAbs(a.Path) {
			r.lose("it ran the interpreter " + a.Path + " by a relative name")
			return
		}
		r.find(a)
		a.Path = interpreter(a.Path)
	}
}

// find records the state of a file, unless that is the test's own doing.
func (r *Recorder) find(a access.Access) {
	u := use{a.Path, a.Kind}
	if clean := filepath.Clean(a.Path); r.isOwn(clean) || r.wasEmpty(clean) {
		// A link that the test has made may lead to a file that it has not.
		u.path = destination(a.Path)
		if r.isOwn(u.path) {
			return
		}
		if r.wasEmpty(u.path) {
			if a.Kind != access.Look && !slices.Contains(r.test.Empty, u.path) && access.StampOf(u.path).Exists() {
				r.lose("it read " + u.path + ", which it did not write")
			}
			return
		}
	}
	if earlier, seen := r.found[u]; seen {
		if earlier.process != a.Process {
			earlier.process = severalProcesses
			r.found[u] = earlier
		}
		return
	}
	if a.Kind == access.Look && slices.ContainsFunc(r.test.Dirs, func(dir string) bool { return isWithin(dir, filepath.Clean(u.path)) }) {
		return // the runner makes it
	}
	f := foundFile{process: a.Process, order: len(r.found)}
	if a.Kind == access.Read {
		f.stamp = access.StampOf(u.path)
		if f.stamp.Exists() && !f.stamp.Mode.IsRegular() && !f.stamp.Mode.IsDir() {
			r.lose("it used " + u.path + ", which is not an ordinary file")
		}
	}
	f.state = r.files.state(u.kind, u.path)
	r.found[u] = f
}

// destination returns the path without links that a path leads to, even if there is nothing there.
func destination(path string) string {
	const maxLinks = 40
	for range maxLinks {
		path = python.RealPath(path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = access.Within(filepath.Dir(path), target)
	}
	return path
}

func (r *Recorder) write(a access.Access) {
	path := filepath.Clean(a.Path)
	before := access.StampOf(a.Path)
	if !strings.HasPrefix(path, r.test.Temp) {
		// These decide whether it can be written.
		r.find(access.Access{Kind: access.Look, Path: filepath.Dir(path)})
		if before.Exists() && (!before.Mode.IsRegular() || before.Mode&0o200 == 0) {
			r.find(access.Access{Kind: access.Look, Path: a.Path})
		}
	}
	r.dropEarlierLook(a)
	for _, name := range []string{path, python.RealPath(a.Path)} {
		if _, again := r.written[name]; !again || !before.Exists() {
			r.written[name] = before
		}
		// The shell's own commands make missing folders without a word.
		for dir := filepath.Dir(name); !access.StampOf(dir).Exists(); dir = filepath.Dir(dir) {
			r.written[dir] = access.Stamp{}
		}
	}
}

// dropEarlierLook forgets the look that a program such as cp or rm takes at a temporary file before
// it replaces it. Otherwise what the last run left would make every test run twice.
func (r *Recorder) dropEarlierLook(a access.Access) {
	if !strings.HasPrefix(filepath.Clean(a.Path), r.test.Temp) {
		return
	}
	for _, u := range []use{{a.Path, access.Look}, {a.Path, access.List}} {
		if r.found[u].process == a.Process {
			delete(r.found, u)
		}
	}
}

// isOwn reports whether the test has replaced a file, or a folder above it. A write that failed does not count.
func (r *Recorder) isOwn(path string) bool {
	if len(r.written) == 0 {
		return false
	}
	for name := path; name != filepath.Dir(name); name = filepath.Dir(name) {
		before, written := r.written[name]
		if !written {
			continue
		}
		now := access.StampOf(name)
		if before.Mode.IsDir() && now.Mode.IsDir() && before.Inode == now.Inode {
			continue // the same folder, with whatever it held
		}
		if now != before || !now.Exists() {
			return true
		}
	}
	return false
}

func (r *Recorder) wasEmpty(path string) bool {
	return slices.ContainsFunc(r.test.Empty, func(dir string) bool { return isWithin(path, dir) })
}

func isWithin(path, dir string) bool {
	rest, found := strings.CutPrefix(path, dir)
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}

// finish returns the inputs in the order in which they were found, or the reason why they are not known.
func (r *Recorder) finish() (inputs []input, whyNot string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done = true
	uses := slices.SortedFunc(maps.Keys(r.found), func(a, b use) int { return r.found[a].order - r.found[b].order })
	for _, u := range uses {
		f := r.found[u]
		// Someone may have saved the file between our reading it and the test's.
		edited := f.stamp.Mode.IsRegular() && f.stamp.Exists() && access.StampOf(u.path) != f.stamp
		if edited && !r.isOwn(filepath.Clean(u.path)) && !strings.HasPrefix(u.path, "/proc/") {
			r.lose(u.path + " changed while it ran")
		}
		inputs = append(inputs, input{u.path, u.kind, f.state})
	}
	return inputs, r.lost
}
