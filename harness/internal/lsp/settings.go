package lsp

import (
	"path/filepath"

	"github.com/mlirtest/mlirtest/internal/python"
)

// settings come from the editor, and never from a file that the server finds in the workspace.
type settings struct {
	RunOnSave bool
	Flags     []string // for each run, such as -D and --tool
	// BuildDirs maps a folder of tests to the folder that has its lit.site.cfg.py.
	BuildDirs map[string]string
}

type configurationParams struct {
	Settings struct {
		Mlirtest *settings
	}
}

func (s *server) didChangeConfiguration(params *configurationParams) {
	if params.Settings.Mlirtest == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = *params.Settings.Mlirtest
}

// runArguments returns what the runner needs for a test: the path by which its suite is found, and flags.
func (s *server) runArguments(test string) (path string, flags []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	absolute := func(dir string) string {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(s.root, dir)
		}
		return python.RealPath(dir)
	}
	path, nearest := test, ""
	for sources, build := range s.settings.BuildDirs {
		sources = absolute(sources)
		inside, err := filepath.Rel(sources, python.RealPath(test))
		if err == nil && filepath.IsLocal(inside) && len(sources) > len(nearest) {
			path, nearest = filepath.Join(absolute(build), inside), sources
		}
	}
	return path, s.settings.Flags
}
