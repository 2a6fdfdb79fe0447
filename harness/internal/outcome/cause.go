package outcome

import (
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/internal/cause"
)

// Cause returns what tells the test's failure from others with its symptom, as a KNOWN-BUG line
// records it. A hang has none.
func (r *Result) Cause() string {
	symptom := r.Symptom()
	if symptom == "" || symptom == Hang {
		return ""
	}
	status, said := r.complaint()
	if symptom == Crash {
		return cause.Portable(cause.OfCrash(status, said))
	}
	text := cause.OfError(status, said)
	if symptom == WrongOutput && strings.Contains(text, " in input") {
		// FileCheck's message is the same for every directive, so add the one that it quotes.
		_, after, _ := strings.Cut(said, text+"\n")
		directive, _, _ := strings.Cut(after, "\n")
		_, pattern, _ := strings.Cut(directive, ":")
		text += ": " + pattern
	}
	return cause.Portable(text)
}

// complaint returns the status and the messages of the command that failed the test.
func (r *Result) complaint() (status int, said string) {
	status, said = r.Shell.Status, r.Shell.Stderr.String()
	if _, pipeline := r.Shell.Failure(); pipeline != nil {
		stage := Culprit(pipeline)
		status, said = stage.RawStatus, stage.Stderr.String()
		for i := 1; i < len(pipeline.Stages) && said == ""; i++ {
			if stage == &pipeline.Stages[i-1] && len(stage.Redirects) > 0 {
				said = pipeline.Stages[i].Stdin.String() // after 2>&1
			}
		}
	}
	if r.Test != nil { // these folders may have spaces in their names, which hide where a path ends
		for _, file := range []string{r.Test.SourcePath(), r.Test.ExecPath()} {
			said = strings.ReplaceAll(said, filepath.Dir(file)+string(filepath.Separator), "/")
		}
	}
	return status, said
}

// failsWith reports whether the test's failure has a recorded cause, or a part of one.
func (r *Result) failsWith(recorded string) bool {
	if recorded == "" {
		return true
	}
	recorded, current := cause.Portable(recorded), r.Cause()
	_, said := r.complaint()
	return strings.Contains(current, recorded) || r.Symptom() == Crash && cause.SameCrash(recorded, current, said)
}
