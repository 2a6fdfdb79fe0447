package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
)

// streams is where a job's input comes from and where its output goes.
type streams struct {
	stop         <-chan struct{} // closed when the context ends
	files        [3]*os.File     // by descriptor; nil where it is not redirected
	stderrJoined bool            // stderr goes where stdout would go without redirection
	stdoutJoined bool            // and the reverse
	written      []OutputFile

	in, out        *pipe // from the previous stage and to the next, if any
	inherited      inheritedStreams
	stdout, stderr capture
	discarded      capture // stands in for /dev/null as a negated command's stderr
}

// inheritedStreams are those of the enclosing group. Each is nil if a command is to have its own.
type inheritedStreams struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// A destination is a file to open, or else the descriptor whose usual stream is meant.
type destination struct {
	file *Redirect
	fd   int
}

// redirectError is a file that a redirection could not open.
type redirectError struct{ error }

// redirect opens the files that a command's redirections name.
func (sh *shell) redirect(j *job) error {
	targets := [3]destination{{fd: 0}, {fd: 1}, {fd: 2}}
	for i := range j.Redirects {
		r := &j.Redirects[i]
		to := destination{file: r}
		if fd, ok := (&tool.Call{Dir: j.Dir}).Descriptor(r.Target.Text); ok {
			if fd >= len(targets) || (fd == 0) != (r.Op == "<") {
				return redirectError{&os.PathError{Op: "open", Path: r.Target.Text, Err: syscall.EBADF}}
			}
			to = targets[fd]
		}
		writes := r.Op == ">" || r.Op == ">>"
		switch {
		case r.FD < 0 && r.Op == "<":
			targets[0] = to
		case r.FD < 0 && writes:
			targets[1] = to
		case r.FD == 2 && writes:
			targets[2] = to
		case r.FD < 0 && (r.Op == ">&" || r.Op == "&>"):
			targets[1], targets[2] = to, to
		case r.FD == 2 && r.Op == ">&" && r.Target.Text == "1":
			targets[2] = targets[1]
		case r.FD == 2 && r.Op == ">&" && r.Target.Text == "2":
		case r.FD < 0:
			return refuse("Unsupported redirect: (('%s',), %s)", r.Op, python.Repr(r.Target.Text))
		default:
			return refuse("Unsupported redirect: (('%s', %d), %s)", r.Op, r.FD, python.Repr(r.Target.Text))
		}
	}
	j.stdoutJoined, j.stderrJoined = targets[1].fd == 2, targets[2].fd == 1
	for fd, to := range targets {
		if fd == 2 && to == targets[1] {
			j.files[2] = j.files[1]
		} else if to.file != nil {
			if err := sh.open(j, fd, to.file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (sh *shell) open(j *job, fd int, r *Redirect) (err error) {
	names := sh.expandGlobs([]Word{r.Target})
	if len(names) != 1 {
		return refuse("Unsupported: glob in redirect expanded to multiple files")
	}
	path := within(j.Dir, names[0])
	flags := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	switch r.Op {
	case "<":
		flags, j.StdinFile = os.O_RDONLY, path
	case ">>":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
		sh.observe(path, false) // what it held before is part of the result
	}
	sh.observe(path, fd > 0)
	j.files[fd], err = openFile(j.stop, path, flags)
	if _, ok := errors.AsType[*os.PathError](err); ok {
		return redirectError{err}
	}
	if fd > 0 {
		j.written = append(j.written, OutputFile{Name: r.Target.Text, Path: path})
	}
	return err
}

// failWith makes the job report a redirection's failure instead of running. No negation applies,
// since the command had no chance to fail.
func (j *job) failWith(failure redirectError) {
	j.BadRedirect, j.negation = true, negation{}
	j.run = func(context.Context, *tool.Call) int {
		_, _ = fmt.Fprintf(&j.stderr, "cannot redirect: %s\n", python.OSError(failure.error))
		return 1
	}
}

// openFile gives up once stop is closed, because opening a FIFO waits for its other end.
func openFile(stop <-chan struct{}, path string, flags int) (*os.File, error) {
	if info, err := os.Stat(path); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return os.OpenFile(path, flags, 0o666)
	}
	var f *os.File
	opened := make(chan error, 1)
	go func() {
		var err error
		f, err = os.OpenFile(path, flags, 0)
		opened <- err
	}()
	select {
	case err := <-opened:
		return f, err
	case <-stop:
		return nil, refuse("nothing opened the other end of %s", path)
	}
}

func (s *streams) closeFiles() {
	for _, f := range s.files {
		if f != nil {
			_ = f.Close() // files are unbuffered, so the command has seen any write error
		}
	}
}

// connect returns the job's three streams. Standard input is nil if it is empty.
func (s *streams) connect() (stdin io.Reader, stdout, stderr io.Writer) {
	stdin, stdout, stderr = s.inherited.stdin, &s.stdout, &s.stderr
	if s.inherited.stderr != nil {
		stderr = s.inherited.stderr
	}
	if s.out != nil {
		stdout = s.out
	} else if s.inherited.stdout != nil {
		stdout = s.inherited.stdout
	}
	usualStdout := stdout
	if s.stdoutJoined {
		stdout = stderr
	}
	if s.stderrJoined {
		stderr = usualStdout
	}
	if s.in != nil {
		stdin = s.in
	}
	if s.files[0] != nil {
		stdin = s.files[0]
	}
	if s.files[1] != nil {
		stdout = s.files[1]
	}
	if s.files[2] != nil {
		stderr = s.files[2]
	}
	return stdin, stdout, stderr
}

// shownFileSize is how many characters of a redirected file a transcript shows.
const shownFileSize = 1024

// writtenFiles reads the start of each file that a pipeline was redirected to.
func writtenFiles(jobs []job) []OutputFile {
	var files []OutputFile
	for i := range jobs {
		for _, file := range jobs[i].written {
			if info, err := os.Stat(file.Path); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if f, err := os.Open(file.Path); err == nil {
				file.Head, _ = io.ReadAll(io.LimitReader(f, 4*shownFileSize+1)) // show what can be read
				_ = f.Close()
				files = append(files, file)
			}
		}
	}
	slices.SortStableFunc(files, func(a, b OutputFile) int { return strings.Compare(a.Name, b.Name) })
	return files
}
