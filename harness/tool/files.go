package tool

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Open opens a file that the command line names. "/dev/stdin" is the call's own standard input.
func (c *Call) Open(name string) (io.ReadCloser, error) {
	switch fd, ok := c.Descriptor(name); {
	case !ok:
		return os.Open(c.Path(name))
	case fd != 0:
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EBADF}
	case c.Stdin == nil:
		return io.NopCloser(strings.NewReader("")), nil
	}
	return io.NopCloser(c.Stdin), nil
}

// Create creates or empties a file that the command line names. "/dev/stdout" and "/dev/stderr"
// are the call's own streams.
func (c *Call) Create(name string) (io.WriteCloser, error) {
	switch fd, ok := c.Descriptor(name); {
	case !ok:
		return os.OpenFile(c.OutputPath(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	case fd == 1:
		return keptOpen{c.Stdout}, nil
	case fd == 2:
		return keptOpen{c.Stderr}, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EBADF}
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// Path resolves a file name from the command line against the call's directory, for use with
// package os. "/dev/null" is the null device on every system. A name such as "/dev/stdin" leads
// to the call's stream if that is a file, and otherwise to nothing: never to the process's own.
func (c *Call) Path(name string) string { return c.path(name, false) }

// OutputPath is [Call.Path] for a file that the tool only writes.
func (c *Call) OutputPath(name string) string { return c.path(name, true) }

func (c *Call) path(name string, written bool) string {
	if fd, ok := c.Descriptor(name); ok {
		return c.streamPath(fd)
	}
	path := c.join(name)
	if c.Observe != nil && path != "" && path != os.DevNull {
		c.Observe(path, written)
	}
	return path
}

func (c *Call) join(name string) string {
	switch {
	case name == "/dev/null":
		return os.DevNull
	case c.Dir == "" || name == "" || name == os.DevNull || filepath.VolumeName(name) != "":
		return name
	case os.IsPathSeparator(name[0]):
		return filepath.VolumeName(c.Dir) + name
	}
	return filepath.Join(c.Dir, name)
}

func (c *Call) streamPath(fd int) string {
	streams := []any{c.Stdin, c.Stdout, c.Stderr}
	if fd < len(streams) {
		if file, ok := streams[fd].(*os.File); ok {
			return "/dev/fd/" + strconv.Itoa(int(file.Fd()))
		}
	}
	return "/dev/null/fd/" + strconv.Itoa(fd) // nothing can be opened or created under a device
}

// Descriptor reports whether a name stands for one of the call's open files, as "/dev/stdin",
// "/dev/fd/2" and links to them do. A call has only 0, 1 and 2; but one without a directory
// belongs to the process, and may open the others that the process was started with.
func (c *Call) Descriptor(name string) (fd int, ok bool) {
	const maxLinks = 8
	path := c.join(name)
	for range maxLinks {
		if fd, ok := descriptorAt(path); ok {
			return fd, fd <= 2 || c.Dir != ""
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = (&Call{Dir: filepath.Dir(path)}).join(target)
	}
	return 0, false
}

func descriptorAt(path string) (fd int, ok bool) {
	dir, name := filepath.Split(filepath.Clean(path[len(filepath.VolumeName(path)):]))
	switch filepath.ToSlash(dir) {
	case "/dev/":
		for fd, stream := range []string{"stdin", "stdout", "stderr"} {
			if name == stream {
				return fd, true
			}
		}
	case "/dev/fd/", "/proc/self/fd/", "/proc/thread-self/fd/":
		n, err := strconv.ParseUint(name, 10, 31)
		return int(n), err == nil
	}
	return 0, false
}
