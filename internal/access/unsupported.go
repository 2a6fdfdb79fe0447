//go:build !(linux && amd64)

package access

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// CanWatch returns the reason why processes cannot be watched here.
func CanWatch() error { return errors.New("it needs Linux on amd64") }

// Start fails, as [CanWatch] does.
func Start(string, []string, *syscall.ProcAttr, Observer) (int, error) { return 0, CanWatch() }

// StampOf returns the stamp of the file that a path leads to. Here it is never settled.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: time.Now().UnixNano()}
}
