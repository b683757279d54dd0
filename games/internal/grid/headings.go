package grid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A suggestion is what a label hints that its row or column is. The numbers must bear it out.
type suggestion int

const (
	aStrategy  suggestion = iota
	aName                 // of a statistic, or just as well of a strategy
	aStatistic            // which the payoffs do not give
	anExtreme             // of the other cells
	aMean                 // or a total
)

// suggestions are the words for which the first release wrote the Corner. With one more, needsCorner would disown its files.
var suggestions = [...]string{
	aName:      " n win wins loss losses share size score points rank field weight rate % ",
	aStatistic: " games matches played count sample samples winrate wr popularity frequency usage tier rating elo weighted expected median probability ",
	anExtreme:  " min max minimum maximum minima maxima maximin minimax ",
	aMean:      " total totals sum overall avg subtotal average mean ",
}

const (
	// edgeWords suggest, in the corner, that the numbers along an edge are labels.
	edgeWords = "vs strategy action option plan choice id no number price year route size level quantity amount"
	// These suggest a summary, and are as likely in a strategy's name. They count only where the numbers agree.
	meanWords = "total totals subtotal sum sums overall all avg average averages mean means ev expected " +
		"gesamt summe mittelwert durchschnitt somme moyenne suma soma somma media média promedio totale totaal gemiddelde " +
		"сумма итого всего среднее 合計 合计 总计 平均 합계 평균"
	extremeWords = "min max mins maxs minimum maximum minima maxima maximin minimax worst best security " +
		"minimo mínimo máximo massimo zeilenminimum zeilenminima spaltenmaximum spaltenmaxima мин макс минимум максимум 最小 最大"
	varianceWords  = "var vars variance varp"
	deviationWords = "std stds stdev stdevp stddev sd sds deviation sigma σ"
)

// hintOf returns the strongest kind among the summaries that a label names.
func hintOf(label string) suggestion {
	if named := summariesIn(label); named != nil {
		return named[0].kind
	}
	return aStrategy
}

// suggestionOf returns the strongest suggestion among a label's words, if all the others only qualify it.
func suggestionOf(label string) (found suggestion) {
	const qualifiers = " row rows column columns col grand of the # play pick meta vs "
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.So, unicode.Variation_Selector) || strings.ContainsRune("._-()*↑↓", r)
	}) {
		s := aMean
		for s > aStrategy && !strings.Contains(suggestions[s], " "+word+" ") {
			s--
		}
		if s == aStrategy && !strings.Contains(qualifiers, " "+word+" ") {
			return aStrategy
		} else if s == aName && found == aName { // as in "win rate"
			s = aStatistic
		}
		found = max(found, s)
	}
	return found
}

// shapeOf returns what the labels of a series have in common, such as "Bet 1" and "Bet 20", or x and y.
func shapeOf(label string) string {
	if utf8.RuneCountInString(label) == 1 && unicode.IsLetter([]rune(label)[0]) {
		return "a"
	}
	return strings.Join(strings.FieldsFunc("<"+label+">", func(r rune) bool { return unicode.IsDigit(r) || r == '.' }), "9")
}

// haveOneShape reports whether there are several labels, all of one shape.
func haveOneShape(labels []string) bool {
	return len(labels) > 1 && !slices.ContainsFunc(labels[1:], func(label string) bool { return shapeOf(label) != shapeOf(labels[0]) })
}

// AreSeries reports whether labels differ only in their numbers, so that none is likelier than the others to be no strategy.
func AreSeries(labels []string) bool { return haveOneShape(labels) && shapeOf(labels[0]) != "a" }
