package textfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWordProcessorsPunctuationIsUndoneOnlyWhereItBreaksTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"name = “Edge Hugger”":         "Edge Hugger",
		"name =\u00a0‘Edge Hugger’":    "Edge Hugger",
		`name = "The “Edge” Hugger’s"`: "The “Edge” Hugger’s",
	} {
		var settings struct{ Name string }
		require.NoError(t, DecodeTOML(TOMLFormat{}, text, &settings), text)
		assert.Equal(t, want, settings.Name)
	}
}
