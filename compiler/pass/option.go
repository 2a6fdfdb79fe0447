package pass

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// Option declares one option of a pass. It is a plain literal, so it costs nothing at start-up.
type Option struct {
	Name    string
	Kind    Kind
	Default string // as a user would write it; empty means false, 0, no elements or the first choice
	Help    string
	Choices []string // for an Enum
	List    bool     // it takes any number of values, with commas between them
}

// Kind is the type of an option's value.
type Kind uint8

// The kinds of option.
const (
	Bool Kind = iota
	Int
	Uint // read with [Options.Int]
	String
	Enum   // read with [Options.String]
	Steps  // passes with no anchor, as in "cse,canonicalize"; read with [Options.Pipeline]
	Nested // a pipeline with its anchor, as in "func.func(cse)"
)

func (k Kind) String() string {
	return [...]string{"bool", "int", "uint", "string", "value", "passes", "pipeline"}[k]
}

// Options are the values of a pass's options. Asking for one that it does not declare panics.
type Options struct {
	def    *Def
	values []optionValue // one for each of def.Options
}

type optionValue struct {
	elements []any // exactly one unless the option is a list
	given    bool
}

func (o Options) value(name string) optionValue {
	i := o.def.optionIndex(name)
	if i < 0 {
		panic(fmt.Sprintf("pass: '%s' declares no option '%s'", o.def.Name, name))
	}
	return o.values[i]
}

func (d *Def) optionIndex(name string) int {
	return slices.IndexFunc(d.Options, func(o Option) bool { return o.Name == name })
}

func elementsOf[T any](v optionValue) []T {
	list := make([]T, len(v.elements))
	for i, element := range v.elements {
		list[i] = element.(T)
	}
	return list
}

// Bool returns the value of a Bool option.
func (o Options) Bool(name string) bool { return o.value(name).elements[0].(bool) }

// Int returns the value of an Int or Uint option.
func (o Options) Int(name string) int { return o.value(name).elements[0].(int) }

// String returns the value of a String or Enum option.
func (o Options) String(name string) string { return o.value(name).elements[0].(string) }

// Pipeline returns the value of a Steps or Nested option.
func (o Options) Pipeline(name string) *Pipeline { return o.value(name).elements[0].(*Pipeline) }

// Ints returns the elements of a list of Int or Uint.
func (o Options) Ints(name string) []int { return elementsOf[int](o.value(name)) }

// Strings returns the elements of a list of String or Enum.
func (o Options) Strings(name string) []string { return elementsOf[string](o.value(name)) }

// Pipelines returns the elements of a list of Nested.
func (o Options) Pipelines(name string) []*Pipeline { return elementsOf[*Pipeline](o.value(name)) }

// IndexWidth returns the width that the pass lowers index to with these options, or 0 if it does not say.
func (o Options) IndexWidth() int {
	if o.def == nil || o.def.IndexWidth == nil {
		return 0
	}
	return o.def.IndexWidth(o)
}

// IndexWidth is [Options.IndexWidth] for another compiler's pass that has the name of one of these.
// It leaves out the options that only that one has.
func (r Registry) IndexWidth(name, optionsText string) int {
	def := r.Find(name)
	if def == nil {
		return 0
	}
	var known []string
	for text := strings.TrimSpace(optionsText); text != ""; text = strings.TrimSpace(text) {
		var setting string
		setting, text = cutOutsideBrackets(text, ' ')
		if _, err := r.parseOptions(def, setting); err == nil {
			known = append(known, setting)
		}
	}
	options, err := r.parseOptions(def, strings.Join(known, " "))
	if err != nil {
		return 0
	}
	return options.IndexWidth()
}

// parseOptions reads "a=1 b c={x,y}", and fills in the defaults.
func (r Registry) parseOptions(def *Def, text string) (Options, error) {
	options := Options{def, make([]optionValue, len(def.Options))}
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		var setting string
		setting, text = cutOutsideBrackets(text, ' ')
		name, value, _ := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		i := def.optionIndex(name)
		if i < 0 {
			return options, def.noSuchOption(name)
		}
		if err := r.set(&def.Options[i], &options.values[i], value); err != nil {
			return options, &OptionError{name, err}
		}
		options.values[i].given = true
	}
	for i := range def.Options {
		option := &def.Options[i]
		if !options.values[i].given {
			if err := r.set(option, &options.values[i], option.defaultText()); err != nil {
				return options, &OptionError{option.Name, err}
			}
		}
	}
	return options, nil
}

// OptionError says that a pass's option was given a value that it cannot take.
type OptionError struct {
	Option string
	Err    error
}

func (e *OptionError) Error() string { return fmt.Sprintf("for the --%s option: %v", e.Option, e.Err) }

func (d *Def) noSuchOption(name string) error {
	var names []string
	for _, option := range d.Options {
		names = append(names, option.Name)
	}
	return errors.New("<Pass-Options-Parser>: no such option " + name + didYouMean(name, names) + "\n") //nolint:staticcheck // LLVM's text
}

func didYouMean(name string, names []string) string {
	if nearest, ok := suggest.Nearest(name, names); ok {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

func (o *Option) defaultText() string {
	switch {
	case o.Default != "" || o.List:
		return o.Default
	case o.Kind == Bool, o.Kind == Int, o.Kind == Uint:
		return "0"
	case o.Kind == Enum:
		return o.Choices[0]
	case o.Kind == Nested:
		return anyAnchor + "()"
	}
	return ""
}

// set gives an option a value, or adds to a list.
func (r Registry) set(option *Option, v *optionValue, text string) error {
	text = unquote(text)
	if !option.List {
		element, err := r.parseElement(option, text)
		v.elements = []any{element}
		return err
	}
	for text != "" {
		var first string
		first, text = cutOutsideBrackets(text, ',')
		element, err := r.parseElement(option, unquote(first))
		if err != nil {
			return err
		}
		v.elements = append(v.elements, element)
	}
	return nil
}

func (r Registry) parseElement(option *Option, text string) (any, error) {
	switch option.Kind {
	case Bool:
		return llvmflag.ParseBool(text)
	case Int:
		return llvmflag.ParseInt(text)
	case Uint:
		return llvmflag.ParseUint(text)
	case Enum:
		return text, llvmflag.CheckChoice(text, option.Choices)
	case Steps:
		return r.parseSteps(anyAnchor, text)
	case Nested:
		return r.Parse(text)
	}
	return text, nil
}

// cutOutsideBrackets cuts text at the first separator that no bracket or quote protects.
func cutOutsideBrackets(text string, separator byte) (before, after string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == separator && depth == 0:
			return text[:i], text[i+1:]
		case c == '"' || c == '\'':
			i += 1 + strings.IndexByte(text[i+1:], c)
		case c == '{' || c == '(' || c == '[':
			depth++
		case (c == '}' || c == ')' || c == ']') && depth > 0:
			depth--
		}
	}
	return text, ""
}

// unquote removes the quotes or braces around a whole value.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	last := len(text) - 1
	if last > 0 && ((text[0] == '"' || text[0] == '\'') && text[last] == text[0] || closingBrace(text) == last) {
		return strings.TrimSpace(text[1:last])
	}
	return text
}

// closingBrace returns the position of the brace that closes the one that text starts with, or -1.
func closingBrace(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth <= 0 {
			if i == 0 {
				break
			}
			return i
		}
	}
	return -1
}

// Text returns the pass as a pipeline names it, with every option's value: "name{a=1 b=true}".
func (o Options) Text() string {
	if len(o.values) == 0 {
		return o.def.Name
	}
	declared := slices.SortedFunc(slices.Values(o.def.Options), func(a, b Option) int { return strings.Compare(a.Name, b.Name) })
	settings := make([]string, len(declared))
	for i, option := range declared {
		var elements []string
		v := o.value(option.Name)
		for _, element := range v.elements {
			elements = append(elements, option.elementText(element))
		}
		switch {
		case !option.List:
			settings[i] = option.Name + "=" + elements[0]
		case len(elements) > 0 || v.given && option.Default != "":
			settings[i] = option.Name + "={" + strings.Join(elements, ",") + "}"
		}
	}
	return o.def.Name + "{" + strings.Join(settings, " ") + "}"
}

func (o *Option) elementText(element any) string {
	var text string
	switch element := element.(type) {
	case bool:
		return strconv.FormatBool(element)
	case int:
		return strconv.Itoa(element)
	case *Pipeline:
		if o.Kind == Nested {
			return element.String()
		}
		text = element.source
	case string:
		text = element
	}
	if i := strings.IndexAny(text, ` {'"`); i >= 0 && text[i] == ' ' {
		return "{" + text + "}"
	}
	return text
}
