package main

import (
	"github.com/spf13/cobra"

	"github.com/saddle/saddle/cmd/internal/request"
	"github.com/saddle/saddle/games/gamefile"
)

// inputFlags adds the flags of every command that reads a game.
func inputFlags(cmd *cobra.Command, g *request.Game) {
	flags := cmd.Flags()
	flags.BoolVar(&g.Minimize, "minimize", false, "the payoffs are the row player's losses")
	choiceFlag(cmd, &g.From, "from", "the input's format, whatever its name", gamefile.Formats()...)
	choiceFlag(cmd, &g.Labels, "labels", "the sides of a table that hold labels", "none", "rows", "columns", "both")
	choiceFlag(cmd, &g.Decimal, "decimal", "the decimal mark, where 1,234 could have either", "point", "comma")
	flags.StringVar(&g.Encoding, "encoding", "", "the `NAME` of the encoding of text that is not UTF-8, such as windows-1252")
	flags.StringVar(&g.Sheet, "sheet", "", "the `NAME` or number of a sheet, or of one table among several")
	flags.StringSliceVar(&g.Columns, "columns", nil, "the columns of a match log, as `LEFT,RIGHT,RESULT`, where its header does not show them")
	flags.StringSliceVar(&g.Codes, "codes", nil, "what a log's results have for LEFT's `WIN,LOSS,TIE`, or the word payoff; which score wins there or in a cross table, higher or lower; or the order of records, as in W,D,L")
	flags.StringVar(&g.Count, "count", "", "the `COLUMN` of a log that says how often each line's match was played, or none")
	flags.StringVar(&g.Blank, "blank", "", "the `VALUE` of blank cells that the rest of a table does not determine")
	flags.StringVar(&g.PairSum, "pair-sum", "", "rows and columns are the same strategies, and opposite cells add up to `C`")
	flags.BoolVar(&g.Wins, "wins", false, "the cells count the row's wins against the column")
	flags.StringSliceVar(&g.Drop, "drop", nil, "leave out the rows, columns, agents or tasks `A,B`")
}

// termFlags adds the flags that give the players constraints and costs.
func termFlags(cmd *cobra.Command, g *request.Game) {
	flags := cmd.Flags()
	flags.StringArrayVar(&g.ConstrainRow, "constrain-row", nil, "hold the row player to this `CONSTRAINT`, such as 'Aggro + Combo <= 40%'; repeatable")
	flags.StringArrayVar(&g.ConstrainColumn, "constrain-column", nil, "hold the column player to this `CONSTRAINT`; repeatable")
	flags.Var(value[float64]{&g.Entropy, "TAU", parsePositive}, "entropy", "reward both players' entropy by this much, in payoff units: the logit equilibrium")
}

func lockFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "lock", "", "in a tree, fix the information sets that this `FILE` lists, as solve's JSON does")
}
