package report

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"
	"strings"
)

// Annotation is a place that a failure is blamed on.
type Annotation struct {
	File         string // absolute, or relative to the view's directory
	Line, Column int    // zero for the whole file
	Text         string
}

// Guarded returns text for the log. Under GitHub Actions it keeps that from being taken for commands.
func (v View) Guarded(text string) string {
	if v.Workspace == "" || !strings.Contains(text, "::") && !strings.Contains(text, "##[") {
		return text
	}
	return fmt.Sprintf("::stop-commands::%s\n%s::%[1]s::\n", resumeToken(text), text)
}

// resumeToken returns a word that is nowhere in text, which therefore cannot resume commands in
// either of their syntaxes. It has at most 6 characters, or GitHub would mask it as a secret.
func resumeToken(text string) string {
	const choices = 36 * 36 * 36 * 36 * 36
	lower := strings.ToLower(text)
	for n := uint64(crc32.ChecksumIEEE([]byte(text))); ; n++ {
		if token := "x" + strconv.FormatUint(n%choices, 36); !strings.Contains(lower, token) {
			return token
		}
	}
}

// Annotations returns the commands that mark the lines to blame for a failure, the likeliest
// first. There are none outside GitHub Actions, which keeps only the first 10 of a step.
func (v View) Annotations(r *Result) (commands []string) {
	if v.Workspace == "" {
		return nil
	}
	annotations := r.Annotations
	if len(annotations) == 0 {
		annotations = []Annotation{{File: r.Test.FilePath(), Text: r.Code.Label}}
	}
	for _, a := range annotations {
		commands = append(commands, v.Annotate(r.Code.Name+": "+r.Test.Path, a))
	}
	return commands
}

// Annotate returns the command that marks one place with an error.
func (v View) Annotate(title string, a Annotation) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	file := a.File
	if !filepath.IsAbs(file) {
		file = filepath.Join(v.Dir, file)
	}
	if inside, err := filepath.Rel(v.Workspace, file); err == nil && filepath.IsLocal(inside) {
		file = inside
	}
	place := "file=" + property.Replace(filepath.ToSlash(file))
	if a.Line > 0 {
		place += fmt.Sprintf(",line=%d,col=%d", a.Line, max(a.Column, 1))
	}
	return fmt.Sprintf("::error %s,title=%s::%s\n", place, property.Replace(title), data.Replace(a.Text))
}
