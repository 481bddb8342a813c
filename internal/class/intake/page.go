package intake

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// textOfPage returns what was typed into a course system's text box, which the download
// gives as HTML. Spaces are kept, since a program may need them, and a link gives its address.
func textOfPage(page string) string {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return page // the work is held in any case
	}
	var text strings.Builder
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode && !slices.Contains([]string{"title", "style", "script"}, node.Parent.Data):
			text.WriteString(strings.ReplaceAll(node.Data, "\u00a0", " "))
		case node.Type == html.ElementNode && slices.Contains([]string{"br", "p", "div", "li", "pre"}, node.Data):
			text.WriteString("\n")
		}
		for _, attribute := range node.Attr {
			if attribute.Key == "href" && node.Data == "a" {
				text.WriteString(" " + attribute.Val + " ")
			}
		}
	}
	return text.String()
}
