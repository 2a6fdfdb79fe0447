package syntax

import (
	"math"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// A large file is mostly a list of functions, which share nothing but its aliases. So it is cut
// before lines that start as the last function did, and the pieces are read in parallel. The cuts are
// only guesses. A piece is accepted if it reads just as it would in turn; any other is read again, by
// the one parser that reports errors.

// pieceSize is the least length of a piece, in bytes.
const pieceSize = 16 << 10

// A piece is some whole operations.
type piece struct {
	from       inherited
	start, end Pos

	ops    *ir.Block // nil unless it has been read and accepted
	totals totals
}

// appendOperation consumes at least one operation, and adds all that it consumes to b.
func (p *Parser) appendOperation(b *ir.Block) {
	first := p.tok
	op := p.operation()
	b.Insert(op, nil)
	if op.Has(ir.Symbol) && p.canReadAhead() {
		p.readAhead(b, first)
	}
}

func (p *Parser) canReadAhead() bool {
	rest := len(p.src) - int(p.Pos())
	return rest > 4*pieceSize && p.Pos() >= p.noPieces &&
		p.bindings.Len() == 0 && len(p.forward) == 0 && // a piece would not see a clash with these names
		p.expanded+expansionPerByte*int64(rest) <= p.expansionLimit
}

func (p *Parser) readAhead(b *ir.Block, like Token) {
	pieces := p.cut(like)
	var failed atomic.Bool
	parallel.For(len(pieces), func(i int) {
		if !failed.Load() && !pieces[i].read() {
			failed.Store(true)
		}
	})
	end := p.Pos()
	for _, piece := range pieces {
		if piece.ops == nil {
			break
		}
		b.Splice(piece.ops, nil)
		p.totals = p.plus(piece.totals)
		end = piece.end
	}
	p.Seek(end)
	p.noPieces = end + (Pos(len(p.src))-end)/4 // so a file that never splits is tried only a few times
}

// cut returns pieces from the current token on. Each ends before a line that starts like a token's.
func (p *Parser) cut(like Token) (pieces []piece) {
	before := strings.TrimRight(p.src[:like.Pos], " \t")
	if runtime.GOMAXPROCS(0) == 1 || before != "" && !strings.HasSuffix(before, "\n") {
		return nil
	}
	mark := "\n" + p.src[len(before):like.End()+1]
	from := p.inherited
	for start := p.Pos(); int(start)+pieceSize < len(p.src); {
		at := strings.Index(p.src[start+pieceSize:], mark)
		if at < 0 {
			break
		}
		visible := start + pieceSize + Pos(at+len(mark)) // an operation may look at the token after it
		end := visible - Pos(len(like.Text)+1)
		from.lines.moveTo(p.src, int(start))
		from.src = p.src[:visible]
		from.expansionLimit = expansionPerByte * int64(end-start)
		pieces = append(pieces, piece{from: from, start: start, end: end})
		start = end
	}
	return pieces
}

// read reports whether the piece is accepted.
func (c *piece) read() bool {
	// With no field names, this stops compiling when a field is added outside the groups.
	p := &Parser{c.from, scratch{noPieces: math.MaxInt}, totals{}, definitions{}}
	ops := ir.NewBlock()
	ok := p.catch(true, func() {
		for p.Seek(c.start); p.Pos() < c.end; {
			ops.Insert(p.operation(), nil)
		}
	})
	if !ok || p.Pos() != c.end || !p.hasNoDefinitions() {
		return false
	}
	c.ops, c.totals = ops, p.totals
	return true
}

// hasNoDefinitions goes by the zero value, so that it covers any field that is added.
func (d definitions) hasNoDefinitions() bool {
	// These two keep their memory when they have been emptied.
	if d.bindings.Len() == 0 {
		d.bindings = hashstack.Stack[binding]{}
	}
	if len(d.forward) == 0 {
		d.forward = nil
	}
	return reflect.ValueOf(d).IsZero()
}
