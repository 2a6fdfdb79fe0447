package shell

import "github.com/mlirtest/mlirtest/internal/script"

// Result is the record of one run of a test's commands.
type Result struct {
	Status  int          // of the last line that ran; a negative one is a signal's number
	Stopped bool         // the context ended first
	Err     *Error       // why the test has no verdict, which lit calls unresolved
	Lines   []LineResult // the lines that ran; none with an external shell

	Stdout, Stderr Output // of an external shell
}

// Error is a line that could not be run at all, such as one with a syntax error.
type Error struct {
	Command script.Command
	Err     error // a *SyntaxError, or an error from the file system
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// LineResult is the record of one RUN line.
type LineResult struct {
	script.Command
	Pipelines []PipelineResult // those that ran; a group's come before the one that holds it

	// A transcript shows the line with each %{readfile:NAME} expanded, as of the line's start.
	shown    string
	shownErr error
}

// fit abridges the streams that a budget has no room for.
func (l *LineResult) fit(budget *int) {
	for _, p := range l.Pipelines {
		for i := range p.Stages {
			s := &p.Stages[i]
			for _, stream := range [...]*Output{&s.Stdin, &s.Stdout, &s.Stderr, &s.Discarded} {
				stream.fit(budget)
			}
		}
	}
}

// PipelineResult is the record of one pipeline. If the shell refused one of its commands,
// none of them ran, and that command is the only stage.
type PipelineResult struct {
	Status int
	Stages []Stage
	// HasFallback means that it failed, and that what follows a "||" may yet save the line.
	HasFallback bool
}

// Stage is the record of one command in a pipeline.
type Stage struct {
	Command          // as written
	Args    []string // what ran, name first: without env and not, and with globs expanded
	Dir     string
	Env     []string
	Path    string // the executable file, or "" if the command ran in process

	Status    int  // after negation; a negative one is a signal's number
	RawStatus int  // before negation
	Negated   bool // it was prefixed by not or !
	NotFound  bool // Args[0] names no program
	Refused   bool // the shell would not run it, and Stderr says why
	Stopped   bool // the context ended first
	// BadRedirect means that it failed without running, as a redirection could not be opened.
	BadRedirect bool

	Stdin     Output // what came through the pipe from the previous stage
	StdinFile string // the file that standard input was redirected from
	Stdout    Output // what no later stage or file took
	Stderr    Output
	Discarded Output       // if it was negated, the standard error that it sent to /dev/null
	Files     []OutputFile // if it failed, the files that its pipeline was redirected to

	lastInGroup *PipelineResult // if the stage is a group, the pipeline that gave it its status
}

// Signal returns the number of the signal that ended the command, or zero.
// The panic of an in-process tool counts as SIGABRT.
func (s *Stage) Signal() int { return max(0, -s.RawStatus) }

// OutputFile is the start of a file that a command wrote.
type OutputFile struct {
	Name string // as written
	Path string
	Head []byte
}

// Failure returns the line that failed the test, and the last pipeline that ran on it.
// It returns nils if the test passed, or if no pipeline is to blame.
func (r *Result) Failure() (*LineResult, *PipelineResult) {
	if r.Status == 0 || r.Err != nil || len(r.Lines) == 0 {
		return nil, nil
	}
	line := &r.Lines[len(r.Lines)-1]
	if len(line.Pipelines) == 0 {
		return nil, nil
	}
	return line, line.Pipelines[len(line.Pipelines)-1].innermostFailure()
}

// innermostFailure looks inside the group that is the first stage to fail, if there is one.
func (p *PipelineResult) innermostFailure() *PipelineResult {
	for i := range p.Stages {
		if s := &p.Stages[i]; s.Status != 0 && s.lastInGroup != nil {
			return s.lastInGroup.innermostFailure()
		} else if s.Status != 0 {
			break
		}
	}
	return p
}
