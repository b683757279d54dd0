package gamefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/saddle/saddle/games"
)

const wide = "1 2 3; 4 5 6"

var npySamples = []sample{
	{name: "float64", file: array("<f8", "False", "(2, 3)", []float64{1, 2, 3, 4, 5, 6}), want: wide},
	{name: "big-endian", file: array(">i4", "False", "(2, 3)", []int32{1, 2, 3, 4, 5, 6}), want: wide},
	{name: "Fortran order", file: array("<f4", "True", "(2L, 3L)", []float32{1, 4, 2, 5, 3, 6}), want: wide},
	{name: "bytes", file: array("|i1", "False", "(1, 2)", []int8{-128, 127}), want: "-128 127"},
	{name: "booleans", file: array("|b1", "False", "(1, 2)", []bool{true, false}), want: "1 0"},
	{name: "halves", file: array("<f2", "False", "(1, 3)", []uint16{0xc100, 0x7bff, 1}), want: "-2.5 65504 5.960464477539063e-08"},
	{name: "long integers", file: array("<u8", "True", "(2, 2)", []uint64{1<<53 + 1, 2, 3, math.MaxUint64}), want: "9007199254740993 3; 2 18446744073709551615"},
	{name: "cut off", file: array("<f8", "False", "(20, 30)", []float64{1}), want: "!promises 4800 bytes…holds 8"},
	{name: "overflowing shape", file: array("<f8", "False", "(4294967296, 4294967296)", []float64{}), want: "!more than any file"},
	{name: "two arrays", file: array("<f8", "False", "(1, 1)", []float64{1, 2}), want: "!8 bytes follow"},
	{name: "vector", file: array("<f8", "False", "(1,)", []float64{1}), want: "!two dimensions"},
	{name: "no rows", file: array("<f8", "False", "(0, 3)", []float64{}), want: "!0×3"},
	{name: "objects", file: array("|O", "False", "(1, 1)", []float64{1}), want: `!"|O"`},
	{name: "complex", file: array("<c16", "False", "(1, 1)", []float64{1, 2}), want: `!"<c16"`},
	{name: "text", file: "1,2\n", want: "!signature…--from"},
}

func TestNPY(t *testing.T) { check(t, "game.npy", npySamples) }

func TestLongDouble(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the type is that of x86")
	}
	check(t, "game.npy", []sample{{name: "x86", file: array("<f16", "False", "(1, 2)", []uint64{0xa << 60, 0x7777c000, 0, 0}), want: "-2.5 0"}})
}

func TestLargeArraysInEveryLayout(t *testing.T) {
	const rows, columns = 450, 333 // several blocks, and tiles that are cut short
	byRow, byColumn := make([]float64, rows*columns), make([]float64, rows*columns)
	for k := range byRow {
		byRow[k], byColumn[k%columns*rows+k/columns] = float64(k), float64(k)
	}
	for _, dtype := range []string{"<f8", ">f8"} {
		for fortran, data := range map[string][]float64{"False": byRow, "True": byColumn} {
			f, err := Read(save(t, t.TempDir(), "a.npy", array(dtype, fortran, "(450, 333)", data)), Options{Map: true})
			if err != nil {
				t.Fatal(err)
			}
			for k, want := range byRow {
				if got := f.Game.Payoffs.(games.Matrix).At(k/columns, k%columns); got != want {
					t.Fatalf("%s, Fortran %s: element %d is %v", dtype, fortran, k, got)
				}
			}
			f.Close()
		}
	}
}

func TestNaNInAnArrayIsNotWritten(t *testing.T) {
	dir := t.TempDir()
	f, err := Read(save(t, dir, "a.npy", array("<f2", "False", "(1, 2)", []uint16{0, 0x7e00})), Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.Write(dir+"/a.csv", "")
	if e, ok := errors.AsType[*games.PayoffError](err); !ok || e.Column != 1 {
		t.Errorf("got %v", err)
	}
}

// scipy returns a sparse 2×4 .npz file with the given format and further arrays.
func scipy(layout string, arrays ...string) string {
	return zipped(append(arrays, "format.npy", array("|S3", "False", "()", []byte(layout)), "shape.npy", ints(2, 4))...)
}

func int32s(values ...int32) string {
	return array("<i4", "False", fmt.Sprintf("(%d,)", len(values)), values)
}

func ints(values ...int64) string {
	return array("<i8", "False", fmt.Sprintf("(%d,)", len(values)), values)
}

func TestNPZ(t *testing.T) {
	const want = "0 5 0 0; 7 0 6 0"
	dense := array("<i8", "False", "(2, 3)", []int64{1, 2, 3, 4, 5, 6})
	check(t, "game.npz", []sample{
		{name: "csr", file: scipy("csr", "data.npy", ints(5, 6, 7), "indices.npy", ints(1, 2, 0), "indptr.npy", ints(0, 1, 3)), want: want},
		{name: "csc", file: scipy("csc", "data.npy", ints(7, 5, 6), "indices.npy", ints(1, 0, 1), "indptr.npy", ints(0, 1, 2, 3, 3)), want: want},
		{name: "csc in int32", file: scipy("csc", "data.npy", int32s(7, 5, 6), "indices.npy", int32s(1, 0, 1), "indptr.npy", int32s(0, 1, 2, 3, 3)), want: want},
		{name: "csr out of order", file: scipy("csr", "data.npy", int32s(5, 2, 7, 4), "indices.npy", int32s(1, 2, 0, 2), "indptr.npy", int32s(0, 1, 4)), want: want},
		{name: "csr outside", file: scipy("csr", "data.npy", int32s(5), "indices.npy", int32s(4), "indptr.npy", int32s(0, 1, 1)), want: "!outside the 2×4"},
		{name: "coo with repeats", file: scipy("coo", "data.npy", ints(5, 3, 6, 4), "row.npy", ints(0, 1, 1, 1), "col.npy", ints(1, 0, 2, 0)), want: want},
		{name: "dia", want: want, file: scipy("dia", "offsets.npy", ints(-1, 1),
			"data.npy", array("<i8", "False", "(2, 3)", []int64{7, 9, 9, 9, 5, 6}))},
		{name: "bsr", want: want, file: scipy("bsr", "indices.npy", ints(0, 0, 1), "indptr.npy", ints(0, 1, 3),
			"data.npy", array("<i8", "False", "(3, 1, 2)", []int64{0, 5, 7, 0, 6, 0}))},
		{name: "outside", file: scipy("coo", "data.npy", ints(5), "row.npy", ints(2), "col.npy", ints(1)), want: "!outside the 2×4"},
		{name: "bad pointers", file: scipy("csr", "data.npy", ints(5), "indices.npy", ints(1), "indptr.npy", ints(0, 9, 1)), want: "!indptr"},
		{name: "bad pointers in int32", file: scipy("csr", "data.npy", int32s(5), "indices.npy", int32s(1), "indptr.npy", int32s(0, 9, 1)), want: "!indptr"},
		{name: "missing array", file: scipy("coo", "data.npy", ints(5)), want: `!"row"…missing`},
		{name: "dense", file: zipped("arr_0.npy", dense), want: wide},
		{name: "two dense", file: zipped("A.npy", dense, "B.npy", dense), want: `!--sheet 2  "B"`},
	})
}

var mtxSamples = []sample{
	{name: "a short header", file: "%%MatrixMarket matrix\n1 1\n1\n", want: "!line 1…header such as"},
	{name: "a short size", file: "%%MatrixMarket matrix coordinate real general\n2 2\n", want: "!line 2…rows, columns and entries"},
	{name: "symmetric and not square", file: "%%MatrixMarket matrix array real symmetric\n2 3\n1\n", want: "!line 2…square"},
	{name: "too many promised", file: "%%MatrixMarket matrix coordinate real general\n2 2 400\n1 1 1\n", want: "!line 2…400 entries"},
	{name: "array", file: "%%MatrixMarket matrix array integer general\n% a remark\n2 3\n1\n4\n2\n5\n3\n6\n", want: wide},
	{name: "symmetric array", file: "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n", want: "1 2; 2 3"},
	{name: "skew array", file: "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n-2\n0.1\n", want: "0 -1 2; 1 0 -0.1; -2 0.1 0"},
	{name: "repeats", file: "%%MatrixMarket matrix coordinate real general\r\n1 2 2\r\n1 2 0.1\r\n1  2\t0.2\r\n", want: "0 0.3"},
	{name: "skew", file: "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 3\n", want: "0 -3; 3 0"},
	{name: "pattern", file: "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n", want: "1 1; 1 0"},
	{name: "complex", file: "%%MatrixMarket matrix array complex general\n1 1\n1 2\n", want: "!line 1…complex"},
	{name: "outside", file: "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 3 1\n", want: "!line 3: field 2"},
	{name: "NaN", file: "%%MatrixMarket matrix array real general\n1 1\nnan\n", want: "!line 3: field 1"},
	{name: "too few", file: "%%MatrixMarket matrix array real general\n30000 30000\n1\n", want: "!line 2…promises"},
	{name: "too many", file: "%%MatrixMarket matrix array real general\n1 1\n1\n2\n", want: "!line 4…more entries"},
}

func TestMatrixMarket(t *testing.T) { check(t, "game", mtxSamples) }

const nfgHead = `NFG 1 R "A game" { "Us" "Them" } `

var nfgSamples = []sample{
	{name: "payoffs", file: nfgHead + "{ 2 3 }\n1 -1 4 -4 2 -2 5 -5 3 -3 6 -6", want: wide},
	{name: "outcomes", file: nfgHead + `{ { "a" "b" } { "x" "" } } "a remark" { { "" 1/3, -1/3 } { "w" .1 -.1 } } 2 0 1 2`, want: "[a,b][x,2] 0.1 1/3; 0 0.1"},
	{name: "constant sum", file: nfgHead + "{ 1 2 } 1/3 2/3 0.9 0.1", want: "1/3 0.9", note: "add up to 1"},
	{name: "empty outcome breaks the sum", file: nfgHead + `{ 1 2 } { { "" 1 1 } } 1 0`, want: "!between 0…and 2"},
	{name: "three players", file: `NFG 1 R "" { "a" "b" "c" } { 1 1 1 } 0 0 0`, want: "!3 players"},
	{name: "unknown outcome", file: nfgHead + "{ 1 1 } { }\n4", want: "!outcome 4, in line 2"},
	{name: "cut off", file: nfgHead + "{ 2 2 }\n1 -1 2", want: "!line 2…cut off"},
	{name: "too long", file: nfgHead + "{ 1 1 }\n1 -1\n2 -2", want: "!line 3…end of the file"},
	{name: "empty promise", file: nfgHead + "{ 30000 30000 } 1 -1", want: "!promises"},
}

func TestNFG(t *testing.T) { check(t, "game", nfgSamples) }

var jsonSamples = []sample{
	{name: "matrix", file: "[[1, -2],\n [3.5, 4]]", want: plain},
	{name: "labels", file: `{"payoffs": [[1, "-4/2"], [3.5, 4]], "row": {"labels": ["a", "b"]}, "column": {"labels": ["x", "y"]}}`, want: labelled},
	{name: "labels in the matrix", file: `[["", "x", "y"], ["a", 1, -2], ["b", 3.5, 4]]`, want: labelled},
	{name: "ragged", file: "[[1, 2], [3]]", want: "!row 2, entry 2"},
	{name: "null", file: `{"payoffs": [[null, 2], [3, 4]]}`, want: `!"payoffs"…row 1, entry 1…--blank`},
	{name: "row of blanks", file: "[[null, null], [3]]", opts: Options{Labels: "both"}, want: "!no payoffs"},
	{name: "true", file: "[[true, false], [1, 2]]", want: "!row 1, entry 1"},
	{name: "three dimensions", file: "[[[1, -1], [2, -2]], [[1, -1], [2, -2]]]", want: "!row 1, entry 1…list"},
	{name: "cut off", file: "\n{\"payoffs\": [[1, 2]", want: "!line 2…cut off"},
	{name: "two values", file: "[[1]]\n[[2]]", want: "!line 2…end of the file"},
	{name: "no payoffs", file: `{"row": {}}`, want: `!"payoffs" is missing`},
	{name: "unknown key", file: "{\"payoffs\": [[1]],\n\"row\": {\"set\": \"ball\", \"raduis\": 2}}", want: `!line 2, key "row.raduis"…radius`},
	{name: "repeated key", file: `{"payoffs": [[1]], "payoffs": [[2]]}`, want: `!"payoffs"…twice`},
	{name: "unknown set", file: `{"payoffs": [[1]], "column": {"set": "cube"}}`, want: `!"column.set"…"cube"…box`},
	{name: "key of another set", file: `{"payoffs": [[1]], "row": {"radius": 2}}`, want: `!"row.radius"…simplex`},
	{name: "negative radius", file: `{"payoffs": [[1]], "row": {"set": "l1-ball", "radius": -2}}`, want: `!"row.radius"…-2`},
	{name: "wrong length", file: `{"payoffs": [[1, 2]], "column": {"linear": [1]}}`, want: `!"column.linear"…length 1…2 columns`},
	{name: "empty box", file: `{"payoffs": [[1]], "row": {"set": "box", "lower": 2, "upper": 1}}`, want: `!"row.lower"`},
	{name: "a word for a limit", file: `{"payoffs": [[1]], "row": {"set": "box", "lower": 2, "upper": "none"}}`, want: `!"row.upper"`},
	{name: "missing file", file: `{"payoffs": "none.npy"}`, want: `!"payoffs"…"none.npy"`},
	{name: "file elsewhere", file: `{"payoffs": "../a.csv"}`, want: `!"payoffs"…folder`},
	{name: "split by pandas", file: `{"columns":["x","y"],"index":["a","b"],"data":[[1,-2],[3.5,4]]}`, want: labelled},
	{name: "numbered by pandas", file: `{"columns":[0,1],"index":[0,1],"data":[[1,-2],[3.5,4]]}`, want: "[0,1][0,1] " + plain},
	{name: "split with no index", file: `{"columns":[0,1],"data":[[1,-2],[3.5,4]]}`, want: plain},
	{name: "a split log", file: `{"columns":["winner","loser"],"index":[0],"data":[["a","b"]]}`, want: "[a,b][a,b] 0.5 1; 0 0.5", note: "match log"},
	{name: "a short index", file: `{"columns":["x"],"index":["a"],"data":[[1],[2]]}`, want: `!"index"…1 labels for 2 rows`},
	{name: "a plural is no frame", file: `{"columns":{"set":"ball"},"payoffs":[[1]]}`, want: `!key "columns"…one of payoffs`},
	{name: "nested objects", file: `{"x":{"a":1,"b":3.5},"y":{"a":-2,"b":4}}`, want: `!"x"…--labels columns…--labels rows`},
	{name: "an object of columns", file: `{"x":{"a":1,"b":3.5},"y":{"b":4,"a":-2}}`, opts: Options{Labels: "columns"}, want: labelled},
	{name: "an object of rows", file: `{"a":{"x":1,"y":-2},"b":{"x":3.5,"y":4}}`, opts: Options{Labels: "rows"}, want: labelled},
	{name: "pandas' log", file: `{"winner":{"0":"a","1":"a","2":"b","3":"a"},"loser":{"0":"b","1":"b","2":"a","3":"b"}}`, want: "[a,b][a,b] 0.5 0.75; 0.25 0.5", note: "match log"},
	{name: "pandas' numbered columns", file: `{"0":{"a":1,"b":3.5},"1":{"a":-2,"b":4}}`, want: "!--labels columns…--labels rows"},
	{name: "objects with nothing in them", file: `{"x":{},"y":{}}`, want: "!empty"},
	{name: "names itself", file: `{"payoffs": "game.json"}`, want: "!cannot name another"},
}

func TestJSON(t *testing.T) { check(t, "game.json", jsonSamples) }

func TestBilinearGameSurvivesWriting(t *testing.T) {
	for players, want := range map[string][2]games.Player{
		`"row": {"set": "ball", "radius": 2, "center": [0, 1], "linear": [1, 0]}, "column": {"set": "box", "lower": -1, "upper": [1, 2]}`: {
			{Set: games.Ball{C: []float64{0, 1}, R: 2}, Linear: []float64{1, 0}},
			{Set: games.Box{Lower: []float64{-1, -1}, Upper: []float64{1, 2}}},
		},
		`"row": {"set": "l1-ball"}, "column": {"set": "free", "name": "Them"}`: {{Set: games.NewL1Ball(2, 1)}, {Set: games.Free(2), Name: "Them"}},
	} {
		dir := t.TempDir()
		save(t, dir, "a.csv", "1,-2\n3.5,4\n")
		path := save(t, dir, "game.json", `{"payoffs": "a.csv", "minimize": true, `+players+"}")
		for range 2 {
			f, err := Read(path, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if g := f.Game; show(g) != plain || !g.Minimize || !reflect.DeepEqual([2]games.Player{g.Row, g.Column}, want) {
				t.Errorf("got %+v; want %+v", g, want)
			}
			if _, err := f.Write(dir+"/a.csv", ""); err == nil {
				t.Error("the sets were dropped to write CSV")
			}
			if _, err := f.Write(path, ""); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func gzipped(text string) string {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	w.Write([]byte(text))
	w.Close()
	return file.String()
}

func TestLongLineStopsTheUnpacking(t *testing.T) {
	megabyte := gzipped(strings.Repeat("1,", 1<<19))
	padding := gzipped("1,") // so that the file is not refused for how much it grows
	file := strings.Repeat(megabyte+strings.Repeat(padding, 100), 260) + "damage that is never reached"
	check(t, "game.csv.gz", []sample{{name: "one line", file: file, want: "!a line is longer"}})
}

func TestCompressedFiles(t *testing.T) {
	bomb := []byte(zipped("a.npy", "small"))
	binary.LittleEndian.PutUint32(bomb[bytes.Index(bomb, []byte("PK\x01\x02"))+24:], 1<<31) // the member's stated size
	check(t, "game.csv.gz", []sample{
		{name: "gzip", file: gzipped("1,-2\n3.5,4\n"), want: plain},
		{name: "gzip in two parts", file: gzipped("1,-2\n") + gzipped("3.5,4\n"), want: plain},
		{name: "gzip cut off", file: gzipped("1,-2\n3.5,4\n")[:25], want: "!cut off"},
		{name: "zip that would grow too large", file: string(bomb), want: "!limit of 256 MiB"},
	})
}
