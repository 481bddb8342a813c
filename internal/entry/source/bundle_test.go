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
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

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
	want := Bundle{{"lib/é.c", []byte("text")}, {"main.c", []byte("text")}}
	dir := t.TempDir()
	require.NoError(t, append(Bundle{{".git/config", nil}, {"main.c~", nil}}, want...).Write(dir))
	_ = os.Symlink(save(t, "rival.c", nil), filepath.Join(dir, "link.c")) // not every system has links
	link := zip.FileHeader{Name: "link.c"}
	link.SetMode(fs.ModeSymlink)

	for name, source := range map[string]string{
		"folder":          dir,
		"zip with a link": zipped(t, append(named("main.c", "lib/é.c"), link)...),
		"zip from a Mac":  zipped(t, named("week 1/", "week 1/bot/main.c", "week 1/bot/lib/e\u0301.c", "week 1/.DS_Store", "__MACOSX/week 1/._main.c")...),
		"zip from a PC":   zipped(t, named(`bot\`, `bot\main.c`, "bot\\lib\\\xe9.c", `bot\Thumbs.db`, `bot\main.c.bak`)...),
		"tar with links": tarred(t, tar.Header{Name: "./v1/main.c", Size: 4}, tar.Header{Name: "./v1/lib/é.c", Size: 4},
			tar.Header{Name: "v1/up", Typeflag: tar.TypeSymlink, Linkname: ".."}, tar.Header{Name: "v1/hard", Typeflag: tar.TypeLink, Linkname: "../x"}),
	} {
		got, err := Read(source)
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
		{zipped(t, zip.FileHeader{Name: "understated", UncompressedSize64: 1, CompressedSize64: 4}), "cannot be read"},
		{zipped(t, zip.FileHeader{Name: "secret.c", Flags: 1}), "password"},
		{zipped(t, named(many...)...), "more than 10000 files"},
		{save(t, "cut.zip", []byte("PK\x03\x04")), "damaged"},
		{save(t, "text.tgz", bytes.Repeat([]byte("text"), 200)), "damaged"},
	} {
		_, err := Read(c.source)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestDigestSeesNamesAndContents(t *testing.T) {
	digests := map[string]bool{}
	for _, b := range []Bundle{{{"a", []byte("bc")}}, {{"ab", []byte("c")}}, {{"a", []byte("bd")}}, {{"a", []byte("bc")}, {"b", nil}}} {
		digests[b.Digest()] = true
	}
	assert.Len(t, digests, 4)
}
