package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"
)

// What a terminal in raw mode sends in place of a signal.
const (
	keyInterrupt = 3  // Ctrl-C
	keySuspend   = 26 // Ctrl-Z
)

// A keyboard reads single keys from a terminal, or lines of one letter from any other stream.
// A terminal is in raw mode only while a key is awaited, so output and signals are as usual otherwise.
type keyboard struct {
	in      io.Reader   // nil once it has ended
	file    *os.File    // the same, if it is a terminal
	reading chan string // non-nil while a read is under way; closed if that fails
	queued  []byte
}

func newKeyboard(in io.Reader) *keyboard {
	k := &keyboard{in: in}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		k.file = file
	}
	return k
}

// isTerminal reports whether a person can type keys. A job in the background would be stopped if it
// touched its terminal.
func (k *keyboard) isTerminal() bool { return k.file != nil && isForeground(k.file) }

// await returns the next of these keys or keyInterrupt, or zero once the context ends.
func (k *keyboard) await(ctx context.Context, keys ...byte) byte {
	for ctx.Err() == nil {
		if len(k.queued) == 0 {
			k.read(ctx)
			continue
		}
		key := k.queued[0]
		k.queued = k.queued[1:]
		if key == keySuspend && k.file != nil {
			suspend()
		} else if key == keyInterrupt || slices.Contains(keys, key) {
			return key
		}
	}
	return 0
}

// read waits for input, and queues the keys in it. An arrow key or pasted text is longer than one
// byte, and so is none.
func (k *keyboard) read(ctx context.Context) {
	switch {
	case k.in == nil:
		<-ctx.Done()
		return
	case k.isTerminal():
		if before, err := term.MakeRaw(int(k.file.Fd())); err == nil {
			defer func() { _ = term.Restore(int(k.file.Fd()), before) }() // it may have hung up
		}
	case k.file != nil:
		select { // the job may be brought to the foreground
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
		return
	}
	if k.reading == nil {
		k.reading = make(chan string, 1)
		go readOnce(k.in, k.reading)
	}
	select {
	case <-ctx.Done():
	case text, ok := <-k.reading:
		k.reading = nil
		if !ok {
			k.in = nil
		}
		for line := range strings.Lines(text) {
			if key := strings.TrimSpace(line); len(key) == 1 {
				k.queued = append(k.queued, key[0])
			}
		}
	}
}

func readOnce(in io.Reader, result chan<- string) {
	buffer := make([]byte, 4096)
	if n, _ := in.Read(buffer); n > 0 {
		result <- string(buffer[:n])
	} else {
		close(result)
	}
}
