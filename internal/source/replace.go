package source

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// ReplaceFile gives a file new contents in one step, so that no failure can leave it half
// written. The file keeps its permissions, and a symbolic link keeps pointing to it.
func ReplaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%016x", rand.Uint64()))
	err := os.WriteFile(draft, data, 0o666)
	if old, missing := os.Stat(path); err == nil && missing == nil {
		err = os.Chmod(draft, old.Mode())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
		// The draft's name would mean nothing to the user.
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}
