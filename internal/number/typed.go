package number

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Mark is the character before a number's decimals. The other of the two may
// then separate thousands.
type Mark byte

// The two marks.
const (
	Point Mark = '.'
	Comma Mark = ','
)

// Traits are what Normalize met in a number's spelling.
type Traits uint8

// The traits that a reader may have to explain or check.
const (
	Percent  Traits = 1 << iota // 55% is 0.55
	Margin                      // 5±1 and 5 (1) are 5
	Currency                    // $5
	Scaled                      // 3k is 3000
)

var typography = strings.NewReplacer(
	"−", "-", "–", "-", "‐", "-", "‑", "-", "⁄", "/", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'", "€", "$", "£", "$", "¥", "$", "₹", "$", "≈", "~", "∼", "~")

// Normalize returns the plain number that a person means by text, such as
// 1234.5 for "1 234,5" or 55e-2 for "55%".
func Normalize(text string, mark Mark) (plain string, traits Traits, ok bool) {
	if figure, percent := strings.CutSuffix(text, "%"); percent && mark == Point { // the quick way for a large chart
		plain = figure + "e-2"
		if _, ok = Float(plain); ok {
			return plain, Percent, true
		}
	}
	if !isASCII(text) {
		text = typography.Replace(width.Fold.String(text))
		text = strings.Replace(strings.TrimSuffix(text, "×"), "±", "+/-", 1)
	}
	text = strings.TrimPrefix(text, "~")
	if n := len(text); n > 2 && text[0] == '(' && text[n-1] == ')' && strings.Count(text, "$") == 1 && !strings.Contains(text, "-") { // an accountant's loss
		return normalize("-"+text[1:n-1], mark)
	}
	if figure, found := CutInterval(text); found {
		text = figure + "+/-0"
	} else if mean, aside, found := cutAside(text); found { // a record, an interval, a sample size or an error
		_, _, isInterval := CutScore(strings.ReplaceAll(aside, "%", ""))
		if _, isRecord := ParseRecord(aside); isRecord || isInterval {
			aside = "0"
		}
		text = mean + "+/-" + strings.TrimPrefix(strings.Trim(aside, "%"), "n=")
	}
	if text == "+/-0" { // an even matchup, between +1 and −1
		return "0", 0, true
	}
	if mean, margin, found := strings.Cut(text, "+/-"); found {
		plain, traits, ok = normalize(mean, mark)
		_, marginTraits, marginOK := normalize(margin, mark)
		if ok && traits&Percent == 0 && marginTraits&Percent != 0 { // 55 ± 3% could be absolute or relative
			return "", 0, false
		}
		return plain, traits | Margin, ok && marginOK
	}
	return normalize(text, mark)
}

func normalize(text string, mark Mark) (plain string, traits Traits, ok bool) {
	text = strings.TrimSpace(text)
	text, percent := strings.CutSuffix(text, "%")
	if strings.IndexByte(text, '$') >= 0 {
		sign, amount, _ := strings.Cut(text, "$")
		if country := strings.TrimLeft(sign, "+-"); slices.Contains([]string{"A", "C", "R", "US", "AU", "CA", "NZ", "HK"}, country) {
			sign = strings.TrimSuffix(sign, country)
		}
		if amount != "" && sign != "" && sign != "-" && sign != "+" {
			return "", 0, false
		}
		text, traits = sign+strings.TrimSpace(amount), Currency
	}
	text = strings.TrimSpace(text)
	if !isASCII(text) {
		if text, ok = unmix(text); !ok {
			return "", 0, false
		}
	} else if text, ok = ungroup(text, mark); !ok {
		return "", 0, false
	}
	if percent {
		text, traits = shift(text, -2), traits|Percent
	}
	_, ok = Float(text)
	return text, traits, ok
}

// ungroup drops the separators of thousands and makes the mark a point.
func ungroup(text string, mark Mark) (string, bool) {
	whole, decimals, marked := strings.Cut(text, string(rune(mark)))
	if marked && mark == Comma && decimals == "" { // 3, begins a pair or a list
		return "", false
	}
	unsigned, _ := cutSign(whole)
	if first := strings.IndexAny(unsigned, ",. '"); first >= 0 {
		separator := unsigned[first : first+1]
		if first < 1 || first > 3 || unsigned[0] == '0' {
			return "", false
		}
		for group := range strings.SplitSeq(unsigned[first+1:], separator) {
			if len(group) != 3 || !isDigits(group) {
				return "", false
			}
		}
		whole = strings.ReplaceAll(whole, separator, "")
	} else if !marked || mark == Point {
		return text, true
	}
	if marked {
		return whole + "." + decimals, true
	}
	return whole, true
}

// unmix rewrites ½ or 2½ as a fraction.
func unmix(text string) (string, bool) {
	const mostDigits = 9
	unsigned, _ := cutSign(text)
	last, size := utf8.DecodeLastRuneInString(unsigned)
	digits := unsigned[:len(unsigned)-size]
	part, isVulgar := vulgarFractions[last]
	if !isVulgar || digits != "" && (!isDigits(digits) || digits[0] == '0' || len(digits) > mostDigits) {
		return "", false
	}
	whole, _ := strconv.Atoi(digits)
	return fmt.Sprintf("%s%d/%d", text[:len(text)-len(unsigned)], whole*part[1]+part[0], part[1]), true
}

var vulgarFractions = map[rune][2]int{'½': {1, 2}, '⅓': {1, 3}, '⅔': {2, 3}, '¼': {1, 4}, '¾': {3, 4}}

// shift multiplies a decimal by a power of ten.
func shift(decimal string, by int) string {
	if e := strings.IndexAny(decimal, "eE"); e >= 0 {
		power, ok := parseExponent(decimal[e:])
		if !ok {
			return decimal
		}
		decimal, by = decimal[:e], by+power
	}
	return decimal + "e" + strconv.Itoa(by)
}

// NormalizePayoff is Normalize for a text that is known to be no label, where 3k is 3000 and $2M is two million.
func NormalizePayoff(text string, mark Mark) (plain string, traits Traits, ok bool) {
	if last := len(text) - 1; last > 0 && (text[last]|0x20 == 'k' || text[last] == 'M') {
		plain, traits, _ = Normalize(text[:last], mark)
		if plain = shift(plain, 3); text[last] == 'M' {
			plain = shift(plain, 3)
		}
		_, ok = Float(plain)
		return plain, traits | Scaled, ok && (traits == Currency || traits == 0 && text[last] != 'M')
	}
	return Normalize(text, mark)
}

// CutFootnote takes off the mark that ends a cell such as 39%* or 58%[1].
func CutFootnote(cell string) string {
	rest := strings.TrimRight(cell, "*†‡")
	if open := strings.LastIndexByte(rest, '['); open > 0 && rest[len(rest)-1] == ']' && isDigits(rest[open+1:len(rest)-1]) {
		rest = rest[:open]
	}
	if len(rest) == len(cell) || !strings.ContainsAny(rest, "0123456789") {
		return cell
	}
	return strings.TrimSpace(rest)
}

var interval = sync.OnceValue(func() *regexp.Regexp {
	const end = `[-+−]?[\d.,]*\d%?`
	return regexp.MustCompile(`^(.*[\d%])\s*(?:\[` + end + ` ?(?:[,;–-]|to) ?` + end + `\]|\(` + end + `(?:, |; ?| to )` + end + `\))$`)
})

// CutInterval takes the interval off a cell such as 0.59 [0.54, 0.64]. It leaves (12-8) and (1,200), which may count games.
func CutInterval(cell string) (figure string, found bool) {
	if strings.HasSuffix(cell, "]") || strings.HasSuffix(cell, ")") && strings.ContainsAny(cell, ",;t") {
		if parts := interval().FindStringSubmatch(cell); parts != nil {
			return parts[1], true
		}
	}
	return cell, false
}

// CutPair splits a cell such as (4, -4) into the two players' payoffs.
func CutPair(text string) (first, second string, ok bool) {
	if last := len(text) - 1; last > 0 && (text[0] == '(' && text[last] == ')' || text[0] == '[' && text[last] == ']') {
		text = text[1:last]
	}
	for _, separator := range [...]string{";", ", ", ","} {
		if strings.Count(text, separator) == 1 {
			return strings.Cut(text, separator)
		}
	}
	return "", "", false
}

// CutScore splits a cell such as 6-4, 6:4 or 60/40 into the two players' parts, as plain numbers.
func CutScore(text string) (first, second string, ok bool) {
	text = unletter(text)
	for _, separator := range [...]string{"-", "–", ":", "/"} {
		first, second, _ = strings.Cut(strings.ReplaceAll(text, ",", "."), separator)
		if first, second = strings.TrimSpace(first), strings.TrimSpace(second); isUnsigned(first) && isUnsigned(second) {
			return first, second, true
		}
	}
	return "", "", false
}

func isUnsigned(text string) bool {
	return isDigits(strings.Replace(text, ".", "", 1)) && !strings.HasSuffix(text, ".") // 1,-1 is a pair
}

func isASCII(s string) bool {
	for _, c := range []byte(s) {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Alone returns the plain number in a cell that needs no other to explain it, as 1,234 does, or else "".
func Alone(cell string) (plain string, traits Traits) {
	mark := Point
	if strings.Contains(cell, ",") {
		if mark, _ = MarkOf(cell); mark == 0 {
			return "", 0
		}
	}
	if plain, traits, ok := Normalize(cell, mark); ok {
		return plain, traits
	}
	return "", 0
}

// MarkOf returns the decimal mark that a number must have, or 0 if both would do.
func MarkOf(cell string) (mark Mark, isNumber bool) {
	_, _, point := Normalize(cell, Point)
	_, _, comma := Normalize(cell, Comma)
	switch {
	case point && !comma:
		mark = Point
	case comma && !point:
		mark = Comma
	}
	return mark, point || comma
}
