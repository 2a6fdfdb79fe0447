package audit

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/prose"
)

// Strength is how many small changes of a test's output its checks catch.
type Strength struct {
	Tried     int             `json:"tried"`
	Caught    int             `json:"caught"`
	Unguarded []UnguardedLine `json:"unguarded"`
}

// An UnguardedLine is a line of output of which no change is caught.
type UnguardedLine struct {
	RunLine    int    `json:"run_line"`
	OutputLine int    `json:"output_line"`
	Function   string `json:"function,omitempty"`
	Text       string `json:"text"`
}

// mostLines bounds the lines of one output that are changed, since without labels each change costs
// a match of all the output. A longer one is sampled at even steps.
const mostLines = 4000

func (j *Job) measureStrength(ctx context.Context) *Strength {
	s := &Strength{Unguarded: []UnguardedLine{}}
	for rest := slices.Clone(j.checks); len(rest) > 0; {
		// A change is caught if any of the commands that read the same output catches it.
		first := rest[0]
		isOther := func(c *check) bool { return !bytes.Equal(c.after.text, first.after.text) }
		readers := slices.DeleteFunc(slices.Clone(rest), isOther)
		rest = slices.DeleteFunc(rest, func(c *check) bool { return !isOther(c) })
		if !s.measure(ctx, readers) {
			j.report.Gaps = append(j.report.Gaps, "the output of RUN line "+strconv.Itoa(first.line.Line)+" is long, so only a sample of its lines was changed")
		}
	}
	return s
}

// measure changes the output that some checks share, and reports whether it tried every line.
func (s *Strength) measure(ctx context.Context, readers []*check) (complete bool) {
	o := readers[0].after
	step := 1 + len(o.Code)/mostLines
	for line := 0; line < len(o.Code) && ctx.Err() == nil; line += step {
		f := o.functionAt(line)
		isAssembly := len(o.Functions) > 0 && !o.isIR()
		if o.Code[line] == "" || isAssembly && (f == nil || strings.IndexAny(strings.TrimSpace(o.Code[line]), ".@#;/") == 0) {
			continue // directives and comments are no instructions
		}
		variants := variantsOf(o.Code[line], f != nil && f.First == line)
		comment := strings.TrimPrefix(o.collapsedLine(line), strings.Join(strings.Fields(o.Code[line]), " "))
		caught := 0
		for _, variant := range variants {
			if variant != "" {
				variant = o.indentOf(line) + strings.TrimSpace(variant) + comment + "\n"
			}
			if slices.ContainsFunc(readers, func(c *check) bool { return !c.rechecker.HoldsWith(ctx, line, line+1, variant) }) {
				caught++
			}
		}
		s.Tried += len(variants)
		s.Caught += caught
		if caught == 0 && len(variants) > 0 {
			unguarded := UnguardedLine{RunLine: readers[0].line.Line, OutputLine: line + 1, Text: o.quote(line)}
			if f != nil {
				unguarded.Function = f.Symbol
			}
			s.Unguarded = append(s.Unguarded, unguarded)
		}
	}
	return step == 1
}

// collapsedLine returns a line with one space between its words, and none around them.
func (o *output) collapsedLine(line int) string {
	return strings.Join(strings.Fields(o.lines[line]), " ")
}

func (o *output) indentOf(line int) string {
	return strings.TrimSuffix(o.lines[line], strings.TrimLeft(o.lines[line], " \t"))
}

// variantsOf returns what a line could be with a broken compiler. "" stands for no line at all.
func variantsOf(code string, isHeader bool) (variants []string) {
	code = strings.TrimSpace(code)
	isStructure := isHeader || strings.HasSuffix(code, "{") || strings.HasSuffix(code, ":") || strings.IndexAny(code, "}^") == 0
	if !isStructure {
		variants = append(variants, "")
	}
	changes := []func(string) string{withOtherConstant, withOtherType}
	if !isHeader && !strings.HasPrefix(code, "^") {
		changes = append(changes, withOperandsSwapped)
	}
	for _, change := range changes {
		if variant := change(code); variant != code {
			variants = append(variants, variant)
		}
	}
	return variants
}

// A token is the bytes of a name or a number in a line, with any sigil.
type token struct{ start, end int }

func (t token) in(code string) string { return code[t.start:t.end] }

func (t token) replaced(code, text string) string { return code[:t.start] + text + code[t.end:] }

func tokensOf(code string, from int) (tokens []token) {
	for at := from; at < len(code); at++ {
		start := at
		if strings.IndexByte("%^#!@", code[at]) >= 0 {
			at++
		}
		at += nameLength(code[at:])
		if at > start {
			tokens = append(tokens, token{start, at})
			at--
		}
	}
	return tokens
}

// withOperandsSwapped exchanges the first two values that differ, unless their order cannot matter.
func withOperandsSwapped(code string) string {
	name, rest := operationOn(code)
	const commutative = "add addi addf fadd mul muli mulf fmul and andi or ori xor xori " +
		"maxsi maxui minsi minui maximumf minimumf maxnumf minnumf phi"
	if prose.IndexWord(commutative, name[strings.LastIndexByte(name, '.')+1:]) >= 0 {
		return code
	}
	tokens := tokensOf(code, len(code)-len(rest))
	isValue := func(t token) bool { return code[t.start] == '%' }
	if !strings.Contains(code, "%") { // the registers of assembly, such as x0
		isValue = func(t token) bool {
			return t.end-t.start <= len("xmm15") && ascii.IsDigit(code[t.end-1]) && strings.IndexAny(t.in(code), prose.Letters) == 0 &&
				!strings.Contains(code, " : ") && otherType(t.in(code)) == ""
		}
	}
	values := slices.DeleteFunc(tokens, func(t token) bool { return !isValue(t) })
	for _, second := range values {
		if first := values[0]; second.in(code) != first.in(code) {
			return first.replaced(second.replaced(code, first.in(code)), second.in(code))
		}
	}
	return code
}

// withOtherConstant changes the first digit of the first number, or the first truth value.
func withOtherConstant(code string) string {
	for _, t := range tokensOf(code, 0) {
		text := t.in(code)
		digits := strings.TrimLeft(text, "#$") // assembly marks its immediates
		isImmediate := digits != text && strings.Contains(code[:t.start], " ") && !strings.Contains(code, "@") && !strings.Contains(code, " : ")
		switch {
		case text == "true":
			return t.replaced(code, "false")
		case text == "false":
			return t.replaced(code, "true")
		case digits != "" && ascii.IsDigit(digits[0]) && (digits == text || isImmediate) && !strings.HasSuffix(code, text+":"):
			at := t.end - len(digits)
			if strings.HasPrefix(digits, "0x") && len(digits) > 2 {
				at = t.end - 1
			}
			other := "1"
			if code[at] == '1' {
				other = "2"
			}
			return token{at, at + 1}.replaced(code, other)
		}
	}
	return code
}

// withOtherType changes the last scalar type, which in MLIR is that of the result.
func withOtherType(code string) string {
	for _, t := range slices.Backward(tokensOf(code, 0)) {
		if text := t.in(code); ascii.IsDigit(text[0]) || text[0] == 'x' { // a shape, as in 4x?xf32
			t.start += len(text) - len(strings.TrimLeft(text, prose.Digits+"x"))
		}
		if other := otherType(t.in(code)); other != "" {
			return t.replaced(code, other)
		}
	}
	return code
}

// otherType returns a type that a compiler might put in the place of a scalar one, or "".
func otherType(name string) string {
	switch name {
	case "i1", "i8", "i16", "i32", "index":
		return "i64"
	case "i64", "i128":
		return "i32"
	case "f16", "bf16", "f32":
		return "f64"
	case "f64":
		return "f32"
	case "half", "float":
		return "double"
	case "double":
		return "float"
	}
	return ""
}
