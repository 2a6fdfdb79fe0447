package triage

import (
	"regexp"
	"strconv"
	"strings"
)

// cutReproducer takes the pipeline out of one of MLIR's crash reproducers. It works on the text,
// because the IR may be in any dialect. The pipeline is empty if the text is no reproducer.
func cutReproducer(text string) (rest, pipeline string) {
	const quoted = `"(?:[^"\\]|\\.)*"`
	group := regexp.MustCompile(`,?\s*mlir_reproducer:\s*\{((?:` + quoted + `|[^"}])*)\},?`).FindStringSubmatchIndex(text)
	if group == nil {
		return text, ""
	}
	entry := regexp.MustCompile(`pipeline:\s*(` + quoted + `)`).FindStringSubmatch(text[group[2]:group[3]])
	if entry == nil {
		return text, ""
	}
	escapes := regexp.MustCompile(`\\([0-9A-Fa-f]{2}|.)`)
	pipeline = escapes.ReplaceAllStringFunc(entry[1][1:len(entry[1])-1], func(escape string) string {
		if c, err := strconv.ParseUint(escape[1:], 16, 8); err == nil {
			return string([]byte{byte(c)})
		}
		return escape[1:]
	})
	joint := ""
	if text[group[0]] == ',' && text[group[1]-1] == ',' {
		joint = ","
	}
	rest = text[:group[0]] + joint + text[group[1]:]
	rest = regexp.MustCompile(`,?\s*external_resources:\s*\{\s*\}`).ReplaceAllString(rest, "")
	rest = regexp.MustCompile(`\{-#\s*#-\}`).ReplaceAllString(rest, "")
	return strings.TrimRight(rest, "\n") + "\n", pipeline
}
