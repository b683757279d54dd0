package number

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Record is a cell's count of games, as in 12-8 or 12-8-1: wins, and then losses and draws.
type Record [3]int

// ParseRecord reads two or three whole numbers with dashes or colons between them, or results such as 1 ½.
func ParseRecord(text string) (r Record, ok bool) {
	const mostDigits = 9
	if r, ok = countResults(text); ok {
		return r, true
	}
	r = Record{}
	parts := 0
	for part := range strings.SplitSeq(dashes.Replace(unletter(text)), "-") {
		part = strings.TrimSpace(part)
		if parts == len(r) || !isDigits(part) || len(part) > mostDigits || len(part) > 1 && part[0] == '0' { // 2024-01-02 is a date
			return Record{}, false
		}
		r[parts], _ = strconv.Atoi(part)
		parts++
	}
	return r, parts > 1
}

// countResults reads the results of several games, as a crosstable of chess has them.
func countResults(text string) (r Record, ok bool) {
	for result := range strings.SplitSeq(text, " ") {
		k := slices.Index([]string{"1", "0", "½"}, result)
		if k < 0 {
			return r, false
		}
		r[k]++
	}
	return r, r.Games() > 1
}

var dashes = strings.NewReplacer("–", "-", ":", "-")

var (
	lettered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+) ?W[-– /]*(\d+) ?L$`) })
	counted  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*%)\s*\(?(\d[\d,]*) (?:games|matches)\)?$`) })
)

// unletter rewrites 58W-42L as 58-42.
func unletter(text string) string {
	if !strings.HasSuffix(text, "L") {
		return text
	}
	return lettered().ReplaceAllString(text, "$1-$2")
}

// Games returns how many games the record counts.
func (r Record) Games() int { return r[0] + r[1] + r[2] }

// Share returns the share of wins as a plain number, with a draw as half a win, or "" if there are no games.
func (r Record) Share() string {
	if r.Games() == 0 {
		return ""
	}
	return strconv.Itoa(2*r[0]+r[2]) + "/" + strconv.Itoa(2*r.Games())
}

// cutAside splits a cell such as 5 (1) into what stands before the brackets and
// what is in them. The rate of 12-8 (60%) comes first, as that of 60% (12-8) does.
func cutAside(text string) (figure, aside string, ok bool) {
	if strings.Contains(text, "es") { // 60% (20 games)
		text = counted().ReplaceAllString(text, "$1 ($2)")
	}
	figure, aside, ok = strings.Cut(text, "(")
	if ok = ok && figure != "" && strings.HasSuffix(aside, ")"); !ok {
		return text, "", false
	}
	spaced := strings.IndexByte(" \n%", figure[len(figure)-1]) >= 0
	figure, aside = strings.TrimSpace(figure), strings.TrimSuffix(aside, ")")
	if _, isRecord := ParseRecord(figure); isRecord {
		return aside, figure, true
	}
	return figure, aside, spaced
}

// Games returns the count of games behind a cell such as 12-8, 60% (12-8), 60% (20) or 0.6 (n=20), or else 0.
func Games(text string) int {
	figure, aside, ok := cutAside(text)
	if !ok {
		aside = text
	}
	if r, ok := ParseRecord(aside); ok {
		return r.Games()
	}
	if count, named := strings.CutPrefix(aside, "n="); ok && (named || strings.HasSuffix(figure, "%")) {
		n, _ := strconv.Atoi(strings.ReplaceAll(count, ",", ""))
		return max(n, 0)
	}
	return 0
}
