package llvmflag

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// Reply is the error for a command line that asks for text, such as --help, instead of work.
type Reply string

func (r Reply) Error() string { return string(r) }

// ParseCall parses a tool's command line and returns its positional arguments. When ok is false
// it has printed the help or the errors, and the tool should exit with status.
func (s *Set) ParseCall(call *tool.Call) (positional []string, status int, ok bool) {
	args := call.Args
	if s.EnvVar != "" {
		args = append(Split(call.Getenv(s.EnvVar)), args...)
	}
	args, err := expandResponseFiles(call, args, nil)
	if err == nil {
		positional, err = s.Parse(call.Name, args)
	}
	if reply, isReply := errors.AsType[Reply](err); isReply {
		_, _ = io.WriteString(call.Stdout, string(reply))
		return nil, 0, false
	}
	if err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return nil, 1, false
	}
	return positional, 0, true
}

// Parse applies args to the flags and returns the positional arguments.
// The error is a [Reply], or reports every mistake as the named program would.
func (s *Set) Parse(program string, args []string) (positional []string, err error) {
	var errs []error
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			positional = append(positional, args[i+1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			positional = append(positional, arg)
			continue
		}
		f, value, hasValue := s.resolve(program, strings.TrimPrefix(arg[1:], "-"))
		if f == nil {
			errs = append(errs, s.unknown(program, arg))
			continue
		}
		if !hasValue && f.Arity == Required && !f.Prefix && i+1 < len(args) {
			i++
			value, hasValue = args[i], true
		}
		if err := f.apply(value, hasValue); err != nil {
			if _, isReply := errors.AsType[Reply](err); isReply {
				return nil, err
			}
			errs = append(errs, fmt.Errorf("%s: for the %s option: %w", program, dashed(f.Name), err))
		}
	}
	if err := s.checkCount(program, len(positional)); err != nil {
		errs = append(errs, err)
	}
	return positional, errors.Join(errs...)
}

// resolve finds the flag that a word without its dashes names, and the value joined to it.
func (s *Set) resolve(program, word string) (f *Flag, value string, hasValue bool) {
	name, value, hasValue := strings.Cut(word, "=")
	for _, f := range s.flags {
		if f.Name == name && (!f.Prefix || !hasValue) {
			return f, value, hasValue
		}
	}
	if s.Lookup != nil {
		if f := s.Lookup(name); f != nil {
			return f, value, hasValue
		}
	}
	for _, f := range s.flags {
		if f.Prefix && strings.HasPrefix(word, f.Name) {
			return f, word[len(f.Name):], true
		}
	}
	for _, f := range s.generic(program) {
		if f.Name == name {
			return f, value, hasValue
		}
	}
	return nil, "", false
}

//nolint:staticcheck // LLVM's texts
func (f *Flag) apply(value string, hasValue bool) error {
	switch {
	case f.Arity == Required && !hasValue:
		return errors.New("requires a value!")
	case f.Arity == None && hasValue:
		return fmt.Errorf("does not allow a value! '%s' specified.", value)
	}
	for more := true; more; {
		element := value
		more = f.Comma
		if more {
			element, value, more = strings.Cut(value, ",")
		}
		if err := CheckChoice(element, f.Choices); err != nil {
			return err
		}
		if err := f.Set(element); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) unknown(program, arg string) error {
	text := fmt.Sprintf("%s: Unknown command line argument '%s'.  Try: '%[1]s --help'", program, arg)
	name, value, _ := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	var names []string
	for _, f := range s.all(program) {
		names = append(names, f.Name)
	}
	if nearest, ok := suggest.Within(name, names, len(name)+1); ok {
		if value != "" {
			nearest += "=" + value
		}
		text += fmt.Sprintf("\n%s: Did you mean '%s'?", program, dashed(nearest))
	}
	return errors.New(text)
}

func (s *Set) checkCount(program string, count int) error {
	switch {
	case count < s.MinArgs:
		plural := "s"
		if s.MinArgs == 1 {
			plural = ""
		}
		return fmt.Errorf("%s: Not enough positional command line arguments specified!\n"+
			"Must specify at least %d positional argument%s: See: %[1]s --help", program, s.MinArgs, plural)
	case s.MaxArgs >= 0 && count > s.MaxArgs:
		return fmt.Errorf("%s: Too many positional arguments specified!\n"+
			"Can specify at most %d positional arguments: See: %[1]s --help", program, s.MaxArgs)
	}
	return nil
}
