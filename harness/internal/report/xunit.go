package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
)

// WriteXUnit writes a run as xUnit XML, laid out as lit lays it out.
func WriteXUnit(w io.Writer, run Run) error {
	var doc bytes.Buffer
	fmt.Fprintf(&doc, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites time=\"%.2f\">\n", run.Elapsed.Seconds())
	for _, results := range bySuite(run.Results, func(r *Result) *config.Test { return r.Test }) {
		var failures, skipped int
		var elapsed time.Duration
		for _, r := range results {
			elapsed += r.Elapsed
			if r.Code.Failure {
				failures++
			} else if r.skipReason() != "" {
				skipped++
			}
		}
		// Readers take a dot for a step in a hierarchy of packages.
		suite := strings.ReplaceAll(results[0].Test.Suite.Name, ".", "-")
		fmt.Fprintf(&doc, "<testsuite name=%s tests=\"%d\" failures=\"%d\" skipped=\"%d\" time=\"%.2f\">\n",
			attribute(suite), len(results), failures, skipped, elapsed.Seconds())
		for _, r := range results {
			writeTestCase(&doc, suite, r)
		}
		doc.WriteString("</testsuite>\n")
	}
	doc.WriteString("</testsuites>\n")
	_, err := doc.WriteTo(w)
	return err
}

func writeTestCase(doc *bytes.Buffer, suite string, r *Result) {
	dir, name := path.Split(r.Test.Path)
	class := suite + "." + cmp.Or(strings.ReplaceAll(strings.TrimSuffix(dir, "/"), ".", "_"), suite)
	fmt.Fprintf(doc, "<testcase classname=%s name=%s time=\"%.2f\"", attribute(class), attribute(name), r.Elapsed.Seconds())
	var body string
	if r.KnownBug != nil {
		body = fmt.Sprintf("  <properties><property name=\"known-bug\" value=%s/></properties>\n",
			attribute(r.KnownBug.Kind+" "+r.KnownBug.URL))
	}
	if r.Cache.Reused {
		body = "  <properties><property name=\"cached\" value=\"true\"/></properties>\n"
	}
	if r.Code.Failure {
		body += "  <failure>" + characterData(r.Output) + "</failure>\n"
	} else if r.Code == FlakyPass { // Maven's element, which Jenkins and others read
		body += "  <flakyFailure type=\"FAIL\"><stackTrace>" + characterData(r.Output) + "</stackTrace></flakyFailure>\n"
	} else if reason := r.skipReason(); reason != "" {
		body += "  <skipped message=" + attribute(reason) + "/>\n"
	}
	if body == "" {
		doc.WriteString("/>\n")
	} else {
		doc.WriteString(">\n" + body + "</testcase>\n")
	}
}

func characterData(text string) string {
	// Dropping characters comes first, because it can bring a terminator together.
	return "<![CDATA[" + strings.ReplaceAll(xmlText(text), "]]>", "]]]]><![CDATA[>") + "]]>"
}

// skipReason is empty for a test whose commands ran.
func (r *Result) skipReason() string {
	switch {
	case r.Code == Excluded:
		return "Test not selected (--filter, --max-tests)"
	case r.Code == Skipped:
		return "User interrupt"
	case r.Code != Unsupported:
		return ""
	case len(r.Missing) > 0:
		return "Missing required feature(s): " + strings.Join(r.Missing, ", ")
	}
	return "Unsupported configuration"
}

// xmlText drops the characters that XML 1.0 cannot hold even when escaped, and mends invalid UTF-8.
func xmlText(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, text)
}

func attribute(text string) string {
	return `"` + attributeEscapes().Replace(xmlText(text)) + `"`
}

var attributeEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")
})
