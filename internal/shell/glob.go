package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// escapeGlob returns a pattern that matches only text.
func escapeGlob(text string) string {
	if !strings.ContainsAny(text, "*?[") {
		return text
	}
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(text)
}

// expandGlobs returns the arguments that words stand for. As in lit, a glob gives absolute
// paths, and stays as it is if it matches nothing.
func (sh *shell) expandGlobs(words []Word) []string {
	args := make([]string, 0, len(words))
	for _, w := range words {
		if matches := sh.glob(w.Glob); matches != nil {
			args = append(args, matches...)
		} else {
			args = append(args, w.Text)
		}
	}
	return args
}

// glob differs from filepath.Glob in that a wildcard skips hidden files, [!a] negates, and a
// trailing slash selects directories.
func (sh *shell) glob(pattern string) []string {
	if pattern == "" {
		return nil
	}
	if !filepath.IsAbs(pattern) {
		pattern = escapeGlob(sh.Dir) + "/" + pattern
	}
	parts := strings.Split(filepath.ToSlash(pattern), "/")
	paths := []string{parts[0]}
	for _, part := range parts[1:] {
		var longer []string
		for _, parent := range paths {
			longer = sh.appendMatches(longer, parent+string(os.PathSeparator), part)
		}
		paths = longer
	}
	for _, path := range paths {
		sh.observe(path, false)
	}
	slices.Sort(paths)
	return paths
}

func (sh *shell) appendMatches(paths []string, parent, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		if _, err := os.Lstat(parent + pattern); err == nil {
			paths = append(paths, parent+pattern)
		} else {
			sh.observe(parent+pattern, false)
		}
		return paths
	}
	pattern = strings.NewReplacer(`\`, `\\`, "[[]", "[[]", "[!", "[^").Replace(pattern)
	sh.observe(parent, false)
	entries, _ := os.ReadDir(parent) // what cannot be listed has no matches
	for _, entry := range entries {
		name := entry.Name()
		if ok, _ := filepath.Match(pattern, name); ok && (name[0] != '.' || pattern[0] == '.') {
			paths = append(paths, parent+name)
		}
	}
	return paths
}
