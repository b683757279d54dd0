//go:build js && wasm

// Command page is the Go side of the page, which runs as WebAssembly in a worker.
// It gives web/worker.js four functions, and posts its replies to web/core.js.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"github.com/saddle/saddle/cmd/page/internal/view"
)

func main() {
	debug.SetGCPercent(400)       // with one thread, a collection delays the answer
	debug.SetMemoryLimit(2 << 30) // half of what WebAssembly can address

	var session view.Session
	var sent view.Parts
	stop := func() {}
	export("answer", func(args []js.Value) {
		var form view.Form
		must(json.Unmarshal([]byte(args[0].String()), &form))
		form.Data = make([]byte, args[1].Length())
		js.CopyBytesToGo(form.Data, args[1])
		var ctx context.Context
		ctx, stop = context.WithCancel(context.Background())
		go func() { // a function that JavaScript calls may not wait
			defer stop()
			screen := session.Answer(ctx, form, func(text string) { post("progress", text) })
			post("screen", string(screen.JSON(sent)))
			sent = screen.Parts
		}()
	})
	export("stop", func([]js.Value) { stop() })
	export("save", func(args []js.Value) {
		name, text, err := session.Save(args[0].String())
		must(err)
		post("file", map[string]any{"name": name, "text": text})
	})
	export("share", func([]js.Value) {
		shared, err := json.Marshal(session.Share())
		must(err)
		post("shared", string(shared))
	})
	select {}
}

func export(name string, f func([]js.Value)) {
	js.Global().Get("core").Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	}))
}

func post(kind string, value any) { js.Global().Call("postMessage", map[string]any{kind: value}) }

// must ends the program on a fault of its own. The page then says so, and starts another.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
