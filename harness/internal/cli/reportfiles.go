package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/internal/source"
)

// writeReports writes the files that the flags ask for, and reports whether it wrote them all.
func (s *session) writeReports(run report.Run) bool {
	o, ok := s.options, true
	if o.reportFailuresOnly {
		run.Results = slices.DeleteFunc(slices.Clone(run.Results), func(r *report.Result) bool { return !r.Code.Failure })
	}
	for _, wanted := range []struct {
		file  string
		write func(io.Writer, report.Run) error
	}{
		{o.jsonFile, report.WriteJSON}, {o.xunitFile, report.WriteXUnit},
		{o.resultDBFile, report.WriteResultDB}, {o.traceFile, report.WriteTrace},
	} {
		if wanted.file == "" {
			continue
		}
		var text bytes.Buffer
		err := wanted.write(&text, run)
		if err == nil {
			err = s.saveReport(s.call.Path(wanted.file), text.Bytes())
		}
		if err != nil {
			s.errorf("%s: error: cannot write a report: %v", s.call.Name, err)
			ok = false
		}
	}
	return ok
}

func (s *session) saveReport(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if !s.options.uniqueReportNames {
		return source.WriteFile(path, text)
	}
	extension := filepath.Ext(path)
	file, err := os.CreateTemp(filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), extension)+".*"+extension)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
