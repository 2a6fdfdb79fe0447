package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// ReplaceFile gives a file new contents in one step, so that no failure can leave it half
// written. The file keeps its permissions, and a symbolic link keeps pointing to it.
func ReplaceFile(path string, data ...[]byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%016x", rand.Uint64()))
	err := create(draft, data)
	if old, missing := os.Stat(path); err == nil && missing == nil {
		err = os.Chmod(draft, old.Mode())
	}
	if err == nil {
		err = robustio.Rename(draft, path) // Windows refuses for as long as anyone reads the old file
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
		// The draft's name would mean nothing to the user.
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}

// WriteFile writes a tool's output. A full disk does not cost the user the file that was there,
// which may be the tool's own input. Anything else, such as a device, is simply written to.
func WriteFile(path string, data ...[]byte) error {
	old, err := os.Lstat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && old.Mode().IsRegular() && old.Mode()&0o200 != 0 {
		// A folder that takes no draft may still hold a file that can be written.
		if err := ReplaceFile(path, data...); !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	if err = create(path, data); err != nil && isNew {
		_ = os.Remove(path) // a build system would take the stump for a result
	}
	return err
}

// WriteOutput is [WriteFile] for a name on a tool's command line. "-" is standard output.
func WriteOutput(call *tool.Call, name string, data ...[]byte) error {
	if name == "-" {
		name = "/dev/stdout"
	}
	if _, isStream := call.Descriptor(name); !isStream {
		return WriteFile(call.OutputPath(name), data...)
	}
	stream, err := call.Create(name)
	if err != nil {
		return err
	}
	return writeAndClose(stream, data)
}

// create is os.WriteFile for data in pieces.
func create(path string, data [][]byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return writeAndClose(f, data)
}

func writeAndClose(f io.WriteCloser, data [][]byte) (err error) {
	for i := 0; i < len(data) && err == nil; i++ {
		_, err = f.Write(data[i])
	}
	return cmp.Or(err, f.Close())
}
