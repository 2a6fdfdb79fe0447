package source

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"
)

// Strerror returns an error's cause as the C library words it: with a capital, and with no path.
func Strerror(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		if errno.Is(fs.ErrNotExist) { // Windows has several errors for this, in words of its own
			return "No such file or directory"
		}
		err = errno
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
