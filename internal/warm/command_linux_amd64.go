package warm

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/access"
)

// testVariable starts the one environment variable that lit sets anew for each test.
// Its value is handled like an argument.
const testVariable = "LIT_CURRENT_TESTCASE="

// command is a request to start a process.
type command struct {
	path     string
	argv     []string
	attr     *syscall.ProcAttr
	observer access.Observer

	dir       string // absolute
	testIndex int    // of testVariable in the environment, or -1
	testName  string
	streams   [3]stream
}

// stream is what a program can learn about a standard stream without using it.
type stream struct {
	fileType     uint32
	device       uint64
	size, offset int64
}

func newCommand(path string, argv []string, attr *syscall.ProcAttr, observer access.Observer) *command {
	c := &command{path: path, argv: argv, attr: attr, observer: observer, dir: attr.Dir}
	if !filepath.IsAbs(c.dir) {
		c.dir = access.Within(fmt.Sprintf("/proc/%d/cwd", os.Getpid()), c.dir)
	}
	c.testIndex = slices.IndexFunc(attr.Env, func(pair string) bool { return strings.HasPrefix(pair, testVariable) })
	if c.testIndex >= 0 {
		c.testName = strings.TrimPrefix(attr.Env[c.testIndex], testVariable)
	}
	for i, fd := range attr.Files[:min(len(attr.Files), len(c.streams))] {
		var stat unix.Stat_t
		_ = unix.Fstat(int(fd), &stat) // a bad descriptor fails the start later
		offset, _ := unix.Seek(int(fd), 0, io.SeekCurrent)
		c.streams[i] = stream{fileType: stat.Mode & unix.S_IFMT, device: stat.Rdev, size: stat.Size, offset: offset}
	}
	return c
}

// check says why a server cannot stand in for this command.
func (c *command) check() error {
	if len(c.attr.Files) != len(c.streams) || c.attr.Sys == nil || !c.attr.Sys.Setpgid {
		return errors.New("it was started in an unusual way")
	}
	if slices.ContainsFunc(c.attr.Env, func(pair string) bool {
		return strings.HasPrefix(pair, "LD_") && !strings.HasPrefix(pair, "LD_LIBRARY_PATH=") && !strings.HasSuffix(pair, "=")
	}) {
		return errors.New("its environment has instructions for the loader")
	}
	unfit := func(text string) bool { return len(text) >= slotSize || strings.Contains(text, "\x00") }
	if slices.ContainsFunc(c.argv, unfit) || unfit(c.testName) || unfit(c.dir) ||
		len(c.argv) > maxArguments || len(packed(c.argv))+len(packed(c.attr.Env)) > listingSize {
		return errors.New("its arguments or its environment are very long")
	}
	return nil
}

// envWith returns the environment with another test's name in it.
func (c *command) envWith(testName string) []string {
	env := slices.Clone(c.attr.Env)
	if c.testIndex >= 0 {
		env[c.testIndex] = testVariable + testName
	}
	return env
}
