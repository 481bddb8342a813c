// Command release builds a release in a new folder: a static binary for each
// system, a source archive that builds offline, and their checksums. Run it
// from the top of a git checkout:
//
//	go run ./internal/cmd/release [FOLDER [SYSTEM/PROCESSOR]...]
package main

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"battleship/internal/cli"
)

func main() {
	out := "dist"
	targets := []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	if len(os.Args) > 1 {
		out = os.Args[1]
	}
	if len(os.Args) > 2 {
		targets = os.Args[2:]
	}
	if err := release(out, targets); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

func release(out string, targets []string) error {
	if err := os.Mkdir(out, 0o777); err != nil {
		return fmt.Errorf("%w: remove the folder, or name a new one", err)
	}
	name := "battleship-" + cli.Version
	if err := archiveSource(filepath.Join(out, name+"-source.tar.gz"), name); err != nil {
		return err
	}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		binary := filepath.Join(out, name+"-"+system+"-"+processor)
		if system == "windows" {
			binary += ".exe"
		}
		build := command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, ".")
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
		if err := build.Run(); err != nil {
			return fmt.Errorf("building %s: %w", binary, err)
		}
	}
	return writeChecksums(out)
}

func command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	return cmd
}

// archiveSource packs the files that git tracks, and the modules that they need, under one top folder.
func archiveSource(path, name string) error {
	tracked, err := command("git", "ls-files", "-z").Output()
	if err != nil {
		return fmt.Errorf("listing the source: %w: run this at the top of a git checkout", err)
	}
	scratch, err := os.MkdirTemp("", "battleship-release")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // a temporary folder that stays does no harm
	if err := command("go", "mod", "vendor", "-o", filepath.Join(scratch, "vendor")).Run(); err != nil {
		return fmt.Errorf("copying the modules: %w", err)
	}

	file, err := os.Create(path)
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(file)
	archive := tar.NewWriter(compressed)
	for source := range strings.SplitSeq(strings.TrimRight(string(tracked), "\x00"), "\x00") {
		err = errors.Join(err, add(archive, name, os.DirFS("."), source))
	}
	modules := os.DirFS(scratch)
	return errors.Join(err, fs.WalkDir(modules, "vendor", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return add(archive, name, modules, source)
	}), archive.Close(), compressed.Close(), file.Close())
}

// add leaves out dates and owners, so that the same source gives the same archive.
func add(archive *tar.Writer, folder string, from fs.FS, source string) error {
	data, err := fs.ReadFile(from, source)
	if err != nil {
		return err
	}
	header := &tar.Header{Name: folder + "/" + source, Size: int64(len(data)), Mode: 0o644}
	if strings.HasPrefix(string(data), "#!") {
		header.Mode = 0o755
	}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err = archive.Write(data)
	return err
}

// writeChecksums writes them as sha256sum does.
func writeChecksums(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o644)
}
