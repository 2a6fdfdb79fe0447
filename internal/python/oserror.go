package python

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/mlirtest/mlirtest/internal/source"
)

// OSError words a file system error as Python does: "[Errno 2] No such file or directory: 'a'".
func OSError(err error) string {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		return err.Error()
	}
	number := int(errno)
	if errno.Is(fs.ErrNotExist) {
		number = 2 // ENOENT, whichever error Windows has given
	}
	text := fmt.Sprintf("[Errno %d] %s", number, source.Strerror(errno))
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		text += ": " + Repr(path.Path)
	}
	return text
}
