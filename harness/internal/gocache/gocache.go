// Package gocache keeps go test from reusing a pass that may no longer hold.
//
// A test binary logs the files and the variables that it looks at, and the go command reuses its
// result until one of them changes. But it sees nothing that another process reads, and it
// disregards files outside the module.
package gocache

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/internal/python"
)

// Inputs declares the files that a result depends on.
type Inputs struct {
	module  []string // the module's root, as it is named and with links resolved
	scratch []string // likewise, a folder that holds only what the tests have written
}

// New returns the inputs of a test whose temporary files are all under scratch.
func New(scratch string) *Inputs {
	in := &Inputs{scratch: []string{scratch, python.RealPath(scratch)}}
	dir, _ := os.Getwd() // without it no module is found, and nothing is cached
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			in.module = []string{dir, python.RealPath(dir)}
			break
		}
	}
	return in
}

// Observe declares one file. It is safe for concurrent use.
func (in *Inputs) Observe(path string, written bool) {
	switch {
	case written || isUnder(path, in.scratch):
	case isUnder(path, in.module):
		_, _ = os.Stat(path) // which logs it
	default:
		Forbid()
	}
}

func isUnder(path string, dirs []string) bool {
	for _, dir := range dirs {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			return true
		}
	}
	return false
}

// Forbid keeps this run's result out of the cache. Package testing has no call for that, but the
// go command saves nothing if the log has lost its first line.
func Forbid() { forbidden.Do(spoilLog) }

var forbidden sync.Once

func spoilLog() {
	log := flag.Lookup("test.testlogfile")
	if log == nil || log.Value.String() == "" {
		return
	}
	// That line is written to the file only when the log's buffer overflows.
	_ = os.Getenv(strings.Repeat("_", 16<<10))
	_ = os.Truncate(log.Value.String(), 0)
}
