package source

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed embedded/WarmUp.java
var javaWarmUp []byte

const (
	javaMain = `\bvoid\s+main\s*\(`
	javaName = `[\pL\pN_$]+`
	classes  = Home + "/.classes"
)

func java() Language {
	return Language{
		Name: "Java", Extensions: []string{".java"}, Tools: []string{"javac", "java"},
		KnownGood: File{Name: "Good.java", Data: []byte(`public class Good {
    public static void main(String[] args) {
        new java.util.Scanner(System.in).forEachRemaining(code -> System.out.println("011"));
    }
}
`)},
		Accelerator: classArchive(),
		comments:    cComments, main: javaMain, test: `\bimport\s+(static\s+)?(org\.junit|junit|org\.testng|org\.mockito)\.`, recipe: buildJava,
	}
}

// jvmFlags keep a JVM from sizing its heap and its threads by the machine.
// Only with G1 can it map the objects in a class archive. With -Xrs it dies of a
// signal, which shows that it was ended from outside.
func jvmFlags() []string {
	return []string{
		"-Xmx512m", "-Xms16m", "-XX:+UseG1GC", "-XX:ParallelGCThreads=1", "-XX:ConcGCThreads=1",
		"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-XX:CICompilerCount=1", "-Xrs",
	}
}

func javaCommand(args ...string) []string { return slices.Concat([]string{"java"}, jvmFlags(), args) }

func javacCommand(files ...string) []string {
	command := []string{"javac"}
	for _, flag := range jvmFlags() {
		command = append(command, "-J"+flag)
	}
	// By default each + on strings has its code generated while the program runs.
	return slices.Concat(command, []string{"-XDstringConcat=inline", "-nowarn", "-encoding", "UTF-8", "-proc:none", "-d", classes}, files)
}

// classArchive uses class-data sharing: the library classes that beginners'
// programs load are stored ready to map. It holds nothing of any entry's.
func classArchive() *Accelerator {
	const archive, list = "-XX:SharedArchiveFile=" + Home + "/classes.jsa", Home + "/classes.txt"
	flags := []string{
		archive, "-Xlog:disable", // the JVM logs to standard output
		"-XX:CompileThresholdScaling=10", // compiling a method that runs a few hundred times costs more than it saves
	}
	return &Accelerator{
		Files: Bundle{{Name: "WarmUp.java", Data: javaWarmUp}, {Name: ".classes/empty"}},
		Builds: [][]string{
			javacCommand("WarmUp.java"),
			javaCommand("-Xshare:off", "-XX:DumpLoadedClassList="+list, "-cp", classes, "WarmUp"),
			javaCommand("-Xshare:dump", "-XX:SharedClassListFile="+list, archive),
			javaCommand(slices.Concat(flags, []string{"-Xshare:on", "-cp", classes, "WarmUp"})...),
		},
		Flags: flags,
	}
}

// buildJava compiles the main file and those whose classes it names, directly
// or not. That leaves out tests and old versions.
func buildJava(p program) Recipe {
	words := regexp.MustCompile(javaName)
	outlines := outlineJava(p.sources)
	// Of several files that define a class, the nearest to the main file counts.
	homes := map[string][]*sourceFile{}
	for _, file := range p.sources {
		for _, class := range outlines[file].classes {
			homes[outlines[file].prefix+class] = append(homes[outlines[file].prefix+class], file)
		}
	}
	byClass := map[string][]*sourceFile{}
	for _, file := range p.sources {
		for _, class := range outlines[file].classes {
			rivals := prefer(homes[outlines[file].prefix+class], func(f *sourceFile) bool { return f == p.main })
			if file == nearest(rivals, p.main.Name) {
				byClass[class] = append(byClass[class], file)
			}
		}
	}
	files := reachable([]*sourceFile{p.main}, func(file *sourceFile) (named []*sourceFile) {
		for _, word := range words.FindAllString(file.code, -1) {
			for _, other := range byClass[word] {
				// A class of another package counts only if that package is named.
				if prefix := outlines[other].prefix; prefix == outlines[file].prefix || prefix != "" && strings.Contains(file.code, prefix) {
					named = append(named, other)
				}
			}
		}
		return named
	})
	// javac wants a file named as its public class. The copy is apart from any file that has that name.
	recipe := Recipe{Files: Bundle{{Name: ".classes/empty"}}, tooOld: `not supported in -source|is a preview feature|are a preview feature`}
	inputs := arguments(files...)
	for i, file := range files {
		if name := cmp.Or(outlines[file].public, Stem(path.Base(file.Name))) + ".java"; name != path.Base(file.Name) {
			inputs[i] = path.Join(".renamed", path.Dir(file.Name), name)
			recipe.Files = append(recipe.Files, File{Name: inputs[i], Data: file.Data})
		}
	}
	recipe.Builds = [][]string{javacCommand(append([]string{"-sourcepath", classes}, inputs...)...)}
	recipe.Run = javaCommand("-cp", classes, cmp.Or(outlines[p.main].main, Stem(path.Base(p.main.Name))))
	return recipe
}

// A javaOutline is what a file declares at its top level.
type javaOutline struct {
	prefix  string // its package and a dot, if it has one
	classes []string
	public  string // the public class
	main    string // the class with the main method, in full
}

func outlineJava(files []*sourceFile) map[*sourceFile]javaOutline {
	tokens := regexp.MustCompile(`(?s)""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]|` + javaMain +
		`|\bpackage\s+([\pL\pN_$.]+)|\b(public\s+(?:[a-z]+\s+)*?@?)?(?:class|interface|enum|record)\s+(` + javaName + `)`)
	outlines := map[*sourceFile]javaOutline{}
	for _, file := range files {
		var outline javaOutline
		class, depth := "", 0
		for _, token := range tokens.FindAllStringSubmatch(file.code, -1) {
			switch text, pkg, public, declared := token[0], token[1], token[2], token[3]; {
			case text == "{":
				depth++
			case text == "}":
				depth--
			case pkg != "":
				outline.prefix = pkg + "."
			case declared != "" && depth == 0:
				class, outline.classes = declared, append(outline.classes, declared)
				if public != "" {
					outline.public = declared
				}
			case strings.HasPrefix(text, "void") && depth == 1 && (outline.main == "" || class == outline.public):
				outline.main = outline.prefix + class
			}
		}
		outlines[file] = outline
	}
	return outlines
}
