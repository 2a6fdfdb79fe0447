package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

// completePaths reads DIR/... as DIR, as users of the go command type it. If --failed has no path,
// it gets those of the runs that have failed in this directory, or else the directory itself.
func (o *options) completePaths(call *tool.Call) {
	for i, path := range o.Paths {
		if filepath.Base(path) == "..." {
			o.Paths[i] = filepath.Dir(strings.TrimRight(path, `/\`))
		}
	}
	if len(o.Paths) > 0 || !o.onlyFailed {
		return
	}
	o.Paths, o.pathsRecalled = recallPaths(call), true
	if len(o.Paths) == 0 {
		o.Paths = []string{"."}
	}
}

// noteFlagsAmongPaths helps a user who has typed a flag as a verb, as in "mlirtest update test.mlir".
func (s *session) noteFlagsAmongPaths() {
	if s.options.AsLit {
		return
	}
	flags := s.options.flags(s.call)
	for _, path := range s.options.Paths {
		if _, err := os.Stat(s.call.Path(path)); err != nil && len(path) > 1 && flags.Find(path) != nil {
			s.note("did you mean --%s?", path)
		}
	}
}

// pathsFile returns the file that lists the paths of the runs that have failed in the call's directory.
func pathsFile(call *tool.Call) string {
	dir, _ := filepath.Abs(call.Dir) // parse has reported any error
	return filepath.Join(config.CacheDir(), "failed-runs", fmt.Sprintf("%016x", xxhash.Sum64String(dir)))
}

// recallPaths returns those of the paths that are still there, the latest first.
func recallPaths(call *tool.Call) (paths []string) {
	text, _ := os.ReadFile(pathsFile(call)) // there may be none
	if json.Unmarshal(text, &paths) != nil {
		return nil
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(call.Path(path))
		return err != nil
	})
}

// rememberPaths adds the paths of a run that has failed.
func rememberPaths(call *tool.Call, paths []string) error {
	var all []string
	seen := map[string]bool{}
	for _, path := range slices.Concat(paths, recallPaths(call)) {
		if _, err := os.Stat(call.Path(path)); err != nil {
			path = filepath.Dir(path) // a test's path in a build tree names no file
		}
		path = filepath.Clean(path)
		if !seen[path] {
			seen[path] = true
			all = append(all, path)
		}
	}
	text, err := json.Marshal(all)
	if err != nil {
		return err
	}
	file := pathsFile(call)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return source.ReplaceFile(file, text)
}

// oncePerFile keeps one test of each file that has no config. Two paths that lead to such a file
// may give it two suites.
func oncePerFile(tests []*config.Test) []*config.Test {
	seen := map[string]bool{}
	return slices.DeleteFunc(tests, func(t *config.Test) bool {
		repeated := t.Suite.File == "" && seen[t.SourcePath()]
		seen[t.SourcePath()] = true
		return repeated
	})
}
