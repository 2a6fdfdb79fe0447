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
func expandGlobs(words []Word, dir string) []string {
	args := make([]string, 0, len(words))
	for _, w := range words {
		if matches := glob(w.Glob, dir); matches != nil {
			args = append(args, matches...)
		} else {
			args = append(args, w.Text)
		}
	}
	return args
}

// glob differs from filepath.Glob in that a wildcard skips hidden files, [!a] negates, and a
// trailing slash selects directories.
func glob(pattern, dir string) []string {
	if pattern == "" {
		return nil
	}
	if !filepath.IsAbs(pattern) {
		pattern = escapeGlob(dir) + "/" + pattern
	}
	parts := strings.Split(filepath.ToSlash(pattern), "/")
	paths := []string{parts[0]}
	for _, part := range parts[1:] {
		var longer []string
		for _, parent := range paths {
			longer = appendMatches(longer, parent+string(os.PathSeparator), part)
		}
		paths = longer
	}
	slices.Sort(paths)
	return paths
}

func appendMatches(paths []string, parent, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		if _, err := os.Lstat(parent + pattern); err == nil {
			paths = append(paths, parent+pattern)
		}
		return paths
	}
	pattern = strings.NewReplacer(`\`, `\\`, "[[]", "[[]", "[!", "[^").Replace(pattern)
	entries, _ := os.ReadDir(parent) // what cannot be listed has no matches
	for _, entry := range entries {
		name := entry.Name()
		if ok, _ := filepath.Match(pattern, name); ok && (name[0] != '.' || pattern[0] == '.') {
			paths = append(paths, parent+name)
		}
	}
	return paths
}
