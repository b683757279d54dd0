package view

import (
	"context"
	"fmt"
)

// Rehearse edits a small chart and throws the screens away. A browser compiles each function
// of WebAssembly when it is first called, which would otherwise delay the user's first edit.
func Rehearse() {
	const size = 12
	f := Form{Fields: map[string]string{}}
	for i := range size {
		for j := range size {
			f.Data = fmt.Appendf(f.Data, "%d ", 50+(i*i*7+j*3)%19-(j*j*7+i*3)%19)
		}
		f.Data = append(f.Data, '\n')
	}
	var session Session
	show := func() Screen { return session.Answer(context.Background(), f, func(string) {}) }
	before := show()
	f.Edits = []Edit{{session.latest.table.textsAt(place{0, 1}).name, "25"}}
	show().JSON(before.Parts)
}
