package logtable

import (
	"cmp"
	"strings"

	"github.com/saddle/saddle/games/internal/format"
	"github.com/saddle/saddle/games/internal/heading"
	"github.com/saddle/saddle/games/matchlog"
	"github.com/saddle/saddle/internal/label"
)

// An entry is one who played, under the first spelling of the name.
type entry struct {
	name            string
	absent, dropped bool // it stands for no rival; the caller leaves it out
	entered         bool
	number          int // in the log
}

func (e *entry) enter(log *matchlog.Log) (err error) {
	if !e.entered {
		e.number, err = log.Enter(e.name)
		e.entered = true
	}
	return err
}

// A roster finds the entry for each way that a name is written.
type roster struct {
	known, byKey map[string]*entry
	example      string // of two spellings
	byes         bool   // a name such as "(bye)" stands for no rival
}

func (r *reader) newRoster() *roster {
	s := &roster{known: map[string]*entry{}, byKey: map[string]*entry{"": {absent: true}, "-": {absent: true}}}
	s.byes = !r.some(func(cells []string) bool { // Bye may be someone's name
		lead := r.results[0].read(cells).lead(r.results[0])
		return lead > 0 && namesNobody(cells[r.names.columns[0]]) || lead < 0 && namesNobody(cells[r.names.columns[1]])
	})
	for _, name := range r.Drop {
		s.byKey[label.Key(name)] = &entry{dropped: true}
	}
	return s
}

func (s *roster) entry(name string) *entry {
	e := s.known[name]
	if e == nil {
		key := label.Key(name)
		e = cmp.Or(s.byKey[key], &entry{absent: s.byes && namesNobody(name)})
		if s.known[name], s.byKey[key], e.name = e, e, cmp.Or(e.name, name); e.name != name && !e.absent && s.example == "" {
			s.example = format.Quote(e.name) + " and " + format.Quote(name)
		}
	}
	return e
}

func namesNobody(name string) bool {
	return heading.Is(strings.ToLower(strings.ReplaceAll(strings.Trim(name, "()[]<>-*. "), " ", "")), "bye noopponent")
}
