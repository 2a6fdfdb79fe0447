package cache

import (
	"bufio"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"github.com/mlirtest/mlirtest/internal/access"
)

// missing is the state of a file that does not exist.
const missing = "missing"

// largeFile is the size from which a file's hash is kept between runs.
const largeFile = 256 << 10

// files describes files by their contents, and reads each version of one only once.
type files struct {
	mu      sync.Mutex
	hashes  map[access.Stamp]func() string
	large   map[string]knownHash // by path
	changed bool                 // large has a new entry
}

type knownHash struct {
	Stamp access.Stamp
	Hash  string
}

func newFiles(known map[string]knownHash) *files {
	f := &files{hashes: map[access.Stamp]func() string{}, large: map[string]knownHash{}}
	maps.Copy(f.large, known)
	for _, k := range known {
		f.hashes[k.Stamp] = func() string { return k.Hash }
	}
	return f
}

// worthKeeping returns the hashes of the large files that are still there, and whether any is new.
func (f *files) worthKeeping() (known map[string]knownHash, changed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.changed {
		return nil, false
	}
	known = maps.Clone(f.large)
	maps.DeleteFunc(known, func(path string, k knownHash) bool { return access.StampOf(path) != k.Stamp })
	return known, true
}

// state describes all that one kind of access can learn of a file, apart from its times and its
// identity, which differ in each checkout.
func (f *files) state(kind access.Kind, path string) string {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return missing
	}
	if err != nil {
		return errors.Unwrap(err).Error()
	}
	link := ""
	if info.Mode()&fs.ModeSymlink != 0 {
		target, _ := os.Readlink(path) // if it has just gone, so has the state
		link = fmt.Sprintf("link to %+q, ", target)
	}
	stamp := access.StampOf(path)
	switch {
	case !stamp.Exists():
		return link + missing
	case stamp.Mode.IsRegular() && kind == access.Read:
		return fmt.Sprintf("%s%v %s", link, stamp.Mode, f.hash(path, stamp))
	case stamp.Mode.IsRegular():
		return fmt.Sprintf("%s%v %d", link, stamp.Mode, stamp.Size)
	case stamp.Mode.IsDir() && kind == access.List:
		return fmt.Sprintf("%s%v %s", link, stamp.Mode, hashNames(path))
	}
	return link + stamp.Mode.String()
}

func (f *files) hash(path string, stamp access.Stamp) string {
	// The kernel's own files change without a sign.
	if !stamp.Settled() || strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/sys/") {
		return hashContents(path)
	}
	f.mu.Lock()
	result := f.hashes[stamp]
	if result == nil {
		result = sync.OnceValue(func() string {
			hash := hashContents(path)
			if stamp.Size >= largeFile && hash != unreadable {
				f.mu.Lock()
				defer f.mu.Unlock()
				f.large[path], f.changed = knownHash{stamp, hash}, true
			}
			return hash
		})
		f.hashes[stamp] = result
	}
	f.mu.Unlock()
	return result()
}

const unreadable = "unreadable"

func hashContents(path string) string {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return unreadable
	}
	defer func() { _ = file.Close() }()
	digest := xxhash.New()
	if _, err := io.Copy(digest, file); err != nil {
		return unreadable
	}
	return fmt.Sprintf("%016x", digest.Sum64())
}

func hashNames(dir string) string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return unreadable
	}
	var names strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&names, "%v%s/", e.Type(), e.Name())
	}
	return hash(names.String())
}

// interpreter returns the program that the kernel itself opens to run a file, or "".
func interpreter(path string) string {
	if !access.StampOf(path).Mode.IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	if command, isScript := strings.CutPrefix(string(line), "#!"); isScript {
		for name := range strings.FieldsSeq(command) {
			return name
		}
	}
	program, err := elf.NewFile(file)
	if err != nil {
		return ""
	}
	for _, segment := range program.Progs {
		if segment.Type == elf.PT_INTERP {
			name, _ := bufio.NewReader(segment.Open()).ReadSlice(0)
			return strings.TrimSuffix(string(name), "\x00")
		}
	}
	return ""
}
