package report

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Annotation is a place that a failure is blamed on.
type Annotation struct {
	File         string // absolute, or relative to the view's directory
	Line, Column int    // zero for the whole file
	Text         string
}

// Annotated returns the explanation of a failure for the log. Under GitHub Actions it adds the
// commands that mark the lines to blame, and keeps the text from being taken for commands itself.
func (v View) Annotated(text string, r *Result) string {
	if v.Workspace == "" {
		return text
	}
	if strings.Contains(text, "::") || strings.Contains(text, "##[") {
		token := "mlirtest"
		for strings.Contains(strings.ToLower(text), "::"+token) {
			token += "x"
		}
		text = fmt.Sprintf("::stop-commands::%s\n%s::%[1]s::\n", token, text)
	}
	annotations := r.Annotations
	if len(annotations) == 0 && r.Code.Failure {
		annotations = []Annotation{{File: r.Test.FilePath(), Text: r.Code.Label}}
	}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	out := []byte(text)
	for _, a := range annotations {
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
		title := property.Replace(r.Code.Name + ": " + r.Test.Path)
		out = fmt.Appendf(out, "::error %s,title=%s::%s\n", place, title, data.Replace(a.Text))
	}
	return string(out)
}
