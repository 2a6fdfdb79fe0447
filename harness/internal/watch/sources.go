package watch

import (
	"io/fs"
	"path/filepath"

	"github.com/mlirtest/mlirtest/harness/internal/run"
	"github.com/mlirtest/mlirtest/internal/python"
)

// sources are the files among which tests are looked for.
type sources struct {
	roots []string        // folders, or single tests
	dirs  map[string]bool // the folders that the last scan found
	files map[string]state
}

// scan looks at all of them again, and returns how they differ from the last time.
func (s *sources) scan() (edited, addedOrRemoved []string) {
	before := s.files
	s.dirs, s.files = map[string]bool{}, make(map[string]state, len(before))
	visit := func(path string, entry fs.DirEntry) {
		if entry.IsDir() {
			s.dirs[path] = true
		} else {
			s.files[path] = input{path: path}.state()
		}
	}
	for _, root := range s.roots {
		if !python.IsDir(root) {
			s.files[root] = input{path: root}.state()
			root = filepath.Join(filepath.Dir(root), "Inputs")
		}
		if !s.dirs[root] {
			run.WalkSources(root, visit)
		}
	}
	for path, now := range s.files {
		if earlier, known := before[path]; !known || (earlier.info == nil) != (now.info == nil) {
			addedOrRemoved = append(addedOrRemoved, path)
		} else if !earlier.same(now) {
			edited = append(edited, path)
		}
	}
	for path := range before {
		if _, remains := s.files[path]; !remains {
			addedOrRemoved = append(addedOrRemoved, path)
		}
	}
	return edited, addedOrRemoved
}
