package gamefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/saddle/saddle/games"
	"github.com/saddle/saddle/games/ask"
)

const cycle = "[a,b,c][a,b,c] 50 40 55; 60 50 45; 45 55 50"

var evidenceSamples = []sample{
	// Syntax.
	{name: "R's short header", file: "x\ty\n1\t1\t-2\n2\t3.5\t4\n", want: "[1,2][x,y] " + plain, note: "2 numbers"},
	{name: "quoted row names", file: "\"7\" 1 -2\n\"3\" 3.5 4\n", want: "[7,3][] " + plain, note: "2 numbers"},
	{name: "quoted headings", file: "\"7\",\"3\"\n1,-2\n3.5,4\n", want: "[][7,3] " + plain, note: "2 numbers"},
	{name: "every cell quoted", file: "\"1\",\"-2\"\n\"3.5\",\"4\"\n", want: plain},
	{name: "R's escape", file: "\"x\" \"y\"\n\"a \\\"b\\\"\" 1 -2\n\"c\" 3.5 4\n", want: `[a "b",c][x,y] ` + plain},
	{name: "numbers above a rule", file: "| 0 | 1 |\n|--:|--:|\n| 1 | -2 |\n| 3.5 | 4 |", want: "[][0,1] " + plain, note: "2 numbers"},
	{name: "a bar in the line above", file: "Pick a | b:\n| |x|y|\n|-|-|-|\n|a|1|-2|\n|b|3.5|4|\n", want: labelled},
	{name: "numbers as keys", file: `[{"0":1,"1":-2},{"1":4,"0":3.5}]`, want: "[][0,1] " + plain, note: "2 numbers"},
	{name: "a late key", file: `[{"x":1},{"x":3.5,"y":4}]`, opts: Options{Blank: "-2"}, want: "[][x,y] " + plain, note: "filled"},

	// As people type.
	{name: "rough figures", file: ",x,y\na,~1,-2\nb,3½,≈4\n", want: labelled},
	{name: "thousands and millions", file: ",x,y\na,1.2k,-950\nb,$2M,-$3K\n", want: "[a,b][x,y] 1200 -950; 2000000 -3000", note: "thousands"},
	{name: "intervals", file: ",x,y\na,60% (55%-65%),35% (30%–40%)\n", want: "[a][x,y] 0.6 0.35", note: "first number"},
	{name: "a double round robin", file: "Player,1,2,3,Points\na,* *,1 1,½ 0,2½\nb,0 0,* *,1 ½,1½\nc,½ 1,0 ½,* *,2\n", want: "[a,b,c][a,b,c] 0.5 1 0.25; 0 0.5 0.75; 0.75 0.25 0.5", note: "records"},
	{name: "the same, run together", file: ",a,b\na,*,1½\nb,0½,*\n", want: "!line 3, field 2…as in 1 ½"},
	{name: "Julia's data frame", file: "julia> df\n2×3 DataFrame\n Row │ plan    x        y\n     │ String  Float64  Int64\n─────┼──────────────\n   1 │ a       1.0      -2\n   2 │ b       3.5       4\n", want: labelled},
	{name: "MATLAB's table", file: "T =\n\n  2×2 table\n\n          x     y\n         ___    __\n\n    a      1    -2\n    b    3.5     4\n", want: labelled},
	{name: "pandas cut short", file: "   p  ...  q\na  1  ... -2\nb  3  ...  4\n\n[2 rows x 9 columns]\n", want: "!line 2, field 3…in full"},
	{name: "pandas' size", file: "     x  y\na  1.0 -2\nb  3.5  4\n\n[2 rows x 2 columns]\n", want: labelled},
	{name: "spaced pairs between tabs", file: "\tx\ty\na\t1, -1\t-2, 2\nb\t3.5, -3.5\t4, -4\n", want: labelled},
	{name: "spaced scores", file: "\ta\tb\na\t5 - 5\t6 - 4\nb\t4 - 6\t5 - 5\n", want: "[a,b][a,b] 5 6; 4 5", note: "add up to 10"},
	{name: "a sign apart from its number", file: "\tx\ty\na\t1\t- 2\nb\t- 3\t4\n", want: `!"- 2" is not a number`},
	{name: "footnotes", file: ",x,y\na,1,-2*\nb,3.5[1],4\n", want: labelled},
	{name: "lettered records", file: ",a,b\na,1W-1L,3W-1L\nb,1W 3L,1W-1L\n", want: "[a,b][a,b] 0.5 0.75; 0.25 0.5", note: "records"},
	{name: "games in words", file: ",x,y\na,50% (8 games),\"25%\n4 games\"\nb,75% (4 games),50% (2 games)\n", want: "[a,b][x,y] 0.5 0.25; 0.75 0.5", note: "first number"},
	{name: "even pairs", file: ",a,b,c\na,=,+1,Even\nb,-1,=,+2\nc,=,-2,=\n", want: "[a,b,c][a,b,c] 0 1 0; -1 0 2; 0 -2 0", note: "even pair has 0"},
	{name: "even, in no chart", file: ",x,y\na,1,=\nb,3.5,4\n", want: "!field 3…--blank"},
	{name: "a blacked-out diagonal", file: ",a,b,c\na,■,40,55\nb,60,xxx,45\nc,45,55,\\\n", want: cycle, note: "diagonal"},
	{name: "labels all round", file: ",x,y,\na,1,-2,a\nb,3.5,4,b\n,x,y,\n", want: labelled, note: "to the right"},
	{name: "a data frame with a column of names", file: "  name x y\n0 a 1 -2\n1 b 3.5 4\n", want: labelled, note: "left of the labels"},
	{name: "a figure beside the first row", file: ",x,y,z,,,\na,1,2,3,,patch,1.2\nb,6,5,4,,,\nc,0,9,1,,,\n", want: "!line 2, field 6"},
	{name: "R's prompt", file: "  x y\na 1 -2\nb 3.5 4\n> ", want: labelled},
	{name: "ratings in a crosstable", file: "Player,Elo,1,2,3\na,2700,*,40,55\nb,2650,60,*,45\nc,2680,45,55,*\n", want: cycle, note: `"Elo"`},

	// Numbers, and not names.
	{name: "a row named Share", file: ",a,b\na,1,-1\nb,-1,1\nShare,2,2\n", want: "[a,b,Share][a,b] 1 -1; -1 1; 2 2", note: "--drop Share"},
	{name: "a mean in one row only", file: ",x,y,Average\na,100,20,60\nb,70,50,10\n", want: "[a,b][x,y,Average] 100 20 60; 70 50 10", note: "--drop Average"},
	{name: "rounded means", file: "vs,x,y,z,Mean\na,1,1,2,1.3\nb,0,0,1,0.3\n", want: "[a,b][x,y,z] 1 1 2; 0 0 1", note: `"Mean"`},
	{name: "means without the mirror", file: "vs,a,b,c,Avg\na,50,40,55,47.5\nb,60,50,45,52.5\nc,45,55,50,50.0\n", want: cycle, note: `"Avg"`},
	{name: "minima and maxima", file: ",x,y,min\na,1,-2,-2\nb,3.5,4,3.5\nmax,3.5,4,\n", want: labelled, note: `"max"`},
	{name: "bets", file: "vs,Min,Half,Max\na,1,5,2\nb,3,0,1\n", want: "[a,b][Min,Half,Max] 1 5 2; 3 0 1"},
	{name: "games beside a sampled chart", file: "vs,a,b,c,Games\na,50,30,65,9\nb,72,50,35,7\nc,33,64,50,8\n",
		want: "[a,b,c][a,b,c] 50 30 65; 72 50 35; 33 64 50", note: `"Games"`},
	{name: "a rival more, as convert writes it", file: ",a,b,d\na,0,1,5\nb,-1,0,6\n", want: "[a,b][a,b,d] 0 1 5; -1 0 6", note: "--drop d"},
	{name: "tiers before the labels", file: "Tier,Deck,a,b\nS,a,1,-2\nS,b,3.5,4\n", want: "[a,b][a,b] " + plain, note: "left of the labels"},
	{name: "a bare matrix that counts up", file: "0,1,2\n0.5,1.5,2.5\n", want: "0 1 2; 0.5 1.5 2.5", note: "--labels columns"},
	{name: "headings of records as strategies", file: ",i,j,value\na,1,2,3\nb,6,5,4\n", want: "[a,b][i,j,value] 1 2 3; 6 5 4"},
	{name: "payoffs around a blank corner", file: ",-2,3\n4,0.25,-6\n-7,8,2\n0,1,5\n", want: "!--labels both…--labels none"},
	{name: "R's header and a tab too many", file: "x\ty\t\n1\t1\t-2\t\n2\t3.5\t4\t\n", want: "[1,2][x,y] " + plain, note: "2 numbers"},
	{name: "a misspelt row in a chart", file: "vs,a,b,c,N\na,0,1,2,9\nb,-1,0,3,9\nk,-2,-3,0,9\n", want: "[a,b,k][a,b,c] 0 1 2; -1 0 3; -2 -3 0", note: `"N"`},
	{name: "three decimals throughout", file: "1.125;2.250\n", want: "1.125 2.25"},
	{name: "three decimals as convert writes them", file: "1.125\t950\n", want: "1.125 950"},
	{name: "the prisoner's dilemma", file: "3,3 0,5\n5,0 1,1\n", want: "!--decimal point…--decimal comma"},
	{name: "the same, as pairs", file: "3,3 0,5\n5,0 1,1\n", opts: Options{Decimal: "point"}, want: "!not constant-sum"},
	{name: "headings merged over both players", file: ",x,,y,\na,1,-1,-2,2\nb,3,-3,4,-4\n", want: "!field 3…no label"},
	{name: "headings over both players", file: ",x,x,y,y\n,Us,Them,Us,Them\na,1,-1,-2,2\nb,3,-3,4,-4\n", want: "!--drop Them"},
	{name: "thousands without quotes", file: "vs,x,y\na,$1,200,-$950\nb,-$300,$2,500\n", want: "!thousands…quotes"},
	{name: "scores at home and away", file: ",a,b\na,-,3-1\nb,1-1,-\n", want: "!single matches"},
	{name: "the same, under abbreviations", file: ",A1,B2\na,-,3-1\nb,1-1,-\n", opts: Options{League: true}, want: "!single matches"},
	{name: "an accountant's losses", file: "$1.00,($2.00)\n$3.50,$4.00\n", want: plain},
	{name: "reais", file: "R$ 1,00;-R$ 2,00\nR$ 3,50;R$ 4,00\n", want: plain, note: "commas"},
	{name: "pandas with named axes", file: "you  x  y\nme\na  1 -2\nb  3.5  4\n", want: labelled, note: "line 2"},
	{name: "tables side by side", file: "1,-2,,-1,2\n3,4,,-3,-4\n", want: "!field 3…one below the other"},
	{name: "wins of single matches", file: "id,left,right,winner\n1,a,b,a\n2,b,a,a\n", opts: Options{Wins: true}, want: "!--wins does not apply"},
	{name: "a payoff in brackets", file: ",x,y\na,1,(2)\nb,3,4\n", want: "!minus sign"},
	{name: "best replies in bold", file: "| |x|y|\n|-|-|-|\n|a|1, -1|-2, **2**|\n|b|**3.5**, **-3.5**|**4**, -4|\n", want: labelled},
	{name: "a sum for a log", file: "id,left,right,winner\n1,a,b,a\n2,b,a,a\n", opts: Options{PairSum: "1"}, want: "!--pair-sum does not apply"},

	{name: "pandas' margins", file: ",x,y,All\na,1,-2,-0.5\nb,3.5,4,3.75\nAll,2.25,1,1.63\n", want: labelled, note: `row "All"`},
	{name: "R's margins", file: ",x,y,rowSums,rowMeans\na,1,-2,-1,-0.5\nb,3.5,4,7.5,3.75\n", want: labelled, note: `"rowMeans"`},
	{name: "the worst case", file: ",x,y,Worst case\na,1,2,1\nb,5,3,3\nc,0,9,0\n", want: "[a,b,c][x,y] 1 2; 5 3; 0 9", note: `"Worst case"`},
	{name: "a pivot table's weighted means", file: "deck,a,b,All\na,0.5,0.7,0.66\nb,0.3,0.5,0.33\nAll,0.38,0.61,0.5\n", want: "[a,b][a,b] 0.5 0.7; 0.3 0.5", note: `row "All"`},
	{name: "both may bet all", file: "vs,x,y,All\nx,1,5,7\ny,3,0,1\nAll,2,1,4\n", want: "[x,y,All][x,y,All] 1 5 7; 3 0 1; 2 1 4"},
	{name: "a bet of all that is always best", file: ",x,y,All\na,1,5,5\nb,3,0,3\n", want: "[a,b][x,y,All] 1 5 5; 3 0 3", note: "--drop All"},
	{name: "a total by chance", file: ",x,y,All in\na,0,-1,-1\nb,0,1,1\n", want: "[a,b][x,y,All in] 0 -1 -1; 0 1 1", note: "--drop"},
	{name: "a mean by chance", file: ",x,y,EV\na,0,0,0\nb,1,0,0\nc,1,2,2\nd,0,1,1\n", want: "[a,b,c,d][x,y,EV] 0 0 0; 1 0 0; 1 2 2; 0 1 1", note: "--drop"},
	{name: "a bet of all", file: "vs,x,y,All\na,1,5,2\nb,3,0,1\n", want: "[a,b][x,y,All] 1 5 2; 3 0 1"},
	{name: "a sum as convert writes it", file: ",x,y,z\na,1,2,3\nb,2,4,6\nc,4,8,12\n", want: "[a,b,c][x,y,z] 1 2 3; 2 4 6; 4 8 12", note: "--drop z"},
	{name: "marked margins", file: "vs,x,y,Row min\na,1,-2,-2\nb,3.5,4,3.5*\nCol max,3.5 (minimax),4,\n", want: labelled, note: `"Col max"`},
	{name: "total war", file: "War,Cold,Total\nCold,1,-2\nTotal,3.5,4\n", want: "[Cold,Total][Cold,Total] " + plain},
	{name: "headings alone", file: "x,y,z\n3,5,1\n9,4,2\n1,1,6\n", want: "[][x,y,z] 3 5 1; 9 4 2; 1 1 6"},
	{name: "printed in even columns", file: "  1 200   5\n  2 300   7\n", want: "1 200 5; 2 300 7"},
	{name: "spaces that can only mark thousands", file: "4 100  25\n30  70\n", want: "4100 25; 30 70"},
	{name: "dollars", file: "\"$1,200\",-$950\n", want: "1200 -950"},
	{name: "a cell that no mark explains", file: "\"1,200\",(950)\n", want: "!field 2…minus sign"},
	{name: "pandas' table", file: `{"schema":{"fields":[]},"data":[{"index":"a","x":1,"y":-2},{"index":"b","x":3.5,"y":4}]}`, want: labelled},
	{name: "a tibble", file: "# A tibble: 2 × 3\n  plan      x     y\n  <chr> <dbl> <dbl>\n1 a       1      -2\n2 b       3.5     4\n", want: labelled, note: "left of the labels"},
	{name: "part of a tibble", file: "      x     y\n  <dbl> <dbl>\n1     1    -2\n2     3     4\n# ℹ 9 more rows\n", want: "!only part"},
	{name: "a mean after the extremes", file: "vs,x,y,Worst,Average\na,1,2,1,1.5\nb,5,3,3,4\nc,0,9,0,4.5\n", want: "[a,b,c][x,y] 1 2; 5 3; 0 9", note: `"Average"`},
	{name: "knitr", file: "##   x  y\n## a 1 -2\n## b 3.5 4\n", want: labelled},

	{name: "a round robin's margins", file: "loser,a,b,c,All\na,0,1,0,1\nb,0,0,1,1\nc,1,0,0,1\nAll,1,1,1,3\n", opts: Options{Wins: true}, want: "[a,b,c][a,b,c] 0.5 1 0; 0 0.5 1; 1 0 0.5", note: `row "All"`},
	{name: "a square crosstab", file: `{"columns":["a","b","All"],"index":["a","b","All"],"data":[[3,1,4],[2,2,4],[5,3,8]]}`, want: "[a,b][a,b] 3 1; 2 2", note: `row "All"`},
	{name: "a named deviation", file: ",x,y,z,std\na,9,10,15,3.214550253664318\nb,19,0,2,10.44030650891055\n", want: "[a,b][x,y,z] 9 10 15; 19 0 2", note: `over the column "std"`},
	{name: "the same, kept", file: ",x,y,z,std\na,1,2,3,1\nb,0,2,4,2\nc,0,3,6,3\n", opts: Options{Labels: "both"}, want: "[a,b,c][x,y,z,std] 1 2 3 1; 0 2 4 2; 0 3 6 3"},
	{name: "a deviation in name only", file: ",x,y,z,std\na,1,2,3,1\nb,0,2,4,2\nc,0,3,6,4\n", want: "[a,b,c][x,y,z,std] 1 2 3 1; 0 2 4 2; 0 3 6 4"},
	{name: "a deviation under another summary's name", file: ",x,y,z,Range\na,1,2,3,1\nb,0,2,4,2\nc,0,3,6,3\n", want: "[a,b,c][x,y,z,Range] 1 2 3 1; 0 2 4 2; 0 3 6 3", note: "--drop Range"},
	{name: "a deviation rounded to a whole", file: ",x,y,SD\na,0,7,4.9\nb,0,10,7.1\nc,0,17,12\n", want: "[a,b,c][x,y] 0 7; 0 10; 0 17", note: `over the column "SD"`},
	{name: "a median and a variance", file: ",x,y,z,median,var\na,1,2,3,2,1\nb,1,3,5,3,4\nc,1,4,7,4,9\n", want: "[a,b,c][x,y,z] 1 2 3; 1 3 5; 1 4 7", note: `over the column "var"`},
	{name: "Spanish extremes", file: ";x;y;Mínimo\na;1;-2;-2\nb;3;4;3\nMáximo;3;4;\n", want: "[a,b][x,y] 1 -2; 3 4", note: `over the row "Máximo"`},
	{name: "pandas' description", file: ",x,y,z\na,1.0,2.0,0.0\nb,3.0,6.0,2.0\nc,5.0,10.0,4.0\ncount,3.0,3.0,3.0\nmean,3.0,6.0,2.0\nstd,2.0,4.0,2.0\nmin,1.0,2.0,0.0\n25%,2.0,4.0,1.0\n50%,3.0,6.0,2.0\n75%,4.0,8.0,3.0\nmax,5.0,10.0,4.0\n", want: "!--drop count…75%"},
	{name: "an answer beside the payoffs", file: ";Left;Right;p\na;3;-1;0.25\nb;-2;5;0.75\nc;0;1;0\n", want: "!--drop p"},
	{name: "a weighted mean beside a chart", file: ",a,b,c,EV\na,50,40,55,46\nb,60,50,45,54\nc,45,55,50,49\n", want: cycle, note: `over the column "EV"`},
	{name: "a crosstable's standings", file: "Name,Rtg,1,2,3,Pts.\na,2700,*,40,55,95\nb,2650,60,*,45,105\nc,2680,45,55,*,100\n", want: cycle, note: `"Rtg"`},
	{name: "a last player who looks like the best", file: "vs,a,b,c,d\na,*,2,1,2\nb,8,*,6,8\nc,9,4,*,9\nd,8,2,1,*\n", want: "[a,b,c,d][a,b,c,d] 5 2 1 2; 8 5 6 8; 9 4 5 9; 8 2 1 5", note: "diagonal"},
	{name: "abbreviated headings", file: ",A1,B2,C3\na,-,40,55\nb,60,-,45\nc,45,55,-\n", want: "[a,b,c][A1,B2,C3] 50 40 55; 60 50 45; 45 55 50", note: "diagonal"},
	{name: "the same, with no one sum", file: ",A1,B2,C3\na,-,40,55\nb,60,-,45\nc,45,75,-\n", want: "!--blank"},
	{name: "headings as R respells them", file: ",Mono.Red,e_honda\nMono-Red,NA,40\nE Honda,60,NA\n", want: "[Mono-Red,E Honda][Mono.Red,e_honda] 50 40; 60 50", note: "diagonal"},
	{name: "a header of two rows, and the name of the rows", file: ",pay,pay\nyou,x,y\nme,,\na,1,-2\nb,3.5,4\n", want: labelled, note: "name of the rows"},
	{name: "a triangle under a title", file: ",Rival,,\n,a,b,c\na,,,\nb,60,50,\nc,45,55,50\n", want: cycle, note: "opposite"},
	{name: "a shuffled index", file: ",plan,x,y\n7,a,1,-2\n2,b,3.5,4\n", want: labelled, note: "left of the labels"},
	{name: "records after an index", file: ",me,variable,value\n0,a,x,1\n1,b,x,3.5\n2,a,y,-2\n3,b,y,4\n", want: labelled},
	{name: "Polars", file: "shape: (2, 3)\n┌─────┬─────┬─────┐\n│ me  ┆ x   ┆ y   │\n│ --- ┆ --- ┆ --- │\n│ str ┆ f64 ┆ i64 │\n╞═════╪═════╪═════╡\n│ a   ┆ 1.0 ┆ -2  │\n│ b   ┆ 3.5 ┆ 4   │\n└─────┴─────┴─────┘", want: labelled},
	{name: "a deviation", file: "vs,x,y,z,Risk\na,4,-1,2,2.52\nb,-2,3,5,3.61\nc,1,0,5,2.65\n", want: "!--drop Risk"},
	{name: "a range", file: "vs,x,y,z,Swing\na,4,-1,2,5\nb,-2,3,5,7\nc,1,0,9,9\n", want: "!--drop Swing"},
	{name: "a sum in a series", file: "Bid,Bid 1,Bid 2,Bid 3\na,1,2,3\nb,2,4,6\nc,4,8,12\n", want: "[a,b,c][Bid 1,Bid 2,Bid 3] 1 2 3; 2 4 6; 4 8 12"},
	{name: "a mixture beside the payoffs", file: ",x,y,Probability\na,3,-1,0.5\nb,-2,5,0.3\nc,0,2,0.2\n", want: "!--drop Probability"},
	{name: "a series of headings", file: "c1,c2,c3\n3,5,1\n9,4,2\n1,1,6\n4,0,2\n", want: "[][c1,c2,c3] 3 5 1; 9 4 2; 1 1 6; 4 0 2"},
	{name: "a corner unlike the headings", file: "Gate,x,y\n7,3,5\n2,4,9\n5,1,6\n", want: "!--labels both…--labels columns"},
	{name: "counts that would leave a square", file: "Gate,Low,Mid,High\n7,3,5,0\n2,4,9,1\n5,1,6,8\n", want: "!--labels both…--labels columns"},
	{name: "counts in a square", file: "Low,Mid,High\n7,3,5\n2,4,9\n5,1,6\n", want: "[][Low,Mid,High] 7 3 5; 2 4 9; 5 1 6"},

	// Charts.
	{name: "a crosstable", file: "#,Name,1,2,3,Total\n1,a,*,1,0.5,1.5\n2,b,0,*,1,1\n3,c,0.5,0,*,0.5\n", want: "[a,b,c][a,b,c] 0.5 1 0.5; 0 0.5 1; 0.5 0 0.5", note: "those of the rows"},
	{name: "half zeros, as convert writes it", file: ",a,b,c\na,0,40,55\nb,0,0,45\nc,0,0,0\n", want: "[a,b,c][a,b,c] 0 40 55; 0 0 45; 0 0 0", note: "--pair-sum 100"},
	{name: "half zeros among agents", file: ",a,b,c\na,0,0,0\nb,60,0,0\nc,35,55,0\n", opts: Options{League: true}, want: "!--pair-sum 100…--wins"},
	{name: "an order with no records", file: ",x,y\na,1,2\n", opts: Options{Codes: []string{"W", "D", "L"}}, want: "!--codes does not apply"},
	{name: "rates with records", file: ",a,b\na,-,60% (12-8)\nb,8-12 (40%),-\n", want: "[a,b][a,b] 0.5 0.6; 0.4 0.5", note: "first number"},
	{name: "draws last", file: ",a,b\na,,12-6-2\nb,6-12-2,\n", want: "[a,b][a,b] 0.5 0.65; 0.35 0.5", note: "wins, losses"},
	{name: "draws second", file: ",a,b\na,,12-2-6\nb,6-2-12,\n", want: "[a,b][a,b] 0.5 0.65; 0.35 0.5", note: "wins, draws"},
	{name: "each score once", file: ",a,b,c\na,,12-8,9-11\nb,,,10-10\nc,,,\n", want: "[a,b,c][a,b,c] 10 12 9; 8 10 10; 11 10 10", note: "from the opposite"},
	{name: "a record of no games", file: ",a,b,c\na,,3-1,0-0\nb,1-3,,1-1\nc,0-0,1-1,\n", want: "[a,b,c][a,b,c] 0.5 0.75 0.75; 0.25 0.5 0.5; 0.25 0.5 0.5", note: "never met"},
	{name: "dates are no records", file: ",a,b\na,2024-01-12,2024-11-12\n", want: "!line 2, field 2…date"},
	{name: "bare pairs that begin alike", file: "1,-1 2,-2\n0,0 -3,3\n", want: "1 2; 0 -3"},
	{name: "wins with a draw", file: "0,2.5\n7.5,0\n", opts: Options{Wins: true}, want: "0.5 0.25; 0.75 0.5", note: "count wins"},
	{name: "wins among agents", file: ",a,b,c\na,0,3,10\nb,1,0,0\nc,30,9,0\n", opts: Options{League: true}, want: "[a,b,c][a,b,c] 0.5 0.75 0.25; 0.25 0.5 0; 0.75 1 0.5", note: "count wins"},
	{name: "negative wins", file: "0,-1\n1,0\n", opts: Options{Wins: true}, want: "!line 1, field 2…--wins"},
	{name: "wins of other rivals", file: ",x,y,z\na,1,2,3\nb,1,2,3\n", opts: Options{Wins: true}, want: "!same strategies"},
	{name: "a sum without its sign", file: ",a,b\na,,55%\nb,,\n", opts: Options{PairSum: "100"}, want: "!--pair-sum 100%"},
	{name: "a sum with its sign", file: ",a,b\na,,55%\nb,,\n", opts: Options{PairSum: "100%"}, want: "[a,b][a,b] 0.5 0.55; 0.45 0.5", note: "add up to 1"},
	{name: "a sum that the cells deny", file: ",a,b\na,,55\nb,45,\n", opts: Options{PairSum: "10"}, want: "!--pair-sum is 10…100"},
	{name: "a triangle with a value for the rest", file: ",a,b\na,0,3\nb,,0\n", opts: Options{Blank: "7"}, want: "[a,b][a,b] 0 3; 7 0", note: "with 7"},

	{name: "zeros for mirror matches", file: "vs,a,b,c\na,0,40,55\nb,60,0,45\nc,45,55,0\n", want: "!zeros on the diagonal…--pair-sum 100"},
	{name: "the same, with the sum", file: "vs,a,b,c\na,0,40,55\nb,60,0,45\nc,45,55,0\n", opts: Options{PairSum: "100"}, want: cycle, note: "only zeros"},
	{name: "the same, as convert writes it", file: ",a,b,c\na,0,40,55\nb,60,0,45\nc,45,55,0\n", want: "[a,b,c][a,b,c] 0 40 55; 60 0 45; 45 55 0", note: "--pair-sum 100"},
	{name: "hide and seek", file: "vs,a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\n", want: "[a,b,c][a,b,c] 0 1 1; 1 0 1; 1 1 0"},
	{name: "no games to divide by", file: "vs,a,b,c\na,#DIV/0!,40,55\nb,60,#DIV/0!,45\nc,45,55,#N/A\n", want: cycle, note: "diagonal"},
	{name: "numbered rows", file: "#,Deck,a,b,c\n1,a,50,40,55\n2,b,60,50,45\n3,c,45,55,50\n", want: cycle, note: "left of the labels"},
	{name: "a footnote", file: "vs,x,y\na,1,-2\nb,3.5,4\n* few games,,\n", want: labelled, note: "below the table"},
	{name: "a mean with an arrow", file: "vs,Average ⬆️,x,y\na,-0.5,1,-2\nb,3.75,3.5,4\n", want: labelled, note: "Average"},
	{name: "pandas' stack", file: "me,you,0\na,x,1\na,y,-2\nb,x,3.5\nb,y,4\n", want: labelled},
	{name: "a log with no names on one side", file: "left,right,winner\na,,left\nb,,right\n", want: `!line 1, field 2…no name under "right"`},
	{name: "a log with no rivals", file: "home,home_score,away_score\na,1,2\nb,3,0\na,2,2\n", want: `!no rivals…"home"`},
	{name: "the same, with winners", file: "id,player1,winner\n1,a,a\n2,b,c\n", want: `!no rivals…"player1"`},
	{name: "a box", file: "┌───┬─────┬────┐\n│   │ x   │ y  │\n├───┼─────┼────┤\n│ a │ 1   │ -2 │\n│ b │ 3.5 │ 4  │\n└───┴─────┴────┘\n", want: labelled},
	{name: "strategies that are pairings", file: "Plan,x,y\na vs b,1,-2\nb vs a,3.5,4\n", want: "[a vs b,b vs a][x,y] " + plain},

	// Flags.
	{name: "dropped from both sides", file: ",a,c,b\na,1,?,-2\nc,?,?,?\nb,3.5,?,4\n", opts: Options{Drop: []string{"C"}}, want: "[a,b][a,b] " + plain},
	{name: "dropped records", file: "a,x,1\na,y,-2\na,z,0\nb,x,3.5\nb,y,4\n", opts: Options{Drop: []string{"z"}}, want: labelled},
	{name: "a column of text", file: "vs,x,Kind,y\na,1,big,-2\nb,3.5,small,4\n", want: "!line 2, field 3…--drop Kind"},
	{name: "the same, dropped", file: "vs,x,Kind,y\na,1,big,-2\nb,3.5,small,4\n", opts: Options{Drop: []string{"Kind"}}, want: labelled},
	{name: "two columns of names", file: "Kind,Name,x,y\nbig,a,1,-2\nsmall,b,3.5,4\n", want: "!--drop Kind…--drop Name"},
	{name: "the first of them dropped", file: "Kind,Name,x,y\nbig,a,1,-2\nsmall,b,3.5,4\n", opts: Options{Drop: []string{"Kind"}}, want: labelled, note: "left of the labels"},
	{name: "the second dropped", file: "Name,Kind,x,y\na,big,1,-2\nb,small,3.5,4\n", opts: Options{Drop: []string{"Kind"}}, want: labelled},
	{name: "a misspelt drop", file: ",x,y\na,1,2\n", opts: Options{Drop: []string{"z"}}, want: `!--drop…"z"`},
	{name: "a sheet of a table", file: "1,2\n", opts: Options{Sheet: "1"}, want: "!--sheet does not apply"},
	{name: "a sheet of JSON", file: "[[1,2],[3,4]]", opts: Options{Sheet: "1"}, want: "!--sheet does not apply"},
	{name: "labels of an array", file: array("|i1", "False", "(1, 2)", []int8{1, 2}), opts: Options{Labels: "both"}, want: "!--labels does not apply"},
	{name: "wins in an array", file: array("|i1", "False", "(2, 2)", []int8{0, 1, 3, 0}), opts: Options{Wins: true}, want: "0.5 0.25; 0.75 0.5", note: "count wins"},

	// Formats that are not read.
	{name: "Parquet", file: "PAR1\x15\x00\xff", opts: Options{Encoding: "latin1"}, want: "!Parquet…read_parquet"},
	{name: "a label like Parquet's signature", file: "PAR1,1,-2\nPAR2,3.5,4\n", want: "[PAR1,PAR2][] " + plain},
	{name: "MATLAB", file: "MATLAB 5.0 MAT-file\x00\x01IM", want: "!.mat…csvwrite"},
	{name: "HTML", file: "<table border=\"1\">\n<tr><td>1</td></tr></table>", want: "!HTML…read_html"},
	{name: "Stata", file: "r\x02\x01\x00\x04\x00\xff", want: "!Stata"},
	{name: "a pickle", file: "\x80\x04\x95\x00", want: "!pickle"},
	{name: "Octave's triples", file: "# name: B\n# type: sparse matrix\n# rows: 2\n1 1 3\n2 2 4\n", want: "!Octave…full(A)"},
	{name: "Octave's full matrix", file: "# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 1 -2\n 3.5 4\n", want: plain},
}

func TestEvidence(t *testing.T) { check(t, "game", evidenceSamples) }

var pastedSamples = []sample{
	{name: "NumPy", file: "import numpy as np\nA = np.array([[1, -2],  # up\n  [3.5, 4]], dtype=float)\n", want: plain},
	{name: "NumPy's echo", file: ">>> A\narray([[ 1. , -2. ],\n       [ 3.5,  4. ]])\n", want: plain},
	{name: "IPython", file: "In [3]: A\nOut[3]:\narray([[ 1. , -2. ],\n       [ 3.5,  4. ]])\n", want: plain},
	{name: "both under their headers", file: "Us,x,y\na,1,-2\nb,3.5,4\nThem,x,y\na,-1,2\nb,-3.5,-4\n", want: labelled, note: "second matrix"},
	{name: "a long row", file: "[[1 2\n  3]\n [4 5\n  6]]", want: wide},
	{name: "cut short", file: "[[1 2]\n ...\n [3 4]]", want: "!cut short"},
	{name: "Python's fractions", file: "[[Fraction(1, 3), 2 / 3], [np.float64(3.5), 4]]", want: "1/3 2/3; 3.5 4"},
	{name: "tuples", file: "((1, -2), (3.5, 4))", want: plain},
	{name: "labels", file: "[['', 'x', 'y'], ['a', 1, -2], ['b', 3.5, 4]]", want: labelled},
	{name: "MATLAB", file: "A = [1, -2; % up\n 3.5 4];\r\n", want: plain},
	{name: "MATLAB's factor", file: ">> A\n\nA =\n\n 1.0e+03 *\n\n 0.0010 -0.0020\n 0.0035 0.0040\n", want: plain},
	{name: "MATLAB's columns", file: "A =\n Columns 1 through 2\n 1 2\n 4 5\n Column 3\n 3\n 6\n", want: wide},
	{name: "Julia", file: "julia> A = [1 -2; 7//2 4]\n2×2 Matrix{Rational{Int64}}:\n 1//1 -2//1\n 7//2 4//1\n", want: plain},
	{name: "Mathematica", file: "Out[1]= {{1, -2}, {7/2, 4}}", want: plain},
	{name: "one line", file: "1 -2; 3.5 4", want: plain},
	{name: "LaTeX", file: `$A=\begin{pmatrix}1&-2\\[2pt] \dfrac{7}{2}&\mathbf{4}\end{pmatrix}$`, want: plain},
	{name: "LaTeX with labels", file: `\begin{array}{c|cc} & x & \text{y} \\ \hline a & (1,-1) & (-2,2) \\ b & (\frac72,-3.5) & (4,-4) \\ \end{array}`, want: labelled},
	{name: "LaTeX from pandas", file: `\begin{tabular}{lrr} \toprule you & x & y \\ me & & \\ \midrule a & 1 & -2 \\ b & 3.5 & 4 \\ \bottomrule \end{tabular}`, want: labelled},
	{name: "LaTeX's game", file: `\begin{game}{2}{2}[Us][Them] & $x$ & $y$ \\ $a$ & $1,-1$ & $-2,2$ \\ $b$ & $3.5,-3.5$ & $4,-4$ \end{game}`, want: labelled},
	{name: "the same with tabs", file: `\begin{game}{2}{2} \> x \> y \\ a \> 1 \> -2 \\ b \> 3.5 \> 4 \end{game}`, want: labelled},
	{name: "a bordered matrix", file: `$A = \bordermatrix{ & x & y \cr a & 1 & -2 \cr b & \frac{7}{2} & 4 \cr}$`, want: labelled},
	{name: "pairs", file: "[[(1, -1), (-2, 2)], [(3.5, -3.5), (4, -4)]]", want: plain},
	{name: "pairs as lists", file: "[[[1, -1], [-2, 2]], [[3.5, -3.5], [4, -4]]]", want: plain},
	{name: "both players", file: "A = [1 -2; 3.5 4]\nB = [9 12; 6.5 6]", want: plain, note: "add up to 10"},
	{name: "both in one list", file: "[[[1, 2, 3], [4, 5, 6]], [[-1, -2, -3], [-4, -5, -6]]]", want: wide, note: "second matrix"},
	{name: "both as tables", file: "Us\n,x,y\na,1,-2\nb,3.5,4\n\nThem\n,x,y\na,-1,2\nb,-3.5,-4\n", want: labelled, note: "second matrix"},
	{name: "other code", file: "A = [[1, -2], [3.5, 4]]\nB = -A\n", want: plain, note: "line 2"},
	{name: "R by columns", file: "A <- matrix(c(1,4,2,5,3,6), nrow=2)", want: wide},
	{name: "R by rows", file: "A <- matrix(c(1, 2, 3,\n 4, 5, 6), ncol = 3, byrow = TRUE)\n", want: wide},
	{name: "R's unnamed shape", file: "matrix(c(1,4,2,5,3,6), 2, 3)", want: wide},
	{name: "rbind and cbind", file: "A <- rbind(c(1,2,3), c(4,5,6))\nB <- cbind(c(-1,-4), c(-2,-5), c(-3,-6))\n", want: wide, note: "second matrix"},
	{name: "R transposed", file: "A <- t(rbind(c(1,2), c(3,4)))", want: "!runs no code"},
	{name: "MATLAB's factor alone", file: " 1.0e+03 *\n\n 0.0010 -0.0020\n 0.0035 0.0040\n", want: plain},
	{name: "both under titles", file: "Player 1\n1 -2\n3.5 4\nPlayer 2\n-1 2\n-3.5 -4\n", want: plain, note: "second matrix"},
	{name: "R's recycling", file: "A <- matrix(c(1,2,3), nrow=2)", want: "!line 1…runs no code"},
	{name: "Mathematica transposed", file: "Transpose[{{1, 2}, {3, 4}}]", want: "!line 1…runs no code"},
	{name: "printed in blocks", file: "  x  y\na 1 -2\nb 3  4\n  z\na 5\nb 6\n", want: "!line 4…save it as CSV"},
	{name: "transposed", file: "A = [1 2; 3 4]'", want: "!line 1…runs no code"},
	{name: "negated", file: "A = -np.array([[1, 2], [3, 4]])", want: "!line 1…runs no code"},
	{name: "changed later", file: "A = [[1, 2], [3, 4]]\nA = A.T\n", want: "!line 2…runs no code"},
	{name: "a factor", file: `\frac12\begin{bmatrix}1&2\end{bmatrix}`, want: "!factor"},
	{name: "a mixed number", file: `\begin{bmatrix}1&-2\\3\frac12&4\end{bmatrix}`, want: plain},
	{name: "a root", file: `\begin{bmatrix}1&2\\3&\sqrt{2}\end{bmatrix}`, want: "!sqrt"},
	{name: "ragged", file: "[1 2; 3]", want: "!row 2, entry 2"},
	{name: "unclosed", file: "A = [[1, 2], [3, 4]", want: "!never closed"},
	{name: "brackets in labels", file: ",x,y\n[[a]],1,-2\n[[b]],3.5,4\n", want: "[[[a]],[[b]]][x,y] " + plain},
	{name: "brackets in a title", file: "Scale: [0 to 9]\n,x,y\na,1,-2\nb,3.5,4\n", want: labelled, note: "line 1"},
}

func TestPasted(t *testing.T) { check(t, "game.txt", pastedSamples) }

func FuzzPasted(f *testing.F)   { fuzzFormat(f, "", pastedSamples) }
func FuzzEvidence(f *testing.F) { fuzzFormat(f, "", evidenceSamples) }

// follow returns the options with a reading's flags added.
func follow(t *testing.T, o Options, flags []string) Options {
	for k := 0; k < len(flags); k += 2 {
		if flags[k] == "--wins" {
			o.Wins, k = true, k-1
			continue
		}
		value := strings.Replace(flags[k+1], "VALUE", "0", 1)
		if to, ok := map[string]*string{"--labels": &o.Labels, "--decimal": &o.Decimal, "--blank": &o.Blank, "--pair-sum": &o.PairSum, "--sheet": &o.Sheet, "--from": &o.From}[flags[k]]; ok {
			*to = value
		} else if flags[k] == "--codes" {
			o.Codes = strings.Split(value, ",")
		} else if flags[k] == "--drop" {
			o.Drop = slices.Concat(o.Drop, strings.Split(value, ","))
		} else {
			t.Fatalf("unknown flag in %q", flags)
		}
	}
	return o
}

// readings returns every game that a file's questions lead to.
func readings(t *testing.T, path string, o Options, depth int) (all []string) {
	f, err := Read(path, o)
	q, asked := errors.AsType[*ask.Question](err)
	if err == nil {
		return []string{show(f.Game)}
	} else if !asked || depth > 3 {
		return []string{err.Error()}
	}
	for _, r := range q.Readings {
		all = append(all, readings(t, path, follow(t, o, r.Flags), depth+1)...)
	}
	return all
}

func TestEachReadingOfATableHasItsFlags(t *testing.T) {
	for file, want := range map[string][]string{
		"Price,x,y\n5,1,-2\n10,3.5,4\n":                                         {"[5,10][x,y] " + plain, "[][Price,x,y] 5 1 -2; 10 3.5 4"},
		"Gate,x,y\n66,3,5\n9,4,2\n101,1,6\n":                                    {"[66,9,101][x,y] 3 5; 4 2; 1 6", "[][Gate,x,y] 66 3 5; 9 4 2; 101 1 6"},
		"Gate,7,2,4\na,.5,-3,9.5\nb,-1,8.5,-2\n":                                {"[a,b][7,2,4] 0.5 -3 9.5; -1 8.5 -2", "[Gate,a,b][] 7 2 4; 0.5 -3 9.5; -1 8.5 -2"},
		"Price,x,y\n20,30,5\n5,4,20\n10,1,6\n":                                  {"[20,5,10][x,y] 30 5; 4 20; 1 6", "[][Price,x,y] 20 30 5; 5 4 20; 10 1 6"},
		"4 100  25\n30  7 250\n":                                                {"4100 25; 30 7250", "4 100 25; 30 7 250"},
		"vs  x  y\na  4 100  25\nb  7 250  30\n":                                {"[a,b][x,y] 4100 25; 7250 30", "[a,b][vs,x,y] 4 100 25; 7 250 30"},
		",x,y\na,6-1-3,2-0-0\n":                                                 {"[a][x,y] 0.65 1", "[a][x,y] 0.75 1"},
		"vs,a,b,c\na,0,40,55\nb,0,0,45\nc,0,0,0\n":                              {cycle, "[a,b,c][a,b,c] 0 40 55; 0 0 45; 0 0 0"},
		`"","x","y","Reach"` + "\n\"a\",1,2,3\n\"b\",5,7,12\n\"c\",0,9,9\n":     {"[a,b,c][x,y] 1 2; 5 7; 0 9", "[a,b,c][x,y,Reach] 1 2 3; 5 7 12; 0 9 9"},
		"Stock,10,20,30\na,1,2,3\nb,4,5,6\n":                                    {"[a,b][10,20,30] " + wide, "[Stock,a,b][] 10 20 30; " + wide},
		"vs,7,3\n9,1,2\n":                                                       {"[9][7,3] 1 2", "[vs,9][] 7 3; 1 2", "[][vs,7,3] 9 1 2"},
		"0,1\n1.0,-2.0\n3.5,4.0\n":                                              {"[][0,1] " + plain, "0 1; " + plain},
		"0,1,2\n.5,1.5,2.5\n3,4,5\n":                                            {"[][0,1,2] 0.5 1.5 2.5; 3 4 5", "0 1 2; 0.5 1.5 2.5; 3 4 5"},
		"0,.5,3\n1,1.5,4\n2,2.5,5\n":                                            {"[0,1,2][] 0.5 3; 1.5 4; 2.5 5", "0 0.5 3; 1 1.5 4; 2 2.5 5"},
		"1,1,1\n1,2,2\n1,3,3\n2,1,4\n2,2,5\n2,3,6\n":                            {"[1,2][1,2,3] " + wide, "1 1 1; 1 2 2; 1 3 3; 2 1 4; 2 2 5; 2 3 6"},
		"||||\n|-|-|-|\n|1|1|1|\n|1|2|2|\n|1|3|3|\n|2|1|4|\n|2|2|5|\n|2|3|6|\n": {"[1,2][1,2,3] " + wide, "1 1 1; 1 2 2; 1 3 3; 2 1 4; 2 2 5; 2 3 6"},
		"vs,x,y,Total,Share\na,1,-2,-1,.1\nb,3.5,4,7.5,.9\n":                    {labelled, "[a,b][x,y,Share] 1 -2 0.1; 3.5 4 0.9"},
		"vs,x,y,Floor\na,1,2,1\nb,5,3,3\nc,0,9,0\n":                             {"[a,b,c][x,y] 1 2; 5 3; 0 9", "[a,b,c][x,y,Floor] 1 2 1; 5 3 3; 0 9 0"},
		",x,y,,Mix\na,1,-2,,.2\nb,3.5,4,,.8\n":                                  {labelled, "[a,b][x,y,Mix] 1 -2 0.2; 3.5 4 0.8"},
		",x,y\na,1,-2\nb,3.5,4\n\nMix,.3,.7\n":                                  {labelled, "[a,b,Mix][x,y] " + plain + "; 0.3 0.7"},
		"vs,x,x2,y,y2\na,1,-1,-2,2\nb,3.5,-3.5,4,-4\n":                          {labelled, "[a,b][x,x2,y,y2] 1 -1 -2 2; 3.5 -3.5 4 -4"},
		"vs,x,y,z,Seen\na,5,6,4,31\nb,4,5,7,12\nc,6,3,5,27\n":                   {"[a,b,c][x,y,z] 5 6 4; 4 5 7; 6 3 5", "[a,b,c][x,y,z,Seen] 5 6 4 31; 4 5 7 12; 6 3 5 27"},
		"1.200\t950\n":                                     {"1200 950", "1.2 950"},
		"x,y,z\na,1,200,950\nb,300,2,500\n":                {"[a,b][x,y,z] 1 200 950; 300 2 500"},
		",a,b\na,-,3-1\nb,1-1,-\n":                         {"[a,b][a,b] 0.5 0.75; 0.25 0.5", "[a,b][a,b] 0.5 0.75; 0.5 0.5"},
		"A = [1 2; 3 4]\nB = [1 2; 3 4]\n":                 {"1 2; 3 4", "1 2; 3 4"},
		"x y\n7 1 -2\n3 3.5 4\n":                           {"[7,3][x,y] " + plain, "7 1 -2; 3 3.5 4"},
		"vs,x,y,Average\na,1,-2,7\nb,3.5,4,8\n":            {labelled, "[a,b][x,y,Average] 1 -2 7; 3.5 4 8"},
		"vs,x,y\nProbability,0.3,0.7\na,1,-2\nb,3.5,4\n":   {labelled, "[Probability,a,b][x,y] 0.3 0.7; " + plain},
		"vs,x,y,Reach\na,1,2,3\nb,5,7,12\nc,0,9,9\n":       {"[a,b,c][x,y] 1 2; 5 7; 0 9", "[a,b,c][x,y,Reach] 1 2 3; 5 7 12; 0 9 9"},
		"vs,a,b,Seen,Total\na,50,60,3,113\nb,40,50,7,97\n": {"[a,b][a,b] 50 60; 40 50", "[a,b][a,b,Seen] 50 60 3; 40 50 7"},
		"1.200;950\n":                                {"1200 950", "1.2 950"},
		"$1.200,$2.500\n":                            {"1200 2500", "1.2 2.5"},
		"1,234;2\n":                                  {"1.234 2", "1234 2"},
		"3,1;1,3\n2,2;4,0\n":                         {"3 1; 2 4", "3.1 1.3; 2.2 4"},
		"4,1;1,2":                                    {"4 1; 1 2", "4.1 1.2"},
		",a,b\na,-,4\nb,2,-\n":                       {"[a,b][a,b] 3 4; 2 3", "[a,b][a,b] 0 4; 2 0"},
		",a,b,c\na,,40,55\nb,,,45\nc,,,\n":           {cycle, "[a,b,c][a,b,c] 0 40 55; 0 0 45; 0 0 0"},
		"one,other,lead\na,b,-2\na,c,1\nb,c,-1\n":    {"[a,b,c][a,b,c] 0 -2 1; 2 0 -1; -1 1 0", "[a,b][b,c] -2 1; 0 -1"},
		"vs,a,b,c\na,0,3,10\nb,1,0,0\nc,30,9,0\n":    {"[a,b,c][a,b,c] 0.5 0.75 0.25; 0.25 0.5 0; 0.75 1 0.5", "[a,b,c][a,b,c] 0 3 10; 1 0 0; 30 9 0"},
		"1 2\n3 4\n\n5 6\n7 9\n":                     {"1 2; 3 4", "5 6; 7 9", "1 2; 3 4; 5 6; 7 9"},
		"A = [1 2; 3 4]\nB = [5 6; 7 9]\n":           {"1 2; 3 4", "5 6; 7 9"},
		"# 2\n|x|\n|-|\n|1|\n\n# 1\n|x|\n|-|\n|2|\n": {"[][x] 1", "[][x] 2"},
	} {
		if got := readings(t, save(t, t.TempDir(), "game", file), Options{Exact: true}, 0); !slices.Equal(got, want) {
			t.Errorf("%q:\ngot  %q\nwant %q", file, got, want)
		}
	}
}

func TestCountsOfGamesAreKept(t *testing.T) {
	want := mat.NewDense(3, 3, []float64{0, 20, 4, 20, 0, 10, 4, 10, 0})
	for file, opts := range map[string]Options{
		",a,b,c\na,,12-8,1-3\nb,8-12,,5-5\nc,3-1,5-5,\n":                        {},
		",a,b,c\na,,12-7-1,1-3-0\nb,,,5-5-0\nc,,,\n":                            {Codes: []string{"W", "L", "D"}},
		",a,b,c\na,50%,60% (12-8),25% (4)\nb,,50%,50% (n=10)\nc,75% (4),,50%\n": {},
		",a,b,c\na,0,12,1\nb,8,0,5\nc,3,5,0\n":                                  {Wins: true},
	} {
		f, err := Read(save(t, t.TempDir(), "game", file), opts)
		if err != nil || f.Matches == nil || !mat.Equal(f.Matches, want) {
			t.Errorf("%q: got %v, %v", file, f, err)
		}
	}
}

func TestSummary(t *testing.T) {
	f, err := Read(save(t, t.TempDir(), "game", "vs,a,b,c,Games\na,,60,1,9\nb,40,,2,9\n"), Options{Drop: []string{"c"}})
	if want := `Read a 2×2 table; left out "c" and the column "Games"; filled 2 blanks on the diagonal.`; err != nil || f.Summary() != want {
		t.Errorf("got %v, %v; want %s", f, err, want)
	}
}

// misleadingGame returns a random game, some of whose strategies are named like statistics or are numbers.
func misleadingGame(random *rand.Rand) *games.Game {
	rows, columns := 3+random.IntN(3), 3+random.IntN(3)
	values, most := make([]float64, rows*columns), []int{9, 99, 999}[random.IntN(3)]
	for k := range values {
		values[k] = float64(random.IntN(2*most+1) - most)
	}
	g := games.New(games.NewDense(rows, columns, values))
	names := func(n int, others string) []string {
		labels := strings.Fields(others)[:n]
		if random.IntN(6) == 0 {
			step := 1 + random.IntN(10)
			for k := range labels {
				labels[k] = fmt.Sprint(step * (k + 1))
			}
			return labels
		}
		misleading := strings.Fields("Average Total Share Games N Min Max Mean 7 2024")
		for k, pick := range random.Perm(len(misleading))[:random.IntN(3)] {
			labels[[]int{n - 1, random.IntN(n - 1)}[k]] = misleading[pick]
		}
		return labels
	}
	g.Row.Labels = names(rows, "Ash Elm Fir Oak Yew")
	g.Column.Labels = names(columns, []string{"Ash Elm Fir Oak Yew", "Red Tan Sky Jet Ink"}[random.IntN(2)])
	return g
}

func TestNamesNeverChangeAGame(t *testing.T) {
	random, dir, unasked := rand.New(rand.NewPCG(1, 2)), t.TempDir(), 0
	const trials = 1500
	for range trials {
		g, corner := misleadingGame(random), []string{"", "Plan"}[random.IntN(2)]
		file := corner + "," + strings.Join(g.Column.Labels, ",")
		for i, label := range g.Row.Labels {
			_, values := g.Payoffs.(games.Matrix).Row(i)
			file += "\n" + label + "," + strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
		}
		got := readings(t, save(t, dir, "game.csv", file), Options{}, 0)
		if !slices.Contains(got, show(g)) || corner == "" && len(got) > 1 {
			t.Errorf("%q was read as %q", file, got)
		} else if len(got) == 1 {
			unasked++
		}
	}
	if unasked < trials/2 {
		t.Errorf("only %d games were read with no question", unasked)
	}
}

func TestWhatIsWrittenIsNeverAskedAbout(t *testing.T) {
	random, path := rand.New(rand.NewPCG(3, 4)), filepath.Join(t.TempDir(), "game")
	for k := range 350 {
		g, name := misleadingGame(random), []string{"csv", "tsv", "text", "markdown", "records", "json", "xlsx"}[k%7]
		if k%5 == 0 && name != "records" {
			g.Row.Labels, g.Column.Labels = nil, nil
		}
		if _, err := Write(path, name, g); err != nil {
			t.Fatal(err)
		}
		if got := readings(t, path, Options{}, 0); len(got) != 1 || got[0] != show(g) {
			t.Errorf("%s: wrote %s, and read %q", name, show(g), got)
		}
	}
}

func TestAWrittenMatrixIsNotTakenForLabelsOrRecords(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	for _, values := range [][]float64{{0, 1, 2, .5, 1.5, 2.5, 3, 4, 5}, {0, .5, 3, 1, 1.5, 4, 2, 2.5, 5}, {1, 1, 1, 1, 2, 2, 1, 3, 3, 2, 1, 4, 2, 2, 5, 2, 3, 6}} {
		for _, name := range []string{"csv", "text", "markdown", "xlsx", "ods"} {
			g := games.New(games.NewDense(len(values)/3, 3, values))
			if _, err := Write(path, name, g); err != nil {
				t.Fatal(err)
			}
			if got := readings(t, path, Options{}, 0); len(got) != 1 || got[0] != show(g) {
				t.Errorf("%s: wrote %s, and read %q", name, show(g), got)
			}
		}
	}
}

// The first release wrote tables under a blank corner, and those must open whole. Any other syntax shows that a table is not one of them.
func TestOnlyWhatCouldBeWrittenEscapesAQuestion(t *testing.T) {
	for _, text := range []string{
		",Left,Right,Floor\nUp,3,-1,-1\nMid,-2,5,-2\nDown,0,2,0\n",
		",Ash,Bay,Cob\nAsh,0,60,45\nBay,0,0,70\nCob,0,0,0\n",
	} {
		with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
		markdown := func(rule string) string {
			return strings.Replace("| "+strings.TrimSuffix(with(",", " | ", "\n", " |\n| "), "| "), "\n", "\n"+strings.Repeat(rule, 4)+"|\n", 1)
		}
		for file, written := range map[string]bool{
			text: true, with("\n", "\r\n"): true, with(",", "\t"): true, markdown("| --- "): true,
			with(",", ";"): false, with(",", ", "): false, with("0,", "0.0,"): false, "Title\n" + text: false,
			with("Left", "Left?", "Ash", "Ash?"): false, markdown("|:--"): false,
		} {
			_, err := Parse("game", []byte(file), Options{})
			if _, asked := errors.AsType[*ask.Question](err); written && err != nil || !written && !asked {
				t.Errorf("%q: got %v", file, err)
			}
		}
	}
}

func TestAStrategyThatLooksLikeAMarginIsWrittenToStay(t *testing.T) {
	g, path := games.New(games.NewDense(3, 3, []float64{1, 2, 1, 5, 3, 3, 0, 9, 0})), filepath.Join(t.TempDir(), "game.csv")
	deviations := games.New(games.NewDense(3, 4, []float64{1, 2, 3, 1, 0, 2, 4, 2, 0, 3, 6, 3}))
	g.Column.Labels, deviations.Column.Labels = []string{"x", "y", "Worst case"}, []string{"x", "y", "z", "std"}
	for _, g := range []*games.Game{g, deviations} {
		g.Row.Labels = []string{"a", "b", "c"}
		if _, err := Write(path, "", g); err != nil {
			t.Fatal(err)
		} else if got := readings(t, path, Options{}, 0); !slices.Equal(got, []string{show(g)}) {
			t.Errorf("read %q", got)
		}
	}
}
