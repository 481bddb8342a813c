package intake

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// aliases returns each entry's public name.
func aliases(t *testing.T, aliasFile string, contents files, roster string) map[string]string {
	public := map[string]string{}
	o := Options{AliasFile: aliasFile}
	if contents != nil {
		o.Download = writeFolder(t, contents)
	}
	for _, record := range read(t, o, roster).Records {
		public[record.Name] = cmp.Or(record.Alias, record.Name)
	}
	return public
}

func TestAnAliasLastsAcrossSystems(t *testing.T) {
	file := filepath.Join(t.TempDir(), "aliases.json")
	first := aliases(t, file, files{"sweepnaive_11_91_bot.c": noMain, "stranger_77_92_bot.c": noMain}, canvasRoster)
	sweep, hugger := first["Sweep, Naïve"], first["Hugger, Edge"]
	assert.NotEqual(t, sweep, hugger)
	for name, alias := range first {
		assert.NotEqual(t, name, alias)
	}
	assert.Equal(t, map[string]string{"Naïve Sweep": sweep, "Edge Hugger": hugger}, aliases(t, file, files{"Edge Hugger_502_assignsubmission_file/bot.c": noMain}, worksheet))
	assert.Equal(t, map[string]string{"Naïve Renamed": sweep, "Edge Hugger": hugger}, aliases(t, file, nil, "Last Name,First Name,Username,Student ID\nHugger,Edge,x,9\nRenamed,Naïve,ns,8"))
}

func TestANamesakeFromAnEarlierClassChangesNoAlias(t *testing.T) {
	file := filepath.Join(t.TempDir(), "aliases.json")
	earlier := aliases(t, file, nil, "Student,ID,Section\n\"Hugger, Edge\",99,A")["Hugger, Edge"]
	alias := aliases(t, file, nil, canvasRoster)["Hugger, Edge"]
	assert.NotEqual(t, earlier, alias)
	assert.Equal(t, alias, aliases(t, file, nil, worksheet)["Edge Hugger"])
}

func TestAliasesDoNotFollowFromTheRoster(t *testing.T) {
	afresh := func() map[string]string {
		return aliases(t, filepath.Join(t.TempDir(), "aliases.json"), nil, "a\nb\nc\nd\ne\nf")
	}
	first, second := afresh(), afresh()
	assert.NotEqual(t, first, second)
}

func TestMachinesDrawTheSameAliasesOnlyFromTheSameWork(t *testing.T) {
	afresh := func(secret string) map[string]string {
		return aliases(t, filepath.Join(t.TempDir(), "aliases.json"), files{"a.c": program("a"), "b.c": program(secret)}, "a\nb\nc\nd\ne\nf")
	}
	first := afresh("one")
	assert.Equal(t, first, afresh("one"))
	assert.NotEqual(t, first, afresh("two"))
}

func TestAChosenNameWithTheStudentsOwnIDIsPointedOut(t *testing.T) {
	o := Options{AliasFile: filepath.Join(t.TempDir(), "aliases.json")}
	o.Download = writeFolder(t, files{"sweep/entry.toml": "name = 'bot4101'", "spiral/entry.toml": "name = 'Mark 2'"})
	c := read(t, o, "name,id\nSweep,004101\nSpiral,2")
	assert.Equal(t, []string{`Sweep chose the name "bot4101", which holds their own ID 004101, and the whole class will see it`}, c.Notes)
}

func TestAliasesAreKeptWithNoSettings(t *testing.T) {
	config, course := t.TempDir(), t.TempDir()
	o := Options{Roster: writeFile(t, "roster.csv", mailRoster), Out: filepath.Join(course, "week1")}
	alias := func(home string) string {
		for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
			t.Setenv(variable, home)
		}
		c, err := Read(o)
		require.NoError(t, err)
		return c.Records[0].Alias + c.Records[1].Alias
	}
	first := alias(config)
	assert.Equal(t, first, alias(config))
	assert.NoFileExists(t, filepath.Join(course, ".battleship-aliases.json"))
	first = alias("")
	assert.Equal(t, first, alias(""))
	assert.FileExists(t, filepath.Join(course, ".battleship-aliases.json"))
}

func TestAChosenNameCannotPoseAsAnother(t *testing.T) {
	file := filepath.Join(t.TempDir(), "aliases.json")
	choose := func(sweep, hugger string) (string, string) {
		public := aliases(t, file, files{"a_11_91_entry.toml": "name = '" + sweep + "'", "b_12_92_entry.toml": "name = '" + hugger + "'"}, canvasRoster)
		return public["Sweep, Naïve"], public["Hugger, Edge"]
	}
	sweep, hugger := choose("Kraken", "kraken")
	assert.NotContains(t, []string{sweep, hugger}, "Kraken")
	for _, name := range []string{"Edge Hugger", "the real HuggerEdge", "\u0415dge Hugg\u200ber", "Hugger", "eh", "S2", hugger, "🙂"} {
		got, _ := choose(name, "")
		assert.Equal(t, sweep, got, name)
	}
	for _, name := range []string{"Naïve Sweep", "Edge of Night", "Leviathan"} {
		got, _ := choose(name, "")
		assert.Equal(t, name, got)
	}
	first, second := choose("Leviathan", "Lev1athan")
	assert.Equal(t, []string{"Leviathan", hugger}, []string{first, second}, "a name stays with the first to use it")
}

func TestSampleAliasesOpen(t *testing.T) {
	sample, err := os.ReadFile("../../../testdata/formats/aliases-v1.json")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"Naïve Sweep": "Amber Heron", "Edge Hugger": "Swift Otter"}, aliases(t, writeFile(t, "aliases.json", string(sample)), nil, mailRoster))
	for text, want := range map[string]string{`{"version": 2, "people": 3}`: "newer", `{}`: "not a file of aliases", `{"version": 1, "peo`: "damaged"} {
		_, err := Read(Options{Roster: writeFile(t, "roster.csv", mailRoster), AliasFile: writeFile(t, "aliases.json", text)})
		require.ErrorContains(t, err, want)
	}
}
