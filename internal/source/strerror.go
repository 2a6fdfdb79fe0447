package source

import (
	"errors"
	"strings"
	"syscall"
)

// Strerror returns an error's cause as the C library words it: with a capital, and with no path.
func Strerror(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
