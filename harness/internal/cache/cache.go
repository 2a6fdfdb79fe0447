// Package cache remembers which tests passed and what they read, so that a pass can be reused
// while none of that changes.
//
// A cache is a folder with one file for each test. Each file is replaced in one step and carries
// a checksum, so runs need no lock, and whatever is damaged or of another version is a miss.
package cache

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/source"
)

const (
	// subfolder holds all of a cache's files, so that no other file in the user's folder is ever removed.
	subfolder = "mlirtest-results"
	// version changes with the meaning of any file.
	version = 1
	// hashesFile spares each run from reading large programs again.
	hashesFile = "hashes"
)

// Cache is safe for concurrent use, and several processes may share its folder.
type Cache struct {
	dir    string
	limit  int64
	files  *files
	stored atomic.Bool
}

// Open returns the cache in a folder, which it makes if need be. Close trims it to a limit in bytes.
func Open(dir string, limit int64) (*Cache, error) {
	c := &Cache{dir: filepath.Join(dir, subfolder), limit: limit}
	if err := os.MkdirAll(c.dir, 0o777); err != nil {
		return nil, err
	}
	var known map[string]knownHash
	c.load(hashesFile, &known)
	c.files = newFiles(known)
	return c, nil
}

// Test is what is known of a test before it runs.
type Test struct {
	ID       string // tells it from every other test
	Settings []Setting

	Dirs  []string // the runner makes these before the test starts
	Temp  string   // starts the names of the files that are meant for the test's own use
	Empty []string // folders in which nothing is left from earlier runs
}

// Setting is an input that is not a file.
type Setting struct {
	Name  string // as the subject of a sentence, such as "its commands"
	Value string
}

// Pass is what is kept of a result.
type Pass struct {
	Warnings   []string
	Programs   []string           // the names of its commands
	Comparison *report.Comparison `json:",omitempty"`
}

// entry is the file of one test.
type entry struct {
	ID       string
	Settings map[string]string // hashed, since an environment may hold secrets
	Inputs   []input
	Pass     Pass
}

// input is a file as a test found it.
type input struct {
	Path  string
	Kind  access.Kind
	State string
}

func hash(text string) string { return fmt.Sprintf("%016x", xxhash.Sum64String(text)) }

// Lookup returns a test's last pass if nothing that it read has changed. Otherwise it says why not.
func (c *Cache) Lookup(t *Test) (pass *Pass, whyNot string) {
	var e entry
	if !c.load(hash(t.ID), &e) || e.ID != t.ID {
		return nil, "no pass is on record"
	}
	for _, s := range t.Settings {
		if e.Settings[s.Name] != hash(s.Value) {
			return nil, s.Name + " changed"
		}
	}
	for _, in := range e.Inputs {
		if state := c.files.state(in.Kind, in.Path); state != in.State {
			return nil, in.Path + " " + describeChange(in.State, state)
		}
	}
	now := time.Now()
	_ = os.Chtimes(filepath.Join(c.dir, hash(t.ID)), now, now) // which only delays its eviction
	return &e.Pass, ""
}

// Replay tells an observer of the inputs of a test's last pass.
func (c *Cache) Replay(t *Test, observer access.Observer) {
	var e entry
	if !c.load(hash(t.ID), &e) {
		observer.Lost("its pass is no longer on record")
	}
	for _, in := range e.Inputs {
		observer.Observe(access.Access{Kind: in.Kind, Path: in.Path})
	}
}

func describeChange(before, after string) string {
	switch {
	case before == missing:
		return "has appeared"
	case after == missing:
		return "is gone"
	}
	return "changed"
}

// Store records that a test passed. It returns the reason if the pass cannot be reused.
func (c *Cache) Store(r *Recorder, pass Pass) (whyNot string) {
	inputs, whyNot := r.finish()
	if whyNot != "" {
		c.Forget(r.test)
		return whyNot
	}
	e := entry{ID: r.test.ID, Settings: map[string]string{}, Inputs: inputs, Pass: pass}
	for _, s := range r.test.Settings {
		e.Settings[s.Name] = hash(s.Value)
	}
	if err := c.save(hash(e.ID), e); err != nil {
		return err.Error()
	}
	return ""
}

// Forget drops a test's pass.
func (c *Cache) Forget(t *Test) {
	_ = os.Remove(filepath.Join(c.dir, hash(t.ID))) // there may be none
}

// Contents describes a file, in a way that changes when its contents do.
func (c *Cache) Contents(path string) string { return c.files.state(access.Read, path) }

// Close removes the files that were used longest ago, until the cache is within its limit.
func (c *Cache) Close() error {
	if known, changed := c.files.worthKeeping(); changed {
		_ = c.save(hashesFile, known) // it only saves time, and a cache that is read-only is still of use
	}
	if !c.stored.Load() {
		return nil
	}
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return err
	}
	var infos []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil { // another run may have removed it
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, info := range infos {
		total += info.Size()
		if total <= c.limit {
			continue
		}
		if err := os.Remove(filepath.Join(c.dir, info.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// header is the first line of a file, which vouches for the rest.
func header(body []byte) []byte {
	return fmt.Appendf(nil, "mlirtest %d %016x\n", version, xxhash.Sum64(body))
}

func (c *Cache) save(name string, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	c.stored.Store(true)
	return source.ReplaceFile(filepath.Join(c.dir, name), header(body), body)
}

func (c *Cache) load(name string, value any) (ok bool) {
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	end := bytes.IndexByte(data, '\n') + 1
	return err == nil && bytes.Equal(data[:end], header(data[end:])) && json.Unmarshal(data[end:], value) == nil
}
