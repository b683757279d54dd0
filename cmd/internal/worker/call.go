package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/saddle/saddle/cmd/internal/answer"
	"github.com/saddle/saddle/cmd/internal/plots"
	"github.com/saddle/saddle/cmd/internal/request"
)

// A call is a command with its options.
type call struct {
	Command string                     `json:"command"`
	Options map[string]json.RawMessage `json:"options"`
	Game    string                     `json:"game"`   // one of the Files, or else a path
	Files   map[string][2]int          `json:"files"`  // where each begins and ends in the body
	Folder  string                     `json:"folder"` // the caller's, which paths start from
}

func (w *Worker) call(ctx context.Context, f frame) (frame, error) {
	var c call
	if err := json.Unmarshal(f.text, &c); err != nil {
		return frame{}, err
	}
	o, err := newOrder(c.Command, c.Options)
	if err != nil {
		return frame{}, err
	}
	if o.Plot {
		if err := plots.CheckName(o.front.Plot); err != nil {
			return frame{}, fmt.Errorf("--plot: %w", err)
		}
	}
	if c.Folder != "" {
		if err := os.Chdir(c.Folder); err != nil {
			return frame{}, err
		}
		defer os.Chdir(string(os.PathSeparator)) // a folder that is in use cannot always be removed
	}
	defer limitThreads(o.front.Threads)()
	c.locate(&o.Game, f.body)
	if f.kind == readKind {
		return readPayoffs(ctx, o.Request)
	}

	r := new(reply)
	d, err := request.Do(ctx, o.Request, r)
	if d == nil && request.KindOf(err) != request.Inaccurate {
		return frame{}, err
	}
	if err != nil {
		r.Shortfall = safeLines(err.Error())
	}
	if d != nil && o.Plot {
		if err := w.SavePlot(o.front.Plot, d); err != nil {
			return frame{}, err
		}
	}
	if stack, ok := d.(*answer.Stack); ok {
		return r.withStack(stack.Results)
	}
	r.Answer = d
	return r.printing(d)
}

// locate tells g where the game is, and the files that it names.
func (c *call) locate(g *request.Game, body []byte) {
	g.Path = notStandardInput(c.Game)
	if span, ok := c.Files[c.Game]; ok {
		g.Data = body[span[0]:span[1]]
		g.Neighbour = func(name string) ([]byte, error) {
			if span, ok := c.Files[name]; ok {
				return body[span[0]:span[1]], nil
			}
			return os.ReadFile(name)
		}
	}
}
