package shell

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/internal/python"
)

// Transcript returns the output that lit gives the test, from "Exit Code:" on. It is valid UTF-8.
// The timeout is the test's limit, or zero; lit says more about each command when there is one.
func (r *Result) Transcript(timeout time.Duration) string {
	stdout, stderr := r.Stdout.String(), r.Stderr.String()
	if r.Err != nil {
		if _, ok := errors.AsType[*SyntaxError](r.Err); !ok {
			return validText(r.Err.exception())
		}
		stdout = fmt.Sprintf("# shell parser error on %s: %s\n", r.Err.Command.Label(), r.Err.Command.Text)
	} else if len(r.Lines) > 0 {
		stdout = r.Log(timeout)
	}

	text := fmt.Sprintf("Exit Code: %d\n", r.Status)
	if r.Stopped && timeout > 0 {
		text += fmt.Sprintf("Timeout: Reached timeout of %v seconds\n", timeout.Seconds())
	}
	text += "\n"
	if stdout != "" {
		text += "Command Output (stdout):\n--\n" + stdout + "\n--\n"
	}
	if stderr != "" {
		text += "Command Output (stderr):\n--\n" + stderr + "\n--\n"
	}
	return validText(text)
}

// BriefTranscript is the transcript without the commands that succeeded and printed nothing.
func (r *Result) BriefTranscript() string {
	isSilent := func(p PipelineResult) bool {
		return !slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Status != 0 || s.Stdout.Len()+s.Stderr.Len() > 0 })
	}
	brief := *r
	brief.Lines = nil
	for _, line := range r.Lines {
		line.Pipelines = slices.DeleteFunc(slices.Clone(line.Pipelines), isSilent)
		if len(line.Pipelines) > 0 {
			brief.Lines = append(brief.Lines, line)
		}
	}
	return brief.Transcript(0)
}

// Log returns the part of the transcript that shows each command and its output.
func (r *Result) Log(timeout time.Duration) string {
	t := transcript{timed: timeout > 0}
	for i := range r.Lines {
		t.line(&r.Lines[i])
	}
	return validText(t.String())
}

// exception words an error that lit meets as a Python exception.
func (e *Error) exception() string {
	text := "Exception during script execution:\n"
	if e.Command.Text != "" {
		text += "# " + e.Command.Label() + "\n" + e.Command.Text + "\n"
	}
	if errors.Is(e, errEchoGlob) {
		text += "TypeError: string argument expected, got 'GlobItem'\n"
	}
	return text + python.OSError(e.Err) + "\n\n"
}

// validText puts U+FFFD for each byte that is not UTF-8.
func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

type transcript struct {
	strings.Builder
	timed bool
}

func (t *transcript) line(line *LineResult) {
	if line.Text == "" {
		t.WriteString("# " + line.Label() + " has no command after substitutions\n")
		return
	}
	t.WriteString("# " + line.Label() + "\n")
	if line.shownErr != nil && len(line.Pipelines) == 1 {
		// lit shows a line by running @echo on it, and so that is where it misses a file.
		if s := line.Pipelines[0].Stages[0]; s.Refused && s.Stderr.String() == line.shownErr.Error() {
			s.Words = []Word{{Text: "@echo"}, {Text: line.Text}}
			t.stage(&s)
			return
		}
	}
	t.WriteString(line.shown + "\n")
	for _, p := range line.Pipelines {
		for i := range p.Stages {
			t.stage(&p.Stages[i])
		}
	}
}

func (t *transcript) stage(s *Stage) {
	stdout, stderr := s.Stdout.String(), s.Stderr.String()
	if s.Words[0].Text == "@echo" && s.Status == 0 {
		t.WriteString(stdout)
		return
	}
	if s.Group != nil && s.lastInGroup != nil && isBlank(stdout) && isBlank(stderr) && s.Files == nil {
		return // its commands have said it all
	}
	t.WriteString("# executed command:")
	leading := true
	for _, w := range s.Words {
		leading = leading && w.Text == "!"
		if leading {
			t.WriteString(" !")
		} else {
			t.WriteString(" " + python.ShellQuote(w.Text))
		}
	}
	if s.Group != nil {
		t.WriteString(" ... ')'")
	}
	if leading {
		t.WriteByte(' ')
	}
	t.WriteByte('\n')

	for _, file := range s.Files {
		text, note := []rune(string(file.Head)), ""
		if len(text) > shownFileSize {
			text, note = append(text[:shownFileSize], []rune("\n...\n")...), "data was truncated"
		}
		t.box("redirected output from '"+file.Name+"'", string(text), note)
	}
	t.box("command stdout", stdout, "")
	t.box("command stderr", stderr, "")
	if isBlank(stdout) && isBlank(stderr) && (t.timed || s.Status != 0) {
		t.WriteString("# note: command had no output on stdout or stderr\n")
	}
	if runtime.GOOS == "windows" && (s.Status < 0 || s.Status > 255) {
		fmt.Fprintf(t, "# error: command failed with exit status: %#x\n", uint32(s.Status))
	} else if s.Status != 0 {
		fmt.Fprintf(t, "# error: command failed with exit status: %d\n", s.Status)
	}
	if t.timed && s.Stopped {
		t.WriteString("# error: command reached timeout: True\n")
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

const resetColor = "\x1b[0m"

// box frames a command's output, keeping any colour that spans lines out of the frame.
func (t *transcript) box(title, text, note string) {
	if isBlank(text) {
		return
	}
	rule := func(label string) string {
		return "---" + label + strings.Repeat("-", max(0, 26-utf8.RuneCountInString(label))) + "\n"
	}
	t.WriteString("# ." + rule(title))
	color := ""
	for text != "" {
		var line string
		line, text = cutLine(text)
		if color != "" {
			t.WriteString(resetColor)
		}
		t.WriteString("# | " + color + line + "\n")
		color = colorAfter(line, color)
	}
	if color != "" {
		t.WriteString(resetColor)
	}
	t.WriteString("# `" + rule(note))
}

// cutLine splits off a line at any of the characters that end one for Python.
func cutLine(text string) (line, rest string) {
	i := strings.IndexFunc(text, func(r rune) bool {
		return '\n' <= r && r <= '\r' || 0x1c <= r && r <= 0x1e || r == 0x85 || r == 0x2028 || r == 0x2029
	})
	if i < 0 {
		return text, ""
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	if strings.HasPrefix(text[i:], "\r\n") {
		size = 2
	}
	return text[:i], text[i+size:]
}

// colorAfter returns the escape sequence in force after a line, or "".
func colorAfter(line, before string) string {
	start := strings.LastIndex(line, "\x1b[")
	if start < 0 {
		return before
	}
	switch sequence, _, closed := strings.Cut(line[start:], "m"); {
	case !closed:
		return before
	case sequence == "\x1b[" || sequence == "\x1b[0":
		return ""
	default:
		return sequence + "m"
	}
}
