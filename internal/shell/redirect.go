package shell

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/python"
)

// streams is where a job's input comes from and where its output goes.
type streams struct {
	stop         <-chan struct{} // closed when the context ends
	files        [3]*os.File     // by descriptor; nil where it is not redirected
	stderrJoined bool            // stderr goes where stdout would go without redirection
	written      []OutputFile

	in, out        *pipe // from the previous stage and to the next, if any
	stdout, stderr capture
	discarded      capture // stands in for /dev/null as a negated command's stderr
}

// redirect opens the files that a command's redirections name.
func (j *job) redirect() error {
	var targets [3]*Redirect
	for i := range j.Redirects {
		r := &j.Redirects[i]
		writes := r.Op == ">" || r.Op == ">>"
		switch {
		case r.FD < 0 && r.Op == "<":
			targets[0] = r
		case r.FD < 0 && writes:
			targets[1] = r
		case r.FD == 2 && writes:
			targets[2], j.stderrJoined = r, false
		case r.FD < 0 && (r.Op == ">&" || r.Op == "&>"):
			targets[1], targets[2], j.stderrJoined = r, r, false
		case r.FD == 2 && r.Op == ">&" && r.Target.Text == "1":
			targets[2], j.stderrJoined = targets[1], targets[1] == nil
		case r.FD == 2 && r.Op == ">&" && r.Target.Text == "2":
		case r.FD < 0:
			return refuse("Unsupported redirect: (('%s',), %s)", r.Op, python.Repr(r.Target.Text))
		default:
			return refuse("Unsupported redirect: (('%s', %d), %s)", r.Op, r.FD, python.Repr(r.Target.Text))
		}
	}
	for fd, r := range targets {
		if fd == 2 && r == targets[1] {
			j.files[2] = j.files[1]
		} else if r != nil {
			if err := j.open(fd, r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *job) open(fd int, r *Redirect) (err error) {
	names := expandGlobs([]Word{r.Target}, j.Dir)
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
	}
	if j.files[fd], err = openFile(j.stop, path, flags); err != nil {
		return fmt.Errorf("cannot redirect: %w", err)
	}
	if fd > 0 {
		j.written = append(j.written, OutputFile{Name: r.Target.Text, Path: path})
	}
	return nil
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
	stdout, stderr = &s.stdout, &s.stderr
	if s.out != nil {
		stdout = s.out
	}
	if s.stderrJoined {
		stderr = stdout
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
