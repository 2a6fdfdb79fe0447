package warm

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// snapshot is a stopped process that is ready to be forked, and what it has come to depend on.
// It has closed its standard streams.
type snapshot struct {
	process   *ptrace.Process
	pastMain  bool // so it has its number of arguments, and its traps are gone
	arguments arguments
	clock     mapping // the kernel's code that tells the time without a system call
	layout    memoryLayout
	// The C library has told the kernel of these, and a fork must do so again.
	tidAddress uint64
	robustList [2]uint64

	inputs  []input
	streams [3]*stream // nil where it has not asked about one
}

// input is a file that a snapshot has looked for.
type input struct {
	kind  access.Kind
	name  string // if it is relative, there was no such file
	stamp access.Stamp
}

// stampOfInput ignores what is in a directory, since a snapshot has listed none.
func stampOfInput(path string) access.Stamp {
	stamp := access.StampOf(path)
	if stamp.Mode.IsDir() {
		return access.Stamp{Mode: stamp.Mode}
	}
	return stamp
}

// isCurrent reports whether a command would find the files that the snapshot found.
func (s *snapshot) isCurrent(c *command) bool {
	for _, in := range s.inputs {
		path := access.Within(c.dir, in.name)
		if c.observer != nil {
			c.observer.Observe(access.Access{Kind: in.kind, Path: path})
		}
		if stampOfInput(path) != in.stamp {
			return false
		}
	}
	return true
}

// fits reports whether all that the snapshot has learnt of its streams is true of a command's.
func (s *snapshot) fits(c *command) bool {
	for i, seen := range s.streams {
		if seen != nil && *seen != c.streams[i] {
			return false
		}
	}
	return true
}

// start runs a command. If it fails, nothing of the command has run.
func (s *snapshot) start(c *command) (pid int, err error) {
	child, err := s.fork(c)
	if err != nil {
		return 0, err
	}
	if err := s.release(child, c); err != nil {
		child.Kill()
		return 0, err
	}
	return child.Pid, nil
}

// fork returns a stopped copy that has a command's streams and its number of arguments.
func (s *snapshot) fork(c *command) (*ptrace.Process, error) {
	child, err := s.process.Fork(s.tidAddress)
	if err != nil {
		return nil, err
	}
	err = child.GiveFiles(int(c.attr.Files[0]), int(c.attr.Files[1]), int(c.attr.Files[2]))
	if err == nil && !s.pastMain {
		err = s.arguments.setCount(child, len(c.argv))
	}
	if err != nil {
		child.Kill()
		return nil, err
	}
	return child, nil
}

// release gives a fork the rest of its command, and lets it run.
func (s *snapshot) release(child *ptrace.Process, c *command) error {
	if !s.pastMain {
		if err := s.removeTraps(child); err != nil {
			return err
		}
	}
	if err := unix.Setpgid(child.Pid, 0); err != nil {
		return os.NewSyscallError("setpgid", err)
	}
	if _, err := child.Syscall(unix.SYS_SET_ROBUST_LIST, s.robustList[:]...); err != nil {
		return err
	}
	dir, err := child.Lend(func(uint64) []byte { return append([]byte(c.dir), 0) })
	if err != nil {
		return err
	}
	if _, err := child.Syscall(unix.SYS_CHDIR, dir); err != nil {
		return err
	}
	if err := s.arguments.fill(child, c, s.layout); err != nil {
		return err
	}
	if c.observer != nil {
		c.observer.Observe(access.Access{Kind: access.Look, Path: c.dir})
		if err := access.Watch(child, c.observer); err != nil {
			return err
		}
	}
	return child.Release()
}

// removeTraps lets a process read its arguments and the clock.
func (s *snapshot) removeTraps(p *ptrace.Process) error {
	if err := s.arguments.protect(p, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return err
	}
	return s.clock.protect(p, unix.PROT_READ|unix.PROT_EXEC)
}
