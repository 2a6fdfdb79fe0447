// Package llvmflag parses command lines the way LLVM's tools do.
//
// A flag takes one dash or two, and its value follows "=" or is the next word. Flags and
// positional arguments mix freely until "--", and "@file" stands for the words in that file.
// A [Set] is a plain slice, cheap enough to build for every in-process call:
//
//	flags := llvmflag.Set{Usage: "<input>", MaxArgs: 1}
//	flags.String(&output, "o", "Output file").Meta = "filename"
//	args, status, ok := flags.ParseCall(call)
//	if !ok {
//		return status
//	}
//
// LLVM's lit is written in Python and follows other rules, which [Set.ParseArgparse] applies.
package llvmflag

import (
	"fmt"
	"slices"
	"strconv"
)

// Arity says whether a flag takes a value.
type Arity uint8

const (
	// Required takes "--flag=value" or "--flag value".
	Required Arity = iota
	// Optional takes "--flag=value", or "--flag" for the empty value.
	Optional
	// None takes only "--flag".
	None
)

// Flag is one option. The methods of [Set] that add one return it for adjusting.
type Flag struct {
	Name    string
	Help    string
	Meta    string   // what the help calls the value
	Choices []string // the only values allowed, if any are listed
	Arity   Arity
	Comma   bool // the value is a list, and Set sees each element
	Prefix  bool // the value may be joined to the name, as in -DX=1; a leading "=" is part of it
	Hidden  bool // listed only by --help-hidden
	// Synonyms are the other names that [Set.ParseArgparse] knows it by.
	Synonyms []string
	// Set is called for each occurrence, in command-line order.
	Set func(value string) error

	heading string
}

// Set is a tool's flags. Every set also knows --help, --help-hidden and --version.
type Set struct {
	Overview string // the first line of the help
	Usage    string // the positional arguments in the help, such as "<input file>"
	MinArgs  int
	MaxArgs  int    // negative for any number of positional arguments
	EnvVar   string // a variable whose words [Set.ParseCall] puts before the arguments

	// Lookup supplies flags that are too many to add for each call. It returns nil for an unknown name.
	Lookup func(name string) *Flag
	// Names lists what Lookup knows. It is called only for the help and for suggestions.
	Names func() []string

	flags   []*Flag
	heading string // of the next flag to be added
}

// Add adds a flag.
func (s *Set) Add(f Flag) *Flag {
	f.heading = s.heading
	s.flags = append(s.flags, &f)
	return &f
}

// Func adds a flag that passes each of its values to set.
func (s *Set) Func(name, help string, set func(value string) error) *Flag {
	return s.Add(Flag{Name: name, Help: help, Meta: "string", Set: set})
}

// Bool adds a flag that is true when bare, and also takes =true, =false, =1 and =0.
func (s *Set) Bool(p *bool, name, help string) *Flag {
	return s.Add(Flag{Name: name, Help: help, Arity: Optional, Set: func(value string) (err error) {
		*p, err = ParseBool(value)
		return err
	}})
}

// String adds a flag whose last value wins.
func (s *Set) String(p *string, name, help string) *Flag {
	return s.Func(name, help, func(value string) error {
		*p = value
		return nil
	})
}

// List adds a flag whose values accumulate.
func (s *Set) List(p *[]string, name, help string) *Flag {
	return s.Func(name, help, func(value string) error {
		*p = append(*p, value)
		return nil
	})
}

// CommaList adds a flag whose comma-separated values accumulate.
func (s *Set) CommaList(p *[]string, name, help string) *Flag {
	f := s.List(p, name, help)
	f.Comma = true
	return f
}

// Enum adds a flag that takes one of choices.
func (s *Set) Enum(p *string, name, help string, choices ...string) *Flag {
	f := s.String(p, name, help)
	f.Meta, f.Choices = "value", choices
	return f
}

// Uint adds a flag that takes an integer that is not negative.
func (s *Set) Uint(p *int, name, help string) *Flag {
	return s.Add(Flag{Name: name, Help: help, Meta: "uint", Set: func(value string) (err error) {
		*p, err = ParseUint(value)
		return err
	}})
}

// Alias adds another name for a flag.
func (s *Set) Alias(name string, of *Flag) *Flag {
	alias := *of
	alias.Name, alias.Help = name, "Alias for "+dashed(of.Name)
	return s.Add(alias)
}

// ParseBool reads the value of a boolean flag. The empty value is true.
func ParseBool(value string) (bool, error) {
	switch value {
	case "", "true", "TRUE", "True", "1":
		return true, nil
	case "false", "FALSE", "False", "0":
		return false, nil
	}
	return false, fmt.Errorf("'%s' is invalid value for boolean argument! Try 0 or 1", value)
}

// ParseInt reads the value of an integer flag.
func ParseInt(value string) (int, error) {
	n, err := strconv.ParseInt(value, 0, 0)
	if err != nil {
		return 0, fmt.Errorf("'%s' value invalid for integer argument!", value) //nolint:staticcheck // LLVM's text
	}
	return int(n), nil
}

// CheckChoice returns an error if there are choices and value is not among them.
func CheckChoice(value string, choices []string) error {
	if len(choices) > 0 && !slices.Contains(choices, value) {
		return fmt.Errorf("Cannot find option named '%s'!", value) //nolint:staticcheck // LLVM's text
	}
	return nil
}

// ParseUint reads the value of an unsigned flag.
func ParseUint(value string) (int, error) {
	n, err := strconv.ParseUint(value, 0, 32)
	if err != nil {
		return 0, fmt.Errorf("'%s' value invalid for uint argument!", value) //nolint:staticcheck // LLVM's text
	}
	return int(n), nil
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
