package request

import (
	"fmt"
	"slices"

	"github.com/saddle/saddle/games/ask"
	"github.com/saddle/saddle/internal/indices"
	"github.com/saddle/saddle/internal/label"
	"github.com/saddle/saddle/internal/prose"
)

// checkLinked asks what is meant if the strategies in play, or all if that is nil,
// fall into groups that never met, since no results then fix the game's value.
func (j *job) checkLinked(inPlay []int) error {
	if j.file.Estimated == nil {
		return nil
	}
	player := &j.file.Game.Row
	n := player.Set.Dim()
	everyone := indices.All(n)
	if inPlay == nil {
		inPlay = everyone
	}
	groups := j.file.Groups(inPlay)
	if len(groups) == 1 {
		return nil
	}
	const mostNamed, mostDropped = 4, 30
	var described []string
	for _, group := range groups {
		text := fmt.Sprintf("%q", player.Label(group[0]))
		if len(group) > 1 {
			text += " with " + prose.Count(len(group)-1, "other", "others")
		}
		described = append(described, text)
	}

	var readings []ask.Reading
	if others := slices.Concat(groups[1:]...); len(others) <= mostDropped && len(groups[0]) > 1 {
		readings = append(readings, ask.By("only the first group plays", label.DropFlags(indices.Pick(player.AllLabels(), others)...)...))
	}
	if len(j.file.Groups(everyone)) == 1 {
		readings = append(readings, ask.By("the few games of the provisional strategies link them", "--min-games", "0"))
	}
	readings = append(readings, ask.By("every pair that never met has the result VALUE", "--blank", "VALUE"))
	return j.blame(ask.Which("", fmt.Sprintf("%d groups never met (%s), so nothing shows how they compare, and 'saddle rank' ranks them apart",
		len(groups), prose.All(prose.AtMost(mostNamed, described))), readings...))
}
