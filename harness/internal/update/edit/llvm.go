package edit

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

func looksLikeLLVM(text string) bool {
	return strings.HasPrefix(text, "; ModuleID = ") || definedInLLVM(text) != ""
}

// definedInLLVM returns the name of the function whose definition starts on a line, or "".
func definedInLLVM(text string) string {
	_, name, named := strings.Cut(text, "@")
	if !strings.HasPrefix(strings.TrimSpace(text), "define ") || !named || !strings.Contains(name, "(") {
		return ""
	}
	return symbolAt(name)
}

// An llvmReader finds the functions and the names in a module of LLVM IR.
type llvmReader struct {
	types   map[string]bool   // such as %struct.s, which looks like a value
	globals map[string]*value // #0 and !0
	locals  map[string]*value
}

func (o *output) readLLVM(lines []line) {
	r := &llvmReader{types: map[string]bool{}, globals: map[string]*value{}}
	var current *function
	first := len(o.functions)
	for i := range lines {
		l := &lines[i]
		l.code = withoutComment(l.text, " ; ")
		if symbol := definedInLLVM(l.text); symbol != "" {
			current = o.startFunction(l, symbol)
		}
		current.add(l)
		l.skip = current == nil && !strings.HasPrefix(l.text, "@") || l.isBlank() || l.text == "}" ||
			strings.HasPrefix(strings.TrimSpace(l.text), ";")
		if l.text == "}" {
			current = nil
		} else if current == nil {
			r.readDefinition(l)
		}
	}
	for i := range lines {
		if lines[i].function == nil {
			r.findMentions(&lines[i])
		}
	}
	for _, f := range o.functions[first:] {
		r.readFunction(f)
	}
}

// readDefinition notes the type, the attributes or the metadata that a line outside functions defines.
func (r *llvmReader) readDefinition(l *line) {
	name, rest, defines := strings.Cut(strings.TrimPrefix(l.text, "attributes "), " = ")
	switch {
	case !defines || len(name) < 2:
	case strings.HasPrefix(rest, "type "):
		r.types[name] = true
	case name[0] == '#':
		r.globals[name] = &value{stem: "ATTR" + name[1:], global: true, definition: l}
	case name[0] == '!' && ascii.IsDigit(name[1]):
		r.globals[name] = &value{stem: "META" + name[1:], global: true, definition: l}
		if strings.Contains(rest, "!DI") { // one location leads to all the rest of the debug information
			r.globals[name].definition = nil
		}
	}
}

func (r *llvmReader) readFunction(f *function) {
	r.locals = map[string]*value{}
	for _, l := range f.lines {
		name, isLabel := strings.CutSuffix(l.code, ":")
		if !isLabel || l.indent > 0 || name == "" || name[0] == ';' {
			continue
		}
		block := &value{stem: localStem(name, "BB"), isBlock: true}
		r.locals["%"+name] = block
		l.mentions = []mention{{l.start, l.start, l.start + len(name), block}}
	}
	for _, l := range f.lines {
		if len(l.mentions) == 0 {
			r.findMentions(l)
		}
	}
}

func localStem(name, ifNumbered string) string {
	if ascii.IsDigit(name[0]) {
		return ifNumbered + name
	}
	return strings.ReplaceAll(strings.Trim(name, `"`), "tmp.", "tmp")
}

func (r *llvmReader) findMentions(l *line) {
	code := l.code
	for at := 0; at < len(code); at++ {
		if code[at] == '"' {
			at = stringEnd(code, at) - 1
			continue
		}
		if !strings.Contains("%#!", code[at:at+1]) {
			continue
		}
		end := nameEnd(code, at+1)
		if strings.HasPrefix(code[at:], `%"`) {
			end = stringEnd(code, at+1)
		}
		name := code[at:end]
		v := r.globals[name]
		if name[0] == '%' && len(name) > 1 && !r.types[name] && l.function != nil {
			if r.locals[name] == nil {
				r.locals[name] = &value{stem: localStem(name[1:], "TMP")}
			}
			v = r.locals[name]
		}
		if v != nil {
			l.mentions = append(l.mentions, mention{l.start + at, l.start + at + 1, l.start + end, v})
		}
		at = end - 1
	}
}

// readMachineIR reads the YAML that llc prints when it stops early. Only the bodies get checks.
func (o *output) readMachineIR(lines []line) {
	var current *function
	var registers map[string]*value
	inBody := false
	for i := range lines {
		l := &lines[i]
		if name, starts := strings.CutPrefix(l.text, "name: "); starts {
			current, registers = o.startFunction(l, strings.TrimSpace(name)), map[string]*value{}
		} else if l.text == "..." {
			current, inBody = nil, false
		}
		current.add(l)
		l.skip = !l.isHeader() && (!inBody || l.isBlank())
		if inBody && current != nil {
			findRegisters(l, registers)
		}
		inBody = inBody || l.text == "body: |"
	}
}

// findRegisters finds the virtual registers on a line, and names a new one after the instruction.
func findRegisters(l *line, registers map[string]*value) {
	_, instruction, _ := strings.Cut(l.code, " = ")
	words := strings.Fields(instruction)
	opcode := "REG"
	if i := slices.IndexFunc(words, func(word string) bool { return word != strings.ToLower(word) }); i >= 0 {
		opcode = strings.TrimPrefix(words[i], "G_")
	}
	for at := range len(l.code) {
		end := len(l.code) - len(strings.TrimLeft(l.code[at+1:], "0123456789"))
		if l.code[at] != '%' || end == at+1 {
			continue
		}
		name := l.code[at:end]
		if registers[name] == nil {
			registers[name] = &value{stem: opcode}
		}
		l.mentions = append(l.mentions, mention{l.start + at, l.start + at + 1, l.start + end, registers[name]})
	}
}
