package ir

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic int64 = math.MinInt64

// A Limit is an optional upper bound. The zero value allows everything.
type Limit struct {
	Set bool
	Max int64
}

// AtMost returns the limit n.
func AtMost(n int64) Limit { return Limit{true, n} }

func (l Limit) exceededBy(n int64) bool { return l.Set && n > l.Max }

// WriterOptions are mlir-opt's flags for printing types, attributes and locations.
// The zero value gives its defaults.
type WriterOptions struct {
	ElideElements  Limit // --mlir-elide-elementsattrs-if-larger
	ElideResources Limit // --mlir-elide-resource-strings-if-larger
	HexElements    Limit // --mlir-print-elementsattrs-with-hex-if-larger: 100 if unset, never if -1
	PrettyLocs     bool  // --mlir-pretty-debuginfo
}

// A Writer accumulates MLIR text. The zero value is ready, and uses no aliases.
// Most methods return the Writer, so that calls chain.
type Writer struct {
	Buf       []byte
	FullPages [][]byte // the text before Buf, if Paginate has set any aside
	Options   WriterOptions
	Aliases   Aliaser // may be nil

	distinct  numbering[*DistinctAttr]
	resources numbering[*Resource]
}

// String returns the text so far. After Paginate, call Pages instead.
func (w *Writer) String() string { return string(w.Buf) }

// Write implements io.Writer, and never fails.
func (w *Writer) Write(p []byte) (int, error) {
	w.Buf = append(w.Buf, p...)
	return len(p), nil
}

// Reserve makes room for n more bytes. It at least doubles the buffer, where append
// would copy a large one again after each quarter.
func (w *Writer) Reserve(n int) *Writer {
	if cap(w.Buf)-len(w.Buf) < n {
		w.Buf = append(make([]byte, 0, 2*len(w.Buf)+n+16), w.Buf...)
	}
	return w
}

// Paginate makes room for a line. If Buf is large and nearly full, it is set aside for a new one,
// so that a long text is never copied to grow.
func (w *Writer) Paginate() *Writer {
	const line, page = 256, 1 << 17
	if len(w.Buf) >= page || len(w.Buf) >= page/2 && cap(w.Buf)-len(w.Buf) < page/16 { // a deep nest has lines that long
		w.FullPages, w.Buf = append(w.FullPages, w.Buf), make([]byte, 0, page)
	}
	return w.Reserve(line)
}

// Pages returns the whole text, in pieces.
func (w *Writer) Pages() [][]byte { return append(w.FullPages, w.Buf) }

// Str writes s as it is.
func (w *Writer) Str(s string) *Writer {
	w.Buf = append(w.Buf, s...)
	return w
}

// Byte writes c as it is.
func (w *Writer) Byte(c byte) *Writer {
	w.Buf = append(w.Buf, c)
	return w
}

// Int writes v in decimal.
func (w *Writer) Int(v int64) *Writer {
	if uint64(v) < 10 {
		return w.Byte('0' + byte(v))
	}
	w.Buf = strconv.AppendInt(w.Buf, v, 10)
	return w
}

// Dim writes v in decimal, or "?" if it is Dynamic.
func (w *Writer) Dim(v int64) *Writer {
	if v == Dynamic {
		return w.Byte('?')
	}
	return w.Int(v)
}

// Comma writes the separator that goes before item i of a list.
func (w *Writer) Comma(i int) *Writer {
	if i > 0 {
		w.Buf = append(w.Buf, ',', ' ')
	}
	return w
}

// Ints writes "1, 2, 3", with "?" for Dynamic.
func (w *Writer) Ints(list []int64) *Writer {
	for i, v := range list {
		w.Comma(i).Dim(v)
	}
	return w
}

// Shape writes "2x?x4".
func (w *Writer) Shape(shape []int64) *Writer {
	for i, size := range shape {
		if i > 0 {
			w.Byte('x')
		}
		w.Dim(size)
	}
	return w
}

// ShapeOf writes "2x?x4xf32", or "f32" for an empty shape.
func (w *Writer) ShapeOf(shape []int64, elem Type) *Writer {
	for _, size := range shape {
		w.Dim(size).Byte('x')
	}
	return w.Type(elem)
}

// Quoted writes s as a string literal.
func (w *Writer) Quoted(s string) *Writer {
	w.Reserve(len(s) + len(s)/4 + 2).Byte('"') // with room for some escapes
	w.Buf = append(ascii.AppendEscaped(w.Buf, s), '"')
	return w
}

// Hex writes two hexadecimal digits for each byte.
func (w *Writer) Hex(data string) *Writer {
	start := len(w.Buf)
	w.Buf = w.Reserve(2 * len(data)).Buf[:start+2*len(data)]
	const share = 64 << 10
	digits := w.Buf[start:]
	parallel.For((len(data)+share-1)/share, func(i int) { putHex(digits[2*share*i:], data[share*i:min(share*(i+1), len(data))]) })
	return w
}

// putHex works on four bytes at a time, since the weights of a model are most of its text.
func putHex(digits []byte, data string) {
	const ones = 0x0101010101010101
	for ; len(data) >= 4; digits, data = digits[8:], data[4:] {
		x := uint64(binary.LittleEndian.Uint32([]byte(data[:4])))
		x = (x | x<<16) & 0x0000FFFF0000FFFF
		x = (x | x<<8) & 0x00FF00FF00FF00FF
		x = (x>>4 | x<<8) & (0x0F * ones) // a digit's value in each byte
		letters := (x + 6*ones) >> 4 & ones
		binary.LittleEndian.PutUint64(digits, x+'0'*ones+('A'-'9'-1)*letters)
	}
	for i := range len(data) {
		digits[2*i], digits[2*i+1] = ascii.HexDigits[data[i]>>4], ascii.HexDigits[data[i]&15]
	}
}

// IsKeyword reports whether s can be written without quotes.
func IsKeyword(s string) bool {
	if s == "" || !ascii.IsLetter(s[0]) && s[0] != '_' {
		return false
	}
	for i := 1; i < len(s); i++ {
		if c := s[i]; !ascii.IsAlnum(c) && c != '_' && c != '$' && c != '.' {
			return false
		}
	}
	return true
}

// KeywordOrString writes s bare if it can be, and quoted otherwise.
func (w *Writer) KeywordOrString(s string) *Writer {
	if IsKeyword(s) {
		return w.Str(s)
	}
	return w.Quoted(s)
}

// SymbolName writes @name.
func (w *Writer) SymbolName(name string) *Writer {
	if name == "" {
		return w.Str("@<<INVALID EMPTY SYMBOL>>")
	}
	return w.Byte('@').KeywordOrString(name)
}

// Type writes t or its alias.
func (w *Writer) Type(t Type) *Writer {
	if t == nil {
		return w.Str("<<NULL TYPE>>")
	}
	if !w.writeAlias(t, printInFull) {
		t.Print(w)
	}
	return w
}

// Types writes "a, b, c".
func (w *Writer) Types(list []Type) *Writer {
	for i, t := range list {
		w.Comma(i).Type(t)
	}
	return w
}

// entity writes e's alias if it has one, and otherwise calls inline.
func (w *Writer) entity(e Entity, inline func(*Writer, Entity)) *Writer {
	if e == nil {
		return w.Str("<<NULL ATTRIBUTE>>")
	}
	if !w.writeAlias(e, inline) {
		inline(w, e)
	}
	return w
}

func (w *Writer) writeAlias(e Entity, inline func(*Writer, Entity)) bool {
	return w.Aliases != nil && e.header().nest.holdsLate && w.Aliases.WriteEntity(e, inline)
}

func printInFull(w *Writer, e Entity) { e.Print(w) }

func printWithoutDefaultType(w *Writer, e Entity) {
	if a, ok := e.(interface{ hasDefaultType() bool }); ok && a.hasDefaultType() {
		printWithoutType(w, e)
	} else {
		e.Print(w)
	}
}

func printWithoutType(w *Writer, e Entity) {
	if a, ok := e.(Untyped); ok {
		a.PrintUntyped(w)
	} else {
		e.Print(w)
	}
}

// printStripped falls back on the full form if the stripped one is empty.
func printStripped(w *Writer, e Entity) {
	start := len(w.Buf)
	if a, ok := e.(Stripped); ok {
		a.PrintStripped(w)
	}
	if len(w.Buf) == start {
		e.Print(w)
	}
}

// Attr writes a or its alias.
func (w *Writer) Attr(a Attr) *Writer { return w.entity(a, printInFull) }

// Attrs writes "a, b, c".
func (w *Writer) Attrs(list []Attr) *Writer {
	for i, a := range list {
		w.Comma(i).Attr(a)
	}
	return w
}

// attrMayElideType is Attr without the ": i64" or ": f64" that a parser assumes.
func (w *Writer) attrMayElideType(a Attr) *Writer { return w.entity(a, printWithoutDefaultType) }

// AttrWithoutType is Attr without any ": type".
func (w *Writer) AttrWithoutType(a Attr) *Writer { return w.entity(a, printWithoutType) }

// Stripped writes e's alias, or else its [Stripped] form, or else its full form.
func (w *Writer) Stripped(e Entity) *Writer { return w.entity(e, printStripped) }

// dialectSymbol writes a dialect's type (sigil '!') or attribute ('#') from the
// text of its body, as !dialect.body where that parses and !dialect<body> otherwise.
func (w *Writer) dialectSymbol(sigil byte, dialect, body string) *Writer {
	w.Byte(sigil).Str(dialect)
	i := 0
	for i < len(body) && (ascii.IsAlnum(body[i]) || body[i] == '.' || body[i] == '_') {
		i++
	}
	pretty := i > 0 && ascii.IsLetter(body[0]) && (i == len(body) || body[i] == '<' && body[len(body)-1] == '>')
	if pretty || strings.HasSuffix(body, "-") { // a closing '>' would make an arrow
		return w.Byte('.').Str(body)
	}
	return w.Byte('<').Str(body).Byte('>')
}
