package update

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// A revision is the files that an update has written so far.
type revision struct {
	test    string   // the test's path; its changes are decoded text, and those of golden files are bytes
	written []Change // from each file's first contents to those that it has now
}

func (r *revision) changes() []Change {
	return slices.DeleteFunc(slices.Clone(r.written), func(c Change) bool { return bytes.Equal(c.Old, c.New) })
}

func (r *revision) write(changes []Change) error {
	for _, c := range changes {
		if err := r.replace(c); err != nil {
			return err
		}
		if i := slices.IndexFunc(r.written, func(w Change) bool { return w.Path == c.Path }); i >= 0 {
			r.written[i].New, r.written[i].Note = c.New, cmp.Or(c.Note, r.written[i].Note)
		} else {
			r.written = append(r.written, c)
		}
	}
	return nil
}

// restore gives each file its first contents.
func (r *revision) restore() (err error) {
	for _, c := range r.changes() {
		err = errors.Join(err, r.replace(Change{Path: c.Path, Old: c.New, New: c.Old}))
	}
	r.written = nil
	return err
}

// replace makes one change, unless someone else has changed the file.
func (r *revision) replace(c Change) error {
	name := "the file"
	if c.Path != r.test {
		name = c.Path
	}
	info, err := os.Stat(c.Path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 { // a rename would not notice
		return fmt.Errorf("%s is read-only", name)
	}
	now, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if c.Path == r.test {
		if c.Old, err = source.EncodeLike(now, c.Old); err != nil {
			return err
		}
		if c.New, err = source.EncodeLike(now, c.New); err != nil {
			return err
		}
	}
	if !bytes.Equal(now, c.Old) {
		return fmt.Errorf("%s changed while the test ran, or is not valid in its encoding", name)
	}
	return rewriteFile(c.Path, c.New)
}

// linesMoved returns the most that a line of the test can have moved by.
func (r *revision) linesMoved() int {
	for _, c := range r.written {
		if c.Path == r.test {
			changed := unifiedDiff("test", c.Old, c.New)
			return max(strings.Count(changed, "\n+")-1, strings.Count(changed, "\n-"))
		}
	}
	return 0
}

// rewriteFile replaces a file in one step, unless the new file would lose the old one's owner or
// its other names. Then it writes in place, and the part that needs more room first, so that a full
// disk leaves the old contents whole.
func rewriteFile(path string, data []byte) error {
	if !hasIdentity(path) {
		return source.ReplaceFile(path, data)
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(overwrite(f, data), f.Close())
}

func overwrite(f *os.File, data []byte) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	common := min(info.Size(), int64(len(data)))
	if _, err := f.WriteAt(data[common:], common); err != nil {
		return errors.Join(err, f.Truncate(info.Size()))
	}
	if _, err := f.WriteAt(data[:common], 0); err != nil {
		return err
	}
	return f.Truncate(int64(len(data)))
}
