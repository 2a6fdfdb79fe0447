package triage

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/invocation"
)

// A report is what can be learnt from a bug report's text.
type report struct {
	title, url string
	prose      string // all but the snippets
	snippets   []snippet
	commands   []reportedCommand
}

// A snippet is a piece of IR in a report.
type snippet struct {
	text  string
	line  int    // where it starts in the report
	label string // the line of prose before it, or the file that a patch puts it in
	// own are the commands that come with it: its RUN lines, or a reproducer's pipeline.
	own []reportedCommand
}

func readReport(text string, readFile func(path string) string) *report {
	text = strings.NewReplacer("\r\n", "\n", "\u00a0", " ", "\u200b", "", "\x00", "").Replace(text)
	text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	r := new(report)
	heading := regexp.MustCompile(`(?m)^(?:# |Title: |Subject: (?:\[PATCH[^]]*\] )?)(.{1,120})$`)
	if m := heading.FindStringSubmatch(text); m != nil {
		r.title = m[1]
	}
	r.url = findLink(text)

	r.snippets, text = cutPatches(text, readFile)
	found, prose := cutSnippets(reportLines(text))
	r.snippets, r.prose = append(r.snippets, found...), prose
	r.commands = findCommands(prose)
	for i := range r.snippets {
		s := &r.snippets[i]
		s.own = append(runLineCommands(s.text), s.own...)
		if rest, pipeline := cutReproducer(s.text); pipeline != "" {
			s.text, s.own = rest, r.replaying(pipeline)
		}
	}
	return r
}

// findLink returns the first link to an issue that the text does not call a different one.
func findLink(text string) string {
	link := regexp.MustCompile(`https?://[\w./-]+/(?:issues|pull|browse)/[\w-]*\d`)
	another := regexp.MustCompile(`(?i)similar|related|see also|duplicate`)
	for line := range strings.Lines(text) {
		if at := link.FindStringIndex(line); at != nil && !another.MatchString(line[:at[0]]) {
			return line[at[0]:at[1]]
		}
	}
	if m := regexp.MustCompile(`^\s*([\w.-]+/[\w.-]+)\W*(?:issue )?#(\d+)`).FindStringSubmatch(text); m != nil {
		return "https://github.com/" + m[1] + "/issues/" + m[2]
	}
	return ""
}

// replaying returns the command that runs a reproducer's pipeline, on the report's tool.
func (r *report) replaying(pipeline string) []reportedCommand {
	words := []string{"mlir-opt", "--pass-pipeline=" + pipeline}
	if len(r.commands) > 0 && invocation.ToolAt(r.commands[0].stages[0][0]).IsOpt() {
		words[0] = r.commands[0].stages[0][0]
	}
	return []reportedCommand{{stages: [][]string{words}, origin: reproducerOrigin}}
}

const reproducerOrigin = "the reproducer's pipeline"

func (r *report) mentions(words ...string) bool {
	return containsAny(strings.ToLower(r.prose), words...)
}

func (r *report) tellsOfCrash() bool {
	return r.mentions("stack dump", "assertion ", "segmentation fault", "segfault", "crash", "llvm error:", "panic:", "abort")
}

func (r *report) tellsOfWrongValue() bool {
	return r.mentions("wrong", "incorrect", "inconsistent", "miscompil", "unsound", "instead of",
		"different result", "different output", "should print", "should return")
}

func (r *report) tellsOfHang() bool {
	return regexp.MustCompile(`(?i)\bhang(?:s|ing)?\b|infinite loop|(?:never|not) (?:terminate|finish)`).MatchString(r.prose)
}

// A reportLine is a line of a report, or a part of one that a fence has cut off.
type reportLine struct {
	text   string
	number int
}

// fence is the text of a reportLine that stands for a Markdown fence or its like.
const fence = "```"

// reportLines puts each fence on a line of its own, and drops the marks of quoted text.
func reportLines(text string) (lines []reportLine) {
	fences := regexp.MustCompile("(?:```+|~~~+)(?:\\s*[\\w+-]{0,12}\\s*$)?|</?(?:pre|code|details|summary)>")
	quoteMarks := regexp.MustCompile(`^(?:> ?)+`)
	echoed := regexp.MustCompile(`\b(?:echo|printf)\s+(?:-\w\s+)?'([^']*)'`)
	if !strings.Contains(text, "->") && strings.Contains(text, "&gt;") {
		text = html.UnescapeString(text)
	}
	text = echoed.ReplaceAllString(text, "```${1}```")
	quoted, number := false, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRight(line, " \t\n")
		// A type may also close at the start of a line, but not with a word after it.
		quoted = strings.HasPrefix(line, "> ") || quoted && strings.HasPrefix(line, ">")
		if quoted {
			line = quoteMarks.ReplaceAllString(line, "")
		}
		for i, part := range fences.Split(line, -1) {
			if i > 0 {
				lines = append(lines, reportLine{fence, number})
			}
			lines = append(lines, reportLine{part, number})
		}
	}
	return lines
}

// irLines recognises IR by the shape of its lines, so any dialect will do.
type irLines struct{ starts, continues, diagnostic *regexp.Regexp }

func newIRLines() irLines {
	return irLines{
		starts: regexp.MustCompile(`^\s*(?:` +
			`(?:builtin\.)?module\b\s*(?:@\S+\s*)?(?:attributes\s*)?\{|` +
			`[#!][A-Za-z_][\w.$-]*\s*=\s|` +
			`%[\w.$-]+(?::\d+)?(?:\s*,\s*%\S+)*\s*=\s*"?\w+\.\w|` +
			`"\w+\.[\w.]+"\s*\(|` +
			`(?:func|[a-z_]\w*\.[\w.]+)(?:\s+(?:\w+|"\w+"))*\s+@[\w"$.]|` +
			`[a-z_]\w*\.[\w.]+\s+(?:[%"].*|\w+\s+\w+\s*|attributes .*)?\{(?:\s*\})?$|` +
			`\{-#)`),
		continues:  regexp.MustCompile(`^\s*(?:$|//|\{|->|:\s|attributes\b|[a-z_]\w*\.[\w.]+\s+%)`),
		diagnostic: regexp.MustCompile(`:\d+(?::\d+)?\)?: (?:error|note|warning|remark):`),
	}
}

// cutSnippets separates a report's IR from the rest. Fences end a snippet, but none are needed.
func cutSnippets(lines []reportLine) (snippets []snippet, prose string) {
	shapes := newIRLines()
	var rest []string
	label := ""
	for i := 0; i < len(lines); {
		end := shapes.snippetEnd(lines, i)
		if end == i {
			text := lines[i].text
			rest = append(rest, text)
			if text != fence && strings.TrimSpace(text) != "" {
				label = text
			}
			i++
			continue
		}
		var text strings.Builder
		indent := lines[i].text[:len(lines[i].text)-len(strings.TrimLeft(lines[i].text, " \t"))]
		for _, line := range lines[i:end] {
			text.WriteString(strings.TrimPrefix(line.text, indent) + "\n")
		}
		// A diagnostic quotes a line or an operation of the input, which is no input itself.
		if !shapes.diagnostic.MatchString(label) || i > 1 && (lines[i-1].text == fence || lines[i-2].text == fence) {
			snippets = append(snippets, snippet{text: text.String(), line: lines[i].number, label: label})
		}
		rest, i = append(rest, fence), end
	}
	return snippets, strings.Join(rest, "\n")
}

// snippetEnd returns where the IR that starts at a line ends, or start if none does.
func (shapes irLines) snippetEnd(lines []reportLine, start int) int {
	end, depth, comments := start, 0, 0
	for i := start; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i].text)
		isComment := strings.HasPrefix(text, "//")
		switch {
		case text == fence || strings.HasPrefix(text, "^") && strings.Trim(text, "^~") == "" ||
			strings.Contains(text, "// IR Dump "):
			return end
		case depth > 0 || shapes.starts.MatchString(text) ||
			end > start && text != "" && !isComment && shapes.continues.MatchString(text):
			end, depth = i+1, depth+nestingChange(text)
		case isComment && end > start:
			end = i + 1
		case isComment:
			const mostLeadingComments = 200 // or each line of a long log would scan all the rest
			comments++
			if comments > mostLeadingComments {
				return end
			}
		case text != "" || i == start:
			return end
		}
	}
	return end
}

// ranked returns the indices of the snippets, with the likeliest input of a command first.
func (r *report) ranked() []int {
	names := func(s snippet) bool {
		return slices.ContainsFunc(r.commands, func(c reportedCommand) bool {
			return strings.Contains(c.input, ".") && strings.Contains(s.label, invocation.BaseName(c.input))
		})
	}
	results := regexp.MustCompile(`(?i)\b(?:output|produces?|results?|into|becomes|expected|after|got|get|yields|actual)\b`)
	ranks, order := make([]int, len(r.snippets)), make([]int, len(r.snippets))
	for i, s := range r.snippets {
		order[i] = i
		switch {
		case names(s) || s.own != nil:
		case i > 0 && results.MatchString(s.label):
			ranks[i] = 2
		default:
			ranks[i] = 1
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	return order
}
