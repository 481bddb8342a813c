package source

import (
	"path"
	"regexp"
	"strings"
)

func fortran(main *File, others []*File) Recipe {
	for _, file := range append([]*File{main}, others...) {
		if path.Ext(file.Name) == ".f77" {
			setExtension(file, ".f")
		}
	}
	// Legacy turns into warnings what older textbooks teach.
	flags := []string{"-std=legacy", "-ffree-line-length-none"}
	if regexp.MustCompile(`(?m)^#\s*(if|define|include)`).Match(main.Data) {
		flags = append(flags, "-cpp")
	}
	return compiled("gfortran", flags...)(main, modulesFirst(main, others))
}

// modulesFirst orders files so that a module is compiled before its users, and
// leaves out those that another file includes.
func modulesFirst(main *File, files []*File) []*File {
	defines := regexp.MustCompile(`(?im)^[ \t]*module[ \t]+(\w+)[ \t]*(?:!.*)?$`)
	uses := regexp.MustCompile(`(?im)^[ \t]*(?:use\b(?:.*::)?|submodule[ \t]*\()[ \t]*(\w+)`)
	includes := regexp.MustCompile(`(?im)^[ \t#]*include[ \t]*['"](.+?)['"]`)

	home := map[string]*File{}
	included := map[string]bool{}
	for _, file := range append([]*File{main}, files...) {
		for _, match := range defines.FindAllSubmatch(file.Data, -1) {
			home[strings.ToLower(string(match[1]))] = file
		}
		for _, match := range includes.FindAllSubmatch(file.Data, -1) {
			included[path.Base(string(match[1]))] = true
		}
	}
	var ordered []*File
	placed := map[*File]bool{nil: true, main: true}
	var place func(*File)
	place = func(file *File) {
		if placed[file] || included[path.Base(file.Name)] {
			return
		}
		placed[file] = true
		for _, match := range uses.FindAllSubmatch(file.Data, -1) {
			place(home[strings.ToLower(string(match[1]))])
		}
		ordered = append(ordered, file)
	}
	for _, file := range files {
		place(file)
	}
	return ordered
}
