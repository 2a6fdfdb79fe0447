package run

import (
	"context"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// lockName returns the path that stands for a test's temporary files.
func lockName(t *config.Test) string {
	dir, name := filepath.Split(t.ExecPath())
	return filepath.Join(dir, OutputDir, "."+name)
}

// Lock waits until no other run, in this process or another, is using the files that path stands
// for, or until the context ends. It returns the function that lets the others in.
//
// Where no lock can be had, it returns at once. Either the file system has no locks, which must
// not stop the tests, or it cannot be written, which the caller's own writes will report.
func Lock(ctx context.Context, path string) (unlock func()) {
	taken := make(chan func())
	go func() {
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
		if err != nil {
			unlock = func() {}
		}
		select {
		case taken <- unlock:
		case <-ctx.Done():
			unlock()
		}
	}()
	select {
	case unlock = <-taken:
		return unlock
	case <-ctx.Done():
		return func() {}
	}
}
