// Package layers holds the tests of the project's architecture.
package layers

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/saddle/saddle/"

// layers lists the packages from the bottom up. None may depend on a later
// line, directly or through an internal helper, which need not be listed.
// "games/" stands for the public packages under games.
var layers = [][]string{
	{"internal/parallel"},
	{"internal/kernel"},
	{"games", "internal/pivot", "internal/ldl"},
	{"duality", "internal/treelayout"},
	{"players"},
	{"dynamics"},
	{"solve"},
	{"exact", "equilibria"},
	{"counts", "field", "explain"},
	{"rank"},
	{"games/"},
	{"cmd/internal/report"},
	{"cmd/internal/answer", "cmd/internal/compare"},
	{"cmd/internal/figure"},
	{"cmd/internal/request", "cmd/internal/plots"},
	{"cmd/internal/worker"},
	{"cmd/page/bundle", "cmd/page/internal/view"},
	{"cmd/saddle"},
}

// layerOf returns −1 for a package that is not listed.
func layerOf(path string) int {
	name, ours := strings.CutPrefix(path, module)
	if strings.HasPrefix(name, "games/") && !strings.HasPrefix(name, "games/internal/") {
		name = "games/"
	}
	return slices.IndexFunc(layers, func(names []string) bool { return ours && slices.Contains(names, name) })
}

// dependencies returns all that each of the module's packages links.
func dependencies(t *testing.T) map[string][]string {
	// The test cache cannot see what go list reads. Reading the folders here makes it rerun after any edit.
	if err := filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	all := make(map[string][]string)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		all[paths[0]] = paths[1:]
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	for path, linked := range dependencies(t) {
		layer := layerOf(path)
		if layer < 0 {
			if !strings.Contains(path, "/internal/") {
				t.Errorf("%s is public and has no layer", path)
			}
			continue
		}
		for _, dependency := range linked {
			if layerOf(dependency) > layer {
				t.Errorf("%s depends on %s, which is in a later layer", path, dependency)
			}
		}
	}
}

// What knows of games belongs under the package that owns it.
func TestSharedPackagesKnowNothingOfGames(t *testing.T) {
	excepted := []string{"gametest", "treetest", "treelayout"} // fixtures, and a helper of three public packages
	for path, linked := range dependencies(t) {
		name, shared := strings.CutPrefix(path, module+"internal/")
		if !shared || slices.Contains(excepted, name) {
			continue
		}
		for _, dependency := range linked {
			if strings.HasPrefix(dependency, module) && !strings.HasPrefix(dependency, module+"internal/") {
				t.Errorf("%s depends on %s", path, dependency)
			}
		}
	}
}

// A program that only solves links gonum and CPU detection: no spreadsheet, plotting or network code.
func TestSolveLinksLittle(t *testing.T) {
	allowed := []string{module, "gonum.org/v1/gonum/", "golang.org/x/sys/"}
	linked := dependencies(t)[module+"solve"]
	if len(linked) == 0 {
		t.Fatal("go list found no package solve")
	}
	for _, path := range linked {
		root, _, _ := strings.Cut(path, "/")
		standard := !strings.Contains(root, ".")
		if standard && slices.Contains([]string{"net", "image", "archive"}, root) ||
			!standard && !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
			t.Errorf("solve links %s", path)
		}
	}
}

// A front that draws nothing and has no flags need not link the code for either.
func TestRequestsLinkNoPlotsOrFlags(t *testing.T) {
	linked := dependencies(t)[module+"cmd/internal/request"]
	if len(linked) == 0 {
		t.Fatal("go list found no package request")
	}
	for _, path := range linked {
		if strings.HasPrefix(path, "gonum.org/v1/plot") || strings.HasPrefix(path, "github.com/spf13/") || path == "os/signal" {
			t.Errorf("request links %s", path)
		}
	}
}

// net/http would add to every start of the command.
func TestTheCommandLinksNoHTTP(t *testing.T) {
	if linked := dependencies(t)[module+"cmd/saddle"]; len(linked) == 0 || slices.Contains(linked, "net/http") {
		t.Errorf("the command links %v", linked)
	}
}
