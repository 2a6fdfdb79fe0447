package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/internal/report"
)

func result(path string, code config.Code, output string) *report.Result {
	test := &config.Test{Suite: &config.Suite{Name: "s"}, Config: &config.Config{}, Path: path}
	return &report.Result{Test: test, Result: config.Result{Code: code, Output: output, Elapsed: time.Second}}
}

func TestAnyBytesStayText(t *testing.T) {
	const name = "a\"<&>'\x01é.test"
	run := report.Run{Results: []*report.Result{result(name, report.Fail, "\x1b[0m]]>]]\x00>\xff\uffff<a>")}}

	var file bytes.Buffer
	var suites struct {
		Case struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := report.WriteXUnit(&file, run); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(file.Bytes(), &suites); err != nil {
		t.Fatalf("%v in:\n%s", err, &file)
	}
	if diff := cmp.Diff([]string{"a\"<&>'é.test", "[0m]]>]]>\ufffd<a>"},
		[]string{suites.Case.Name, suites.Case.Failure}); diff != "" {
		t.Error(diff)
	}

	for _, write := range []func(io.Writer, report.Run) error{report.WriteJSON, report.WriteResultDB, report.WriteTrace} {
		file.Reset()
		if err := write(&file, run); err != nil || !json.Valid(file.Bytes()) || !strings.Contains(file.String(), `\u0001é.test`) {
			t.Errorf("%v in:\n%s", err, &file)
		}
	}
}

func TestProgressBarLeavesOnlyFailures(t *testing.T) {
	var screen strings.Builder
	console := report.NewPeople(&screen, report.View{Results: report.Failed, Progress: true, Width: 20})
	a, b := result("a", report.Fail, ""), result("b", report.Pass, "")
	console.Begin([]*config.Test{a.Test, b.Test}, 2, 1)
	console.Finish(b)
	console.Finish(a)
	console.End()
	want := []string{"", "[             ] 0/2", "[======       ] 1/2", "FAIL: a\n", "[===] 2/2, 1 failed", ""}
	if diff := cmp.Diff(want, strings.Split(screen.String(), "\r\x1b[K")); diff != "" {
		t.Error(diff)
	}
}
