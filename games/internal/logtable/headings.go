package logtable

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saddle/saddle/games/internal/heading"
)

// A marking is one way to tell the two sides' columns apart.
type marking [2]string

var (
	byNumber    = marking{"1 one first", "2 two second"}
	byIndex     = marking{"0", "1"}
	byOutcome   = marking{"winner winning w chosen", "loser losing l rejected"}
	byOwnership = marking{"my own our for", "opponent opponents opp opposing enemy rival against versus vs"} // the left needs no mark
	markings    = []marking{
		{"left l", "right r"}, byNumber, byIndex, {"a", "b"}, {"x", "y"},
		{"home h host", "away a visitor visiting v road guest"}, {"white", "black"}, {"red r", "blue b"},
		byOutcome, byOwnership,
	}
)

// The vocabulary of headings. All but the first two lists are of topics.
const (
	competitors = "name names id p player team agent model character char deck archetype hero fighter bot engine item option candidate " +
		"system strategy policy algorithm program user username competitor driver athlete contestant participant entity side club class race faction civ neutral " +
		"players teams agents models"
	fillers = "total num number no of n nb count final full time the games matches did you"

	winnerTopics  = "winner winners winning victor winnerside"
	loserTopic    = "loser"
	choiceTopics  = "choice chosen preference preferred selected vote label judgment judgement"
	outcomeTopics = "result outcome res verdict win won wins wl iswin iswinner victory"
	payoffTopics  = "payoff pay reward return utility"
	marginTopics  = "margin diff difference scorediff scoredifference goaldifference"
	winTopics     = "wins win won w winner votes victories"
	lossTopics    = "losses loss loses lose lost l defeats"
	tieTopics     = "ties tie draws draw drawn tied winnertie isdraw istie"
	rateTopics    = "winrate winratepct winpct winpercent winpercentage winningpercentage wr winratio winprob winprobability pwin rate"
	scoreTopics   = "score scores goal goals points pts runs sets rounds g rewards returns payoffs"
	placeTopics   = "rank place placing placement position pos finish"
	faultWords    = "time times seconds secs sec s ms minutes mins duration elapsed runtime latency lap strokes errors error faults penalties mistakes deaths cost"
	countTopics   = "games matches total count n played samples samplesize battles trials episodes gp weight frequency freq"
)

// abbreviations are those of football tables.
var abbreviations = map[string]string{"fthg": "home goals", "ftag": "away goals", "hg": "home goals", "ag": "away goals", "gf": "goals for", "ga": "goals against", "ftr": "result"}

// english translates the commonest words of German, French, Spanish, Portuguese and Italian headings.
var english = map[string]string{
	"heim": "home", "domicile": "home", "local": "home", "mandante": "home", "casa": "home",
	"gast": "away", "auswärts": "away", "extérieur": "away", "visitante": "away", "ospite": "away",
	"spieler": "player", "joueur": "player", "jugador": "player", "jogador": "player", "giocatore": "player",
	"sieger": "winner", "gewinner": "winner", "vainqueur": "winner", "gagnant": "winner", "ganador": "winner", "vencedor": "winner", "vincitore": "winner",
	"ergebnis": "result", "résultat": "result", "resultado": "result", "risultato": "result",
	"tore": "goals", "buts": "goals", "goles": "goals", "gols": "goals", "gol": "goals",
}

// topicOf returns what a column says of a competitor, as one word: "" for its name.
func topicOf(h heading.Words) string {
	h = h.Without(competitors)
	if essence := h.Without(fillers); len(essence) > 0 || len(h) == 0 {
		return strings.Join(essence, "")
	} else if h.Has(countTopics) {
		return "count"
	}
	return strings.Join(h, "")
}

func wordsOf(text string) heading.Words {
	h := heading.Parse(cmp.Or(abbreviations[strings.ToLower(text)], text))
	for k, word := range h {
		h[k] = cmp.Or(english[word], word)
	}
	return h
}

// tellsOfMatches reports whether a column could be part of a result, or the rival's name.
func tellsOfMatches(text string) bool {
	h := wordsOf(text)
	return heading.Is(topicOf(h), winnerTopics+" "+outcomeTopics+" "+rateTopics+" score") || slices.ContainsFunc(markings, func(m marking) bool { return h.Has(m[1]) })
}

// column returns the first, other than the names, with a topic from a list, or −1.
func (r *reader) column(topics string) int {
	for topic := range strings.FieldsSeq(topics) {
		for c := range r.topics {
			if r.topics[c] == topic && !slices.Contains(r.names.columns[:], c) {
				return c
			}
		}
	}
	return -1
}

// sided returns the left and the right side's column, or −1, for each thing that
// the header says on the topics. A column that names no side is the left's. Columns
// that are marked unlike the names, or have one heading, are in the names' order.
func (r *reader) sided(topics string) (all [][2]int) {
	taken := map[int]bool{r.names.columns[0]: true, r.names.columns[1]: true}
	add := func(left, right int, byPlace bool) {
		if byPlace && r.names.columns[0] > r.names.columns[1] {
			left, right = right, left
		}
		if max(left, right) >= 0 && !taken[left] && !taken[right] {
			all, taken[left], taken[right] = append(all, [2]int{left, right}), left >= 0, right >= 0
		}
	}
	marked := func(topic, marks string) (column int) {
		for mark := range strings.FieldsSeq(marks) {
			column = cmp.Or(column, r.byMark[[2]string{topic, mark}])
		}
		return column - 1
	}
	for _, whole := range [...]bool{true, false} {
		for k, m := range append([]marking{r.names.marking}, markings...) {
			for topic := range strings.FieldsSeq(topics) {
				left, right := marked(topic, m[0]), marked(topic, m[1])
				if left < 0 && right >= 0 && (k == 0 || !whole) {
					left = r.column(topic)
				}
				if k == 0 || m != byOutcome && whole == (min(left, right) >= 0) || m == byOwnership {
					add(left, right, k > 0 && m != byOwnership)
				}
			}
		}
	}
	for c, topic := range r.topics {
		if heading.Is(topic, topics) {
			if twin := slices.IndexFunc(r.header[c+1:], func(text string) bool { return text == r.header[c] || text == r.header[c]+".1" }); twin >= 0 { // pandas adds .1
				add(c, c+1+twin, true)
			}
			add(c, -1, false)
		}
	}
	return all
}
