package python

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"
)

// OSError words a file system error as Python does: "[Errno 2] No such file or directory: 'a'".
func OSError(err error) string {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		return err.Error()
	}
	text := fmt.Sprintf("[Errno %d] %s", int(errno), Strerror(errno))
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		text += ": " + Repr(path.Path)
	}
	return text
}

// Strerror returns an error's cause as the C library words it: with a capital, and with no path.
func Strerror(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
