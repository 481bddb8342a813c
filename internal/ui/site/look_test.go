package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/testenv/browsertest"
)

func TestMarksDifferInShape(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><style>%s</style><main><div class="card" style="max-width:30rem"><div id="sea"></div></div></main><script>%s
			const cells = makeBoard(document.getElementById("sea"));
			drawShips(cells, ["11-13", "29-49"]);
			["hit", "sunk", "", "miss"].forEach((mark, i) => cells[i].dataset.mark = mark);
			</script>`, CSS, JS)
	}))
	t.Cleanup(server.Close)
	page := browsertest.Chromium(t).Open(t, server.URL)
	assert.Equal(t, "11 left,12 across,13 right,29 top,39 down,49 bottom", browsertest.Eval[string](page,
		`cells.filter(c => c.dataset.hull).map(c => c.dataset.cell + " " + c.dataset.hull).join()`))
	assert.Equal(t, 5, browsertest.Eval[int](page,
		`new Set(cells.slice(0, 5).map(c => getComputedStyle(c, "::after")).map(s => s.clipPath + s.borderWidth + s.content)).size`))
	page.Look("board")
}
