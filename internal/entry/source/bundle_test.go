package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// bundleOf takes names and contents by turns.
func bundleOf(files ...string) (b Bundle) {
	for pair := range slices.Chunk(files, 2) {
		b = append(b, File{Name: pair[0], Data: []byte(pair[1])})
	}
	return b
}

func noOwnCommands(Bundle) bool { return false }

func readPath(path string) (Bundle, error) {
	item, _ := At(path)
	files, _, err := Load([]Item{item}, noOwnCommands)
	return files, err
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func zipped(t *testing.T, headers ...zip.FileHeader) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, header := range headers {
		create := archive.CreateHeader
		if header.UncompressedSize64 > 0 || header.Flags > 0 {
			create = archive.CreateRaw
		}
		member, err := create(&header)
		require.NoError(t, err)
		_, _ = member.Write([]byte("text")) // a folder refuses it
	}
	require.NoError(t, archive.Close())
	return save(t, "entry.ZIP", data.Bytes())
}

func named(names ...string) (headers []zip.FileHeader) {
	for _, name := range names {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	return headers
}

func tarred(t *testing.T, headers ...tar.Header) string {
	t.Helper()
	var data bytes.Buffer
	packer := gzip.NewWriter(&data)
	archive := tar.NewWriter(packer)
	for _, header := range headers {
		require.NoError(t, archive.WriteHeader(&header))
		_, _ = archive.Write([]byte("text")) // a link refuses it
	}
	require.NoError(t, archive.Close())
	require.NoError(t, packer.Close())
	return save(t, "entry.tar.gz", data.Bytes())
}

func TestEveryWrappingGivesTheSameFiles(t *testing.T) {
	want := bundleOf("lib/é.c", "text", "main.c", "text")
	dir := t.TempDir()
	require.NoError(t, append(bundleOf(".git/config", "", "main.c~", ""), want...).Write(dir))
	_ = os.Symlink(save(t, "rival.c", nil), filepath.Join(dir, "link.c")) // not every system has links
	link := zip.FileHeader{Name: "link.c"}
	link.SetMode(fs.ModeSymlink)

	for name, source := range map[string]string{
		"folder":          dir,
		"zip with a link": zipped(t, append(named("main.c", "lib/é.c"), link)...),
		"zip from a Mac":  zipped(t, named("week 1/", "week 1/bot/main.c", "week 1/bot/lib/e\u0301.c", "week 1/.DS_Store", "__MACOSX/week 1/._main.c")...),
		"zip from a PC":   zipped(t, named(`bot\`, `bot\main.c`, "bot\\lib\\\x82.c", `bot\Thumbs.db`, `bot\main.c.bak`)...),
		"tar with links": tarred(t, tar.Header{Name: "./v1/main.c", Size: 4}, tar.Header{Name: "./v1/lib/é.c", Size: 4},
			tar.Header{Name: "v1/up", Typeflag: tar.TypeSymlink, Linkname: ".."}, tar.Header{Name: "v1/hard", Typeflag: tar.TypeLink, Linkname: "../x"}),
	} {
		got, err := readPath(source)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestBadArchivesAreRefusedWithTheCause(t *testing.T) {
	var many []string
	for i := range MaxFiles + 1 {
		many = append(many, fmt.Sprint(i))
	}
	for _, c := range []struct{ source, want string }{
		{zipped(t, named("../escape.c")...), "outside its own folder"},
		{zipped(t, named(`a\..\..\escape.c`)...), "outside its own folder"},
		{zipped(t, named(`C:\escape.c`)...), "outside its own folder"},
		{tarred(t, tar.Header{Name: "/escape.c", Size: 4}), "outside its own folder"},
		{zipped(t, zip.FileHeader{Name: "bomb", UncompressedSize64: MaxBytes + 1}), "more than 128 MiB"},
		{zipped(t, zip.FileHeader{Name: "table.c", UncompressedSize64: MaxSourceBytes + 1}), "16 MiB of source code, most of all in table.c"},
		{zipped(t, zip.FileHeader{Name: "understated", UncompressedSize64: 1, CompressedSize64: 4}), "cannot be read"},
		{zipped(t, zip.FileHeader{Name: "secret.c", Flags: 1}), "password"},
		{zipped(t, named(many...)...), "more than 10000 files"},
		{save(t, "cut.zip", []byte("PK\x03\x04")), "damaged"},
		{save(t, "text.tgz", bytes.Repeat([]byte("text"), 200)), "damaged"},
	} {
		_, err := readPath(c.source)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestDigestSeesNamesAndContents(t *testing.T) {
	digests := map[string]bool{}
	for _, b := range []Bundle{bundleOf("a", "bc"), bundleOf("ab", "c"), bundleOf("a", "bd"), bundleOf("a", "bc", "b", "")} {
		digests[b.Digest()] = true
	}
	assert.Len(t, digests, 4)
}

func TestFilesInMemoryReadAsOnDisk(t *testing.T) {
	path := zipped(t, named("bot/main.c", "bot/.DS_Store")...)
	archive, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, files := range []Bundle{{{Name: "bot.zip", Data: archive}}, bundleOf("bot/main.c~", "", "bot/main.c", "text")} {
		var items []Item
		for _, file := range files {
			items = append(items, InMemory(file.Name, file.Data))
		}
		got, _, err := Load(items, noOwnCommands)
		require.NoError(t, err)
		assert.Equal(t, bundleOf("main.c", "text"), got)
	}
}

func TestInstalledLibrariesDoNotPushASubmissionPastTheLimit(t *testing.T) {
	huge := zip.FileHeader{Name: "venv/lib/site-packages/torch.so", UncompressedSize64: MaxBytes + 1}
	got, err := readPath(zipped(t, append(named("bot.py"), huge)...))
	require.NoError(t, err)
	assert.Equal(t, bundleOf("bot.py", "text"), got)
}

func TestWhatIsNoPartOfTheProgramIsLeftOutPastTheLimit(t *testing.T) {
	item, err := At(zipped(t, append(named("bot/bot.c", "bot/notes.txt"),
		zip.FileHeader{Name: "bot/demo.mkv", UncompressedSize64: MaxBytes + 1})...))
	require.NoError(t, err)
	files, leftOut, err := Load([]Item{item}, noOwnCommands)
	require.NoError(t, err)
	assert.Equal(t, bundleOf("bot.c", "text", "notes.txt", "text"), files)
	assert.Equal(t, []string{"demo.mkv"}, leftOut)
}

func TestACopyKeepsEveryFileInsideItsFolder(t *testing.T) {
	dir := t.TempDir()
	var files []Item
	for i, name := range []string{"a.c", "a.c", "a.c/b.c", "../c.c", "nul\x00.c"} {
		files = append(files, InMemory(name, fmt.Append(nil, i)))
	}
	require.NoError(t, Copy(dir, files))
	got, err := readPath(dir)
	require.NoError(t, err)
	assert.Equal(t, bundleOf("a.c", "0", "file-2.c", "1", "file-3.c", "2", "file-4", "3", "file-5", "4"), got)
}

func TestNamesThatWindowsRefusesAreChangedThere(t *testing.T) {
	for name, want := range map[string]string{
		"aux.h": "_aux.h", "why?.txt": "why_.txt", "notes 10:30.txt": "notes 10_30.txt", "Con/etc./COM1.a.b": "_Con/etc._/_COM1.a.b",
		"com/auxiliary/com10.c": "com/auxiliary/com10.c",
	} {
		assert.Equal(t, want, allowedName(name, "windows"))
		assert.Equal(t, want, allowedName(want, "windows"))
		assert.Equal(t, name, allowedName(name, "linux"))
	}
}

func TestAVendorFolderDoesNotCountAsTheEntrysOwnCode(t *testing.T) {
	library := func(name string, size int64) Item { return Item{Name: "bot/vendor/" + name, Size: size} }
	require.NoError(t, checkLimits([]Item{library("a.go", MaxSourceBytes), library("b.go", MaxSourceBytes)}))
	require.ErrorContains(t, checkLimits([]Item{library("a.go", MaxSourceBytes+1)}), "most of all in bot/vendor/a.go")
}
