package watch

import (
	"io/fs"
	"os"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/run"
)

// An input is a file, or the names in a folder.
type input struct {
	path   string
	listed bool
}

// A state is how an input was found.
type state struct {
	info  fs.FileInfo // nil if it is missing
	names string      // of a folder that is listed
}

func (in input) state() state {
	info, err := os.Stat(in.path)
	if err != nil {
		return state{}
	}
	if !in.listed {
		return state{info: info}
	}
	entries, _ := os.ReadDir(in.path) // what cannot be listed has no names
	var names strings.Builder
	for _, entry := range entries {
		if !run.IsScratch(entry.Name()) {
			names.WriteString(entry.Name() + "/")
		}
	}
	return state{info, names.String()}
}

// same reports whether no program would see a difference. A folder's time changes with all that is
// in it, so it does not count.
func (s state) same(other state) bool {
	a, b := s.info, other.info
	switch {
	case a == nil || b == nil:
		return a == nil && b == nil
	case a.Mode() != b.Mode() || s.names != other.names:
		return false
	case !a.Mode().IsRegular():
		return true
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}

// states holds some inputs as they were last seen.
type states map[input]state

// add notes an input's state, unless it is known already.
func (s states) add(in input) {
	if _, known := s[in]; !known {
		s[in] = in.state()
	}
}

// refresh looks at each input again, and returns those that have changed.
func (s states) refresh() (changed []input) {
	for in, before := range s {
		if now := in.state(); !now.same(before) {
			s[in] = now
			changed = append(changed, in)
		}
	}
	return changed
}
