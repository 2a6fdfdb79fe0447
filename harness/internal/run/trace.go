package run

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/python"
)

// tracerFor returns the observer that Options.Trace gives a test, or nil if there is nothing that it
// could be told.
func (r *Runner) tracerFor(t *config.Test) access.Observer {
	if r.Options.Trace == nil {
		return nil
	}
	observer := r.Options.Trace(t)
	if t.Config.Format != config.ShTest || r.cannotTrace != nil {
		observer.Lost("it cannot be traced")
		return nil
	}
	output := filepath.Dir(tempBase(t))
	return withoutScratch{observer, []string{r.scratch, python.RealPath(r.scratch), output, python.RealPath(output)}}
}

// withoutScratch hides the use of the folders that hold a test's temporary files.
type withoutScratch struct {
	access.Observer
	dirs []string
}

func (o withoutScratch) Observe(a access.Access) {
	const separator = string(filepath.Separator)
	path := filepath.Clean(a.Path) + separator
	if !slices.ContainsFunc(o.dirs, func(dir string) bool { return strings.HasPrefix(path, dir+separator) }) {
		o.Observer.Observe(a)
	}
}

// observers passes on all that it is told.
type observers []access.Observer

func (all observers) Observe(a access.Access) {
	for _, o := range all {
		o.Observe(a)
	}
}

func (all observers) Lost(reason string) {
	for _, o := range all {
		o.Lost(reason)
	}
}
