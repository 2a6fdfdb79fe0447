package triage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
)

// A reportedCommand is a command as a report gives it. It is only words: nothing in it is run
// until each tool has been matched with a known one and each flag has been vetted.
type reportedCommand struct {
	stages        [][]string // each is a tool's bare name and its flags
	input, output string     // the files that it names
	origin        string     // where in the report it is
	dumped        bool       // it is from a stack dump

	negated, merged bool     // it has "not" before it, and "2>&1" after it
	checker         []string // the flags of a FileCheck that follows it
}

const runLineOrigin = "a RUN line"

// looksLikeCompiler reports whether a word may name a tool that reads MLIR.
func looksLikeCompiler(word string) bool {
	program := invocation.ToolAt(word)
	name := string(program)
	isName := !strings.HasPrefix(word, "-") && !strings.ContainsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
	})
	return isName && (program.IsOpt() || slices.Contains(knownTools(), name))
}

// findCommands returns the commands in a report's prose, with the likeliest to fail first.
func findCommands(prose string) (commands []reportedCommand) {
	prose = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", " —", " --", " –", " --").Replace(prose)
	dumpEnd := regexp.MustCompile(`\s(?:#0 |1\.\s|0\s+\S+\s+0x|Stack dump)`)
	for _, line := range logicalLines(prose) {
		line, dump, dumped := strings.Cut(line, "Program arguments:")
		for part := range strings.SplitSeq(line, "`") {
			commands = appendCommands(commands, part, "a command in the text", false)
		}
		if dumped {
			dump, _, _ = strings.Cut(dumpEnd.Split(dump, 2)[0], "`")
			commands = appendCommands(commands, dump, "the stack dump's arguments", true)
		}
	}
	// A stack dump tells which command failed, but has lost its quotes and the rest of its pipe.
	var dumped []string
	if i := slices.IndexFunc(commands, func(c reportedCommand) bool { return c.dumped }); i >= 0 {
		dumped = commands[i].flagNames()
	}
	rank := func(c reportedCommand) int {
		names := c.flagNames()
		switch fits := !slices.ContainsFunc(dumped, func(name string) bool { return !slices.Contains(names, name) }); {
		case c.dumped:
			return 1
		case fits:
			return 0
		}
		return 2
	}
	// Of two commands that differ by a pass, the longer one shows the bug.
	slices.SortStableFunc(commands, func(a, b reportedCommand) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(b.flagNames()), len(a.flagNames())))
	})
	return commands
}

func (c reportedCommand) flagNames() (names []string) {
	for _, word := range slices.Concat(c.stages...) {
		if name, _, _ := invocation.SplitFlag(word); name != "" && !invocation.OnlyLogsOrStores(name) {
			names = append(names, name)
		}
	}
	return names
}

// logicalLines joins the lines of a command that runs over several.
func logicalLines(text string) (lines []string) {
	const longest = 1 << 16
	continuation := regexp.MustCompile(`^\s*(?:\| *\S*-(?:opt|runner|translate)|--?[a-z][\w-]+(?:[= ]|$))`)
	open := false // the last line is a command that may go on
	for line := range strings.SplitSeq(text, "\n") {
		last := len(lines) - 1
		if open && line != fence {
			before, slashed := strings.CutSuffix(lines[last], `\`)
			unclosed := strings.Contains(before, "pass-pipeline") && strings.Count(before, "(") > strings.Count(before, ")")
			if slashed || unclosed || strings.HasSuffix(before, "|") || continuation.MatchString(line) {
				lines[last] = before + " " + line
				open = len(lines[last]) < longest
				continue
			}
		}
		lines = append(lines, line)
		open = slices.ContainsFunc(strings.Fields(strings.ReplaceAll(line, "`", " ")), looksLikeCompiler)
	}
	return lines
}

// runLineCommands returns the commands in a test's RUN lines, or in an old crash reproducer's header.
func runLineCommands(text string) (commands []reportedCommand) {
	if _, rest, ok := strings.Cut(text, "// configuration: -"); ok {
		flags, _, _ := strings.Cut(rest, "\n")
		return appendCommands(nil, "mlir-opt -"+flags, "the reproducer's pipeline", false)
	}
	parsed, err := script.Parse([]byte(text))
	if err != nil {
		return nil
	}
	for _, directive := range parsed.Steps {
		if directive.Keyword == script.Run {
			commands = appendCommands(commands, directive.Text, runLineOrigin, false)
		}
	}
	return commands
}

// appendCommands adds the commands in a line. One that reads the output file of the one before
// it becomes a further stage of that.
func appendCommands(commands []reportedCommand, line, origin string, dumped bool) []reportedCommand {
	for {
		words := wordsFromTool(line)
		if words.text == "" {
			return commands
		}
		before := strings.TrimSpace(line[:len(line)-len(words.text)])
		c := reportedCommand{origin: origin, dumped: dumped, negated: strings.HasSuffix(" "+before, " not")}
		c.read(&words)
		line = words.text
		last := len(commands) - 1
		switch {
		case slices.ContainsFunc(c.flagNames(), func(name string) bool { return name == "version" || name == "help" }):
		case last >= 0 && !dumped && c.input != "" && c.input == commands[last].output:
			c.stages, c.input = slices.Concat(commands[last].stages, c.stages), commands[last].input
			commands[last] = c
		case c.input != "" || len(c.flagNames()) > 0:
			commands = append(commands, c)
		}
	}
}

// A wordReader reads words from text that is more or less a shell's.
type wordReader struct{ text string }

// wordsFromTool returns a reader that starts at the first compiler in a line, and is empty if there is none.
func wordsFromTool(line string) wordReader {
	for rest := line; rest != ""; {
		rest = strings.TrimLeft(rest, " \t\"'(*:|;&$")
		end := strings.IndexAny(rest, " \t")
		if end < 0 {
			end = len(rest)
		}
		if looksLikeCompiler(rest[:end]) {
			return wordReader{rest}
		}
		rest = rest[end:]
	}
	return wordReader{}
}

// next returns a word without its quotes, or an operator, or "". Brackets hold a flag together
// as quotes do, because a stack dump shows its arguments bare.
func (r *wordReader) next() string {
	text := strings.TrimLeft(r.text, " \t")
	for _, operator := range []string{"2>&1", "&&", "||", "|", ";"} {
		if rest, ok := strings.CutPrefix(text, operator); ok {
			r.text = rest
			return operator
		}
	}
	var word strings.Builder
	quote, depth, i := byte(0), 0, 0
	for ; i < len(text); i++ {
		c := text[i]
		switch {
		case c == quote:
			quote = 0
			continue
		case quote != 0:
		case depth == 0 && (c == '"' || c == '\'') && strings.IndexByte(text[i+1:], c) >= 0:
			quote = c
			continue
		case c == '(' || c == '{' ||
			c == '<' && i == 0 && strings.Contains(text, ">") && ascii.IsLetter(text[min(1, len(text)-1)]):
			depth++
		case depth > 0 && (c == ')' || c == '}' || c == '>' && text[0] == '<'):
			depth--
		case depth == 0 && strings.IndexByte(" \t|;&)\"'", c) >= 0:
			r.text = text[max(i, 1):]
			return word.String()
		}
		word.WriteByte(c)
	}
	r.text = ""
	return word.String()
}

func (r wordReader) peek() string { return r.next() }

func isFlag(word string) bool {
	name, _, _ := invocation.SplitFlag(word)
	return name != "" && ascii.IsLetter(name[0])
}

// read takes tools joined by pipes, up to the first word that is no part of a command.
func (c *reportedCommand) read(r *wordReader) {
	for {
		name := invocation.BaseName(r.next())
		flags := c.readArguments(r)
		if invocation.ToolAt(name).IsFileCheck() {
			c.checker = flags
			return
		}
		c.stages = append(c.stages, append([]string{name}, flags...))
		ahead := *r
		if ahead.next() != "|" || !looksLikeCompiler(ahead.peek()) && !invocation.ToolAt(ahead.peek()).IsFileCheck() {
			return
		}
		*r, c.output = ahead, ""
	}
}

// readArguments returns a tool's flags, each as one word, and notes the files among its arguments.
func (c *reportedCommand) readArguments(r *wordReader) (flags []string) {
	for {
		ahead := *r
		word := ahead.next()
		name, _, hasValue := invocation.SplitFlag(word)
		switch last := len(flags) - 1; {
		case word == "2>&1":
			c.merged = true
		case word == "-o" || word == ">" || word == "&>":
			c.output = ahead.next()
		case word == "2>":
			ahead.next()
		case strings.HasPrefix(word, ">") || strings.HasPrefix(word, "-o="):
			c.output = strings.TrimPrefix(word[1:], "o=")
		case word == "-" || word == "<" || word == `\` || strings.HasPrefix(word, "<<") || strings.HasPrefix(word, "2>"):
		case isFlag(word) && !hasValue &&
			(invocation.TakesValue(name) || strings.HasPrefix(name, "check-prefix") || name == "implicit-check-not"):
			flags = append(flags, word+"="+ahead.next())
		case isFlag(word):
			flags = append(flags, strings.TrimRight(word, ".,:*"))
		case last >= 0 && strings.Contains(flags[last], "=") && strings.Contains(word, "=") && ascii.IsLetter(word[0]):
			flags[last] += " " + word // another option of a pass, whose quotes are lost
		case word == "" || strings.Contains(";&&||", word) || looksLikeCompiler(word):
			return flags
		case strings.ContainsAny(strings.TrimRight(word, ".,:"), `./\%$<[{`) ||
			c.input == "" && c.stages == nil && isFlag(ahead.peek()):
			if c.stages == nil {
				c.input = cmp.Or(c.input, strings.TrimRight(word, ".,:"))
			}
		default:
			return flags
		}
		*r = ahead
	}
}
